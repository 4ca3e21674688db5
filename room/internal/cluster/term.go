package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/flagrace/flagrace/room/internal/supervise"
)

const (
	// NATS drops a lease that has not been renewed for leaseLife. Its holder
	// counts from before asking, and stops relying on it sooner.
	leaseLife  = 5 * time.Second
	leaseSure  = 4 * time.Second
	renewEvery = time.Second
	// patience is how long one request to NATS may take before it is tried again.
	patience = time.Second
	// retryEvery is the wait before that.
	retryEvery = 200 * time.Millisecond
)

// A term is a node's time under one lease. Its id is never used again, so
// whatever is late from an earlier term is a stranger's.
type term struct {
	*Node
	streams
	id string
	// ctx ends with the term.
	ctx    context.Context
	cancel context.CancelFunc
	tasks  *supervise.Group
	subs   []*nats.Subscription

	sureUntil atomic.Pointer[time.Time]
	// verified is the count of connections to NATS at which it was last found to be the same.
	verified uint64

	ownedJournals
	adoptions
	follower
	links    links
	listed   fresh[[]string]
	surveyed fresh[[]nodeStatus]
}

func newID() string { return rand.Text()[:16] }

func (n *Node) beginTerm() (t *term, err error) {
	if n.life.Err() != nil {
		return nil, n.life.Err()
	}
	if n.nats == nil || n.nats.IsClosed() {
		if n.nats, err = n.connect(); err != nil {
			return nil, err
		}
	}
	if !n.nats.IsConnected() {
		return nil, errors.Join(errors.New("NATS does not answer"), n.nats.LastError())
	}
	t = &term{Node: n, id: newID(), tasks: n.Supervisor.Group(0)}
	t.journals, t.moved, t.refused = map[string]ownedJournal{}, make(chan struct{}), map[uint64]error{}
	t.links.byInbox, t.links.byPeer = map[string]*link{}, map[string]*link{}
	t.ctx, t.cancel = context.WithCancel(n.life)
	if err := t.begin(); err != nil {
		t.cancel()
		t.release()
		return nil, err
	}
	n.term.Store(t)
	n.joined.Store(true)
	t.tasks.Keep(t.ctx, "members", t.watchMembers)
	t.tasks.Keep(t.ctx, "snapshots", t.keepTidy)
	return t, nil
}

func (t *term) begin() (err error) {
	if t.streams, err = openStreams(t.ctx, t.nats); err != nil {
		return err
	}
	if err := t.checkFormats(); err != nil {
		return err
	}
	if err := t.enrol(); err != nil {
		return err
	}
	if err := t.verify(t.ctx); err != nil {
		return err
	}
	t.tasks.Keep(t.ctx, "changes", t.follow)
	// A link's messages are read in order. Each other message may have to wait for something, and gets a goroutine.
	apart := func(answer nats.MsgHandler) nats.MsgHandler {
		return func(message *nats.Msg) { t.Supervisor.Go(relayed, func() { answer(message) }) }
	}
	for subject, handle := range map[string]nats.MsgHandler{
		linkSubject + t.id + ".*": func(message *nats.Msg) { t.Supervisor.Do(relayed, func() { t.hear(message) }) },
		probeSubject + t.id:       apart(t.answerProbe), surveySubject + t.id: apart(t.answerSurvey), eraseSubject + t.id: apart(t.answerErase),
		bookSubject + t.id: apart(t.answerBooking), matchSubject + t.id: apart(t.answerSeek), askSubject + t.id: apart(t.answerQuestion),
	} {
		sub, err := t.conn.Subscribe(subject, handle)
		if err != nil {
			return err
		}
		t.subs = append(t.subs, sub)
	}
	if !t.joined.Load() { // a new node shows nothing until it has all
		if err := t.caughtUp(t.ctx); err != nil && !errors.Is(err, errBehind) {
			return err
		}
	}
	return t.renew(time.Now())
}

func (t *term) leased() bool { return t.ctx.Err() == nil && time.Now().Before(*t.sureUntil.Load()) }

// renew takes an instant from before the lease was last seen to be sure.
func (t *term) renew(asked time.Time) error {
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	if err := t.verify(ctx); err != nil {
		return err
	}
	if _, err := t.leases.Put(ctx, t.id, nil); err != nil {
		return err
	}
	t.sureUntil.Store(new(asked.Add(leaseSure)))
	return nil
}

// keepLease returns when the lease can no longer be relied on.
func (t *term) keepLease() {
	for wait := renewEvery; pause(t.ctx, wait); {
		asked, until := time.Now(), *t.sureUntil.Load()
		if !asked.Before(until) {
			return
		}
		err := t.renew(asked)
		switch _, replaced := errors.AsType[mistake](err); {
		case replaced, !time.Now().Before(until):
			return
		case err != nil:
			wait = retryEvery
		default:
			wait = renewEvery
		}
	}
}

// finish gives up the term's rooms and links, and then its lease, so that nobody need wait for that to expire.
func (t *term) finish() {
	t.cancel()
	t.adopting.Lock()
	t.hub.Abandon()
	t.adopting.Unlock()
	t.release()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_ = t.leaseLog.Purge(ctx, jetstream.WithPurgeSubject(leaseKeys+t.id)) // a delete would leave a marker among the keys
}

func (t *term) release() {
	for _, sub := range t.subs {
		_ = sub.Unsubscribe() // the connection may be gone
	}
	t.links.close()
	t.tasks.Wait()
}

const leaseKeys = "$KV." + leaseBucket + "."

// members lists the terms that hold a lease. Unlike reading a key, it is never answered by a replica that lags.
func (t *term) members() ([]string, error) {
	return t.listed.get(func() ([]string, error) {
		ctx, cancel := context.WithTimeout(t.ctx, patience)
		defer cancel()
		return names(ctx, t.leaseLog, leaseKeys)
	})
}

// chosen picks the same member for a name on every node, and another only if that one goes or a new one wins it.
func chosen(members []string, name string) string {
	if len(members) == 0 {
		return ""
	}
	return slices.MaxFunc(members, func(a, b string) int {
		x, y := sha256.Sum256([]byte(a+name)), sha256.Sum256([]byte(b+name))
		return bytes.Compare(x[:], y[:])
	})
}
