package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// joinPatience outlasts the lease of a room's dead owner.
const joinPatience = 8 * time.Second

var errMoving = protocol.Errorf(protocol.Unavailable, "the room is moving to another server: try again in a moment")

// ask sends a question to another node, and reads its answer.
func (t *term) ask(ctx context.Context, subject string, question, answer any) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	body, err := json.Marshal(question)
	if err != nil {
		return err
	}
	reply, err := t.conn.RequestWithContext(ctx, subject, body)
	if err != nil {
		return err
	}
	return json.Unmarshal(reply.Data, answer)
}

func respond(to *nats.Msg, answer any) {
	if body, err := json.Marshal(answer); err == nil {
		_ = to.Respond(body) // the asker tries again
	}
}

// A probe asks whether a player could join, so that their old seat is given up only for a sure one.
type probe struct {
	Who  hub.Identity
	Join protocol.Join
}

// route returns the term that runs a room and will let the player in, or why none will.
func (t *term) route(p probe) (string, *protocol.Error) {
	code := hub.ParseCode(p.Join.Code)
	if p.Join.Code = code; !hub.IsCode(code) {
		return "", hub.NoSuchRoom(code)
	}
	ctx, cancel := context.WithTimeout(t.ctx, joinPatience)
	defer cancel()
	for ctx.Err() == nil {
		// Only the journal can say that there is no such room: a hub says so too of one that has moved.
		owner, refusal, err := t.probeOwner(ctx, p)
		switch {
		case errors.Is(err, errNoRoom):
			return "", hub.NoSuchRoom(code)
		case err == nil && (refusal == nil || refusal.Code != protocol.NoSuchRoom && refusal.Code != protocol.Unavailable):
			return owner, refusal
		case owner == t.id || t.adopt(code) != nil:
			pause(ctx, retryEvery)
		}
	}
	return "", errMoving
}

func (t *term) probeOwner(ctx context.Context, p probe) (owner string, refusal *protocol.Error, err error) {
	if owner = t.id; !t.runs(p.Join.Code) {
		subject := journalSubject + p.Join.Code
		found, err, _ := t.once.Do(subject, func() (any, error) { // a crowd comes back all at once
			last, err := t.lastOf(t.ctx, subject)
			if err != nil {
				return "", err
			}
			return last.Header.Get(ownerHeader), nil
		})
		if owner = found.(string); err != nil {
			return owner, nil, err
		}
	}
	if owner == t.id {
		return owner, t.admits(p), nil
	}
	err = t.ask(ctx, probeSubject+owner, p, &refusal)
	return owner, refusal, err
}

func (t *term) admits(p probe) *protocol.Error {
	if !t.runs(p.Join.Code) && t.adopt(p.Join.Code) != nil {
		return errMoving
	}
	return t.hub.Refuses(p.Who, &p.Join)
}

func (t *term) answerProbe(message *nats.Msg) {
	var p probe
	if json.Unmarshal(message.Data, &p) == nil && hub.IsCode(p.Join.Code) && t.joined.Load() {
		respond(message, t.admits(p))
	}
}

// A nodeStatus is what one node has for those who know no code.
type nodeStatus struct {
	Node  string
	Rooms []protocol.Listing
	// Gathering lists the games whose quick race there can take another stranger.
	Gathering []string
	// Format is that of the node's data. The release of format 2 leaves it out.
	Format int
	// Stuck says that its file is not being kept.
	Stuck bool
}

func (t *term) answerSurvey(message *nats.Msg) {
	respond(message, nodeStatus{Node: t.id, Rooms: t.hub.Listings(), Gathering: t.hub.Meetings(), Format: storage.Format, Stuck: t.stuck.Load()})
}

// survey returns the statuses of the nodes that answer, this one's among them.
func (t *term) survey() []nodeStatus {
	statuses, _ := t.surveyed.get(func() ([]nodeStatus, error) {
		members, err := t.members()
		statuses := make([]nodeStatus, len(members))
		t.withEach(members, func(i int) { _ = t.ask(t.ctx, surveySubject+members[i], nil, &statuses[i]) })
		return slices.DeleteFunc(statuses, func(r nodeStatus) bool { return r.Node == "" }), err
	})
	return statuses
}

// checkFormats refuses a cluster in which a node of another data format is running. The two would not understand each other.
func (t *term) checkFormats() error {
	members, err := t.members()
	errs := make([]error, len(members))
	t.withEach(members, func(i int) {
		var other nodeStatus
		switch err := t.ask(t.ctx, surveySubject+members[i], nil, &other); {
		case errors.Is(err, nats.ErrNoResponders): // it has died, and its lease has yet to run out
		case err != nil:
			errs[i] = fmt.Errorf("another node has not said which data format it has: %w", err)
		case other.Format != storage.Format:
			errs[i] = mistake{fmt.Errorf("a running node of this cluster has data format %d and this release has %d: stop all nodes, and then start them all with the newer release", cmp.Or(other.Format, 2), storage.Format)}
		}
	})
	return cmp.Or(err, cmp.Or(errs...))
}

// Listings returns the rooms that anyone may find, on all nodes.
func (n *Node) Listings() []protocol.Listing {
	listings := []protocol.Listing{}
	if t := n.current(); t != nil {
		for _, r := range t.survey() {
			listings = append(listings, r.Rooms...)
		}
	}
	return hub.Fullest(listings)
}

// withEach does something for each of some members at once, and waits for them all.
func (t *term) withEach(members []string, do func(i int)) {
	asking := t.Supervisor.Group(0)
	for i := range members {
		asking.Go(supervise.Work{Kind: supervise.Request, ID: "to another node"}, func() { do(i) })
	}
	asking.Wait()
}

// AskAll puts a question to [Process.Answer] on every node, and returns each node's answer, which is nil if none came in time.
func (n *Node) AskAll(question json.RawMessage) map[string]json.RawMessage {
	t := n.current()
	if t == nil {
		return nil
	}
	members, _ := t.members() // then nobody answers
	answers := make([]json.RawMessage, len(members))
	t.withEach(members, func(i int) { _ = t.ask(t.ctx, askSubject+members[i], question, &answers[i]) })
	byNode := map[string]json.RawMessage{}
	for i, member := range members {
		byNode[member] = answers[i]
	}
	return byNode
}

func (t *term) answerQuestion(message *nats.Msg) { respond(message, t.process.Answer(message.Data)) }
