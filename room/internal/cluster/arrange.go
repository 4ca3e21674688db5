package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/room"
)

// One node at a time runs the events, and one holds the queue for each pool. Neither keeps anything that
// must outlast it, and two that both believe themselves chosen do no harm, so no election is needed.
const (
	eventsDuty = "events"
	duelsDuty  = "duels"
)

// Directs reports whether it is this node that runs the events just now.
func (n *Node) Directs() bool {
	t := n.current()
	if t == nil || !n.Whole() || n.stuck.Load() {
		return false
	}
	var able []string
	for _, r := range t.survey() {
		if !r.Stuck {
			able = append(able, r.Node)
		}
	}
	return chosen(able, eventsDuty) == t.id
}

type bookingAnswer struct {
	Attendance room.Attendance
	Refusal    *protocol.Error
}

// Book is [hub.Hub.Book] on whichever node runs the room. A new one runs here.
func (n *Node) Book(b hub.Booking) (room.Attendance, *protocol.Error) {
	t := n.current()
	if t == nil {
		return room.Attendance{}, hub.ErrCutOff
	}
	attendance, refusal := t.book(b)
	for try := 1; try < bookingTries && refusal != nil && refusal.Code == protocol.Unavailable && refusal != errMoving; try++ {
		attendance, refusal = t.book(b)
	}
	return attendance, refusal
}

// bookingTries lets a booking find its room after another node has made that first.
const bookingTries = 4

func (t *term) book(b hub.Booking) (room.Attendance, *protocol.Error) {
	switch err := t.adopt(b.Code); {
	case err == nil, errors.Is(err, errNoRoom):
		return t.hub.Book(b)
	case errors.Is(err, errOwned):
		var answer bookingAnswer
		if last, err := t.lastOf(t.ctx, journalSubject+b.Code); err == nil && t.ask(t.ctx, bookSubject+last.Header.Get(ownerHeader), b, &answer) == nil {
			return answer.Attendance, answer.Refusal
		}
	}
	return room.Attendance{}, errMoving
}

func (t *term) answerBooking(message *nats.Msg) {
	var b hub.Booking
	if json.Unmarshal(message.Data, &b) == nil && t.joined.Load() {
		b.IfOpen = true
		attendance, refusal := t.hub.Book(b)
		respond(message, bookingAnswer{attendance, refusal})
	}
}

// Seek is [match.Queue.Seek] on the node that holds the queue for the ticket's pool. The answer is empty if that gives none.
func (n *Node) Seek(ctx context.Context, ticket match.Ticket) (answer match.Answer) {
	t := n.current()
	if t == nil {
		return match.Answer{Refusal: hub.ErrCutOff}
	}
	if holder := t.matchmaker(ticket.Pool); holder == t.id {
		return n.queue.Seek(ctx, ticket)
	} else if holder != "" {
		_ = t.ask(ctx, matchSubject+holder, ticket, &answer) // the seeker asks again
	}
	return answer
}

// matchmaker returns the term at which a pool's strangers meet, or "" if none answers. Quick races stay with a node that has one with a seat.
func (t *term) matchmaker(pool match.Pool) string {
	if pool.Rated {
		members, _ := t.members() // then there are none
		return chosen(members, duelsDuty)
	}
	var all, gathering []string
	for _, r := range t.survey() {
		if all = append(all, r.Node); slices.Contains(r.Gathering, pool.Meeting()) {
			gathering = append(gathering, r.Node)
		}
	}
	if len(gathering) > 0 {
		return chosen(gathering, pool.Meeting())
	}
	return chosen(all, pool.Meeting())
}

func (t *term) answerSeek(message *nats.Msg) {
	var ticket match.Ticket
	if json.Unmarshal(message.Data, &ticket) == nil && t.joined.Load() {
		respond(message, t.queue.Seek(t.ctx, ticket))
	}
}
