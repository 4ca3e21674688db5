package duel

import (
	"maps"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// SeekEvery is how often a player who waits must be heard from. A ticket lapses after ticketLife.
	SeekEvery  = 500 * time.Millisecond
	ticketLife = 3 * SeekEvery
	// Two players are paired if their ratings differ by at most firstWindow, and widening more for each second that either has waited.
	firstWindow, widening = 150, 20
)

// A Ticket is a player's place in the queue. The seeker keeps it and shows it again and again, so the queue needs no storage.
type Ticket struct {
	// ID is new each time that they queue.
	ID       string
	Guest    protocol.Guest
	WaitedMs int64
	// Leaving gives the place up.
	Leaving bool
}

// distance reports false for two who may not meet yet.
func (t Ticket) distance(other Ticket) (int, bool) {
	own, theirs := t.Guest.Rating, other.Guest.Rating
	apart := max(own.Rating-theirs.Rating, theirs.Rating-own.Rating)
	window := firstWindow + widening*int(max(t.WaitedMs, other.WaitedMs))/1000
	return apart, own.Game == theirs.Game && t.Guest.Player != other.Guest.Player && apart <= window
}

// A Queue pairs those who seek a duel. It is safe for concurrent use.
type Queue struct {
	// Open makes a room for two, and returns its code, or "" if it cannot.
	Open func(a, b protocol.Guest) string

	mu      sync.Mutex
	waiting map[string]place
	// left has when each ticket was given up, since a seek that was already on its way may come after that.
	left map[string]time.Time
}

// A place is kept by player, so that two tabs are not given two duels.
type place struct {
	Ticket
	seenAt time.Time
	// room is set once they have a rival.
	room string
}

// Seek returns the code of the room in which a ticket's duel waits, or "" if there is no rival yet.
func (q *Queue) Seek(ticket Ticket) string {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, player := time.Now(), ticket.Guest.Player
	if q.waiting == nil {
		q.waiting, q.left = map[string]place{}, map[string]time.Time{}
	}
	maps.DeleteFunc(q.waiting, func(_ string, p place) bool { return now.Sub(p.seenAt) > ticketLife })
	maps.DeleteFunc(q.left, func(_ string, at time.Time) bool { return now.Sub(at) > ticketLife })
	if ticket.Leaving {
		q.left[ticket.ID] = now
	}
	_, left := q.left[ticket.ID]
	switch own, known := q.waiting[player]; {
	case known && own.ID == ticket.ID && left:
		delete(q.waiting, player)
		return ""
	case known && own.ID == ticket.ID && own.room != "":
		return own.room
	case left, known && own.ID != ticket.ID && own.room == "":
		return ""
	}
	own := place{Ticket: ticket, seenAt: now}
	if rival, found := q.nearest(ticket); found {
		own.room = q.Open(rival.Guest, ticket.Guest)
		rival.room, rival.seenAt = own.room, now
		q.waiting[rival.Guest.Player] = rival
	}
	q.waiting[player] = own
	return own.room
}

func (q *Queue) nearest(ticket Ticket) (best place, found bool) {
	least := 0
	for _, other := range q.waiting {
		if apart, near := ticket.distance(other.Ticket); near && other.room == "" && (!found || apart < least) {
			best, least, found = other, apart, true
		}
	}
	return best, found
}
