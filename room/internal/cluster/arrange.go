package cluster

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
)

// One node at a time runs the events, and one holds the queue for duels. Neither keeps anything that
// must outlast it, and two that both believe themselves chosen do no harm, so no election is needed.
const (
	eventsDuty = "events"
	duelsDuty  = "duels"
)

// Upgraded reports whether every node that answers can read documents. An older one would stand still at the first.
func (n *Node) Upgraded() bool {
	t := n.current()
	return t != nil && !slices.ContainsFunc(t.survey(), func(r report) bool { return r.Format < pageFormat })
}

// Directs reports whether it is this node that runs the events just now.
func (n *Node) Directs() bool {
	t := n.current()
	if t == nil || !n.Whole() || n.stuck.Load() {
		return false
	}
	var able []string
	for _, r := range t.survey() {
		if r.Format >= pageFormat && !r.Stuck {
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
		go func() {
			attendance, refusal := t.hub.Book(b)
			respond(message, bookingAnswer{attendance, refusal})
		}()
	}
}

// Seek is [duel.Queue.Seek] on the node that holds the queue. It returns "" if that does not answer.
func (n *Node) Seek(ticket duel.Ticket) (code string) {
	if t := n.current(); t != nil {
		if members, err := t.members(); err == nil {
			_ = t.ask(t.ctx, seekSubject+chosen(members, duelsDuty), ticket, &code) // the seeker asks again
		}
	}
	return code
}

func (t *term) answerSeek(message *nats.Msg) {
	var ticket duel.Ticket
	if json.Unmarshal(message.Data, &ticket) == nil && t.joined.Load() {
		go func() { respond(message, t.Queue.Seek(ticket)) }()
	}
}
