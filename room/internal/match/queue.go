// Package match is the queue in which strangers find each other, for quick races and for rated duels. It pairs under
// its lock, and opens rooms outside it, so that many are opened at once and share their commits.
//
// It stores nothing. A seeker keeps their ticket and shows it again and again, so any node of a cluster can hold the queue.
package match

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

const (
	// SeekEvery is how often a seeker must be heard from, and the longest that [Queue.Seek] waits. A ticket lapses after ticketLife.
	SeekEvery  = 500 * time.Millisecond
	ticketLife = 3 * SeekEvery
)

// A Pool is all those who may meet each other.
type Pool struct {
	Game        string
	Rated, Bots bool
}

// A Ticket is a player's place in the queue.
type Ticket struct {
	// ID is new each time that they queue.
	ID   string
	Pool Pool
	// Guest has a rating if the pool is rated.
	Guest protocol.Guest
	// Address is whose room a quick race's is, and Puzzle has its options, if one has to be opened.
	Address, Puzzle string
	WaitedMs        int64
	// Leaving gives the place up.
	Leaving bool
}

// An Answer has the code of the room that a ticket is to join, or why there can be none. It has neither while the ticket must wait.
type Answer struct {
	Code    string
	Refusal *protocol.Error
}

// Rooms are where a queue sends its tickets.
type Rooms interface {
	// Vacancies returns the quick races of a pool that can take another stranger.
	Vacancies(Pool) []Vacancy
	FreeCode() (string, *protocol.Error)
	// Open makes a room for tickets of one pool, and returns once they can join it from any node.
	Open(code string, tickets []Ticket) *protocol.Error
}

// A Queue is safe for concurrent use.
type Queue struct {
	rooms      Rooms
	supervisor *supervise.Supervisor

	mu     sync.Mutex
	places map[seeker]*place
	// left has when each ticket was given up, since a seek that was already on its way may come after that.
	left    map[string]time.Time
	sweptAt time.Time
}

// New returns an empty queue.
func New(rooms Rooms, supervisor *supervise.Supervisor) *Queue {
	return &Queue{rooms: rooms, supervisor: supervisor, places: map[seeker]*place{}, left: map[string]time.Time{}}
}

// A seeker has one place, so that two tabs are not given two duels.
type seeker struct {
	player string
	rated  bool
}

type place struct {
	Ticket
	seenAt time.Time
	// meeting is nil until the ticket is paired. From then on it cannot be paired again, unless no room can be opened.
	meeting *meeting
	refusal *protocol.Error
	// wake closes answered, when the ticket has a room or a refusal, or is given up.
	answered chan struct{}
	wake     func()
}

// A meeting is a room that tickets have been sent to.
type meeting struct {
	// code is "" until one has been found.
	code string
	// open is false while the room is being made.
	open   bool
	places []*place
}

func (p *place) isBeingBooked() bool { return p.meeting != nil && !p.meeting.open }

func (p *place) hasLapsed(now time.Time) bool {
	return !p.isBeingBooked() && now.Sub(p.seenAt) > ticketLife
}

// Seek shows a ticket, and waits up to [SeekEvery] for its answer.
func (q *Queue) Seek(ctx context.Context, ticket Ticket) Answer {
	var own *place
	if !q.supervisor.Do(supervise.Work{Kind: supervise.Queue}, func() { own = q.show(ticket) }) {
		return Answer{Refusal: errFailed}
	} else if own == nil {
		return Answer{}
	}
	select {
	case <-own.answered:
	case <-time.After(SeekEvery):
	case <-ctx.Done():
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if own.meeting != nil && own.meeting.open && !own.Leaving {
		return Answer{Code: own.meeting.code}
	}
	return Answer{Refusal: own.refusal}
}

var errFailed = protocol.Errorf(protocol.Internal, "the queue failed: the server's log says why")

// show returns the ticket's place, or nil if it has none.
func (q *Queue) show(ticket Ticket) *place {
	q.mu.Lock()
	defer q.mu.Unlock()
	now, key := time.Now(), seeker{ticket.Guest.Player, ticket.Pool.Rated}
	if now.Sub(q.sweptAt) > ticketLife {
		q.sweptAt = now
		maps.DeleteFunc(q.places, func(_ seeker, p *place) bool { return p.hasLapsed(now) })
		maps.DeleteFunc(q.left, func(_ string, at time.Time) bool { return now.Sub(at) > ticketLife })
	}
	if ticket.Leaving {
		q.left[ticket.ID] = now
	}
	_, left := q.left[ticket.ID]
	own := q.places[key]
	switch same := own != nil && own.ID == ticket.ID; {
	case left && same:
		own.Leaving = true
		own.wake()
		delete(q.places, key)
		return nil
	case left:
		return nil
	case same:
		own.Ticket, own.seenAt = ticket, now
	case own != nil && key.rated && !own.hasLapsed(now) && (own.meeting == nil || own.isBeingBooked()): // it is another tab's
		return nil
	default:
		own = &place{Ticket: ticket, seenAt: now, answered: make(chan struct{})}
		own.wake = sync.OnceFunc(func() { close(own.answered) })
		q.places[key] = own
	}
	if own.meeting == nil && own.refusal == nil {
		q.pair(own, now)
	}
	return own
}

// pair needs the lock.
func (q *Queue) pair(own *place, now time.Time) {
	var others []*place
	for _, p := range q.places {
		if p != own && p.Pool == own.Pool && !p.hasLapsed(now) {
			others = append(others, p)
		}
	}
	// A rule finds a meeting for a place among the others of its pool, or returns nil. A new one has no code, and has its places.
	rule := q.firstCome
	if own.Pool.Rated {
		rule = nearestRating
	}
	m := rule(own, others)
	if m == nil {
		return
	}
	if !slices.Contains(m.places, own) {
		if own.meeting, m.places = m, append(m.places, own); m.open {
			own.wake()
		}
		return
	}
	var tickets []Ticket
	for _, p := range m.places {
		p.meeting, tickets = m, append(tickets, p.Ticket)
	}
	q.supervisor.Go(supervise.Work{Kind: supervise.Service, ID: "queue"}, func() {
		refusal := errFailed
		q.supervisor.Do(supervise.Work{Kind: supervise.Queue}, func() { refusal = q.book(m, tickets) })
		q.conclude(m, refusal)
	})
}

func (q *Queue) book(m *meeting, tickets []Ticket) *protocol.Error {
	code, refusal := q.rooms.FreeCode()
	if refusal != nil {
		return refusal
	}
	q.mu.Lock()
	m.code = code // before the room can be seen among the vacancies
	q.mu.Unlock()
	return q.rooms.Open(code, tickets)
}

// conclude tells a meeting's places how its booking went. If it failed they are paired anew, but for
// someone for whom a quick race was being opened, who waits for an answer and is told why.
func (q *Queue) conclude(m *meeting, refusal *protocol.Error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	m.open = refusal == nil
	for i, p := range m.places {
		if p.seenAt = time.Now(); !m.open {
			p.meeting = nil
		}
		if m.open || i == 0 && !p.Pool.Rated {
			p.refusal = refusal
			p.wake()
		}
	}
}
