package load

import (
	"context"
	"fmt"
	"time"

	"github.com/flagrace/flagrace/engine/mines"
)

const (
	// seatTimeout is how long one client may take to get its seat.
	seatTimeout = 30 * time.Second
	// leaveTimeout is how long a room's clients may take to say that they leave.
	leaveTimeout = time.Second
)

// A race is one room that plays the same Expert board round after round.
type race struct {
	*Load
	index  int
	puzzle *Puzzle
	// members has the host, the other racers and then the spectators.
	members []*member
}

func newRace(l *Load, index int) (*race, error) {
	puzzle, err := NewPuzzle(mines.Options{Level: "expert"})
	if err != nil {
		return nil, err
	}
	return &race{Load: l, index: index, puzzle: puzzle, members: make([]*member, l.plan.Racers+l.plan.Spectators)}, nil
}

// seat brings in the member with that index, who reads from then on.
func (r *race) seat(ctx context.Context, index int) error {
	ctx, cancel := context.WithTimeout(ctx, seatTimeout)
	defer cancel()
	entry := Entry{
		HTTP: r.http, Address: r.plan.Addresses[index%len(r.plan.Addresses)], Code: r.plan.Code,
		Solo: r.plan.Solo, Spectator: index >= r.plan.Racers, Puzzle: r.puzzle,
	}
	if index > 0 {
		entry.Code = r.members[0].seat.Code
	}
	seat, err := r.plan.Target.Enter(ctx, entry)
	if err != nil {
		return fmt.Errorf("seating room %d: %w", r.index+1, err)
	}
	m := &member{seat: seat}
	var listener Listener
	switch {
	case !entry.Spectator:
		m.racer = &racer{race: r, seat: seat, hosting: index == 0, rounds: make(chan int, 1)}
		listener = m.racer
	case index == r.plan.Racers && index > 0:
		listener = &timekeeper{race: r}
	}
	r.members[index] = m
	r.running.Go(func() { r.fail(r.read(seat, listener)) })
	return nil
}

func (r *race) racers() []*member { return r.members[:r.plan.Racers] }

func (r *race) start() {
	for _, m := range r.racers() {
		r.running.Go(func() { r.fail(m.racer.play()) })
	}
}

// movesIn is how many moves each racer makes in a round. The first is cut short
// by a different amount in each room, so that rounds end at a steady rate from
// the start and not all at once.
func (r *race) movesIn(round int) int {
	if round > 1 {
		return len(r.puzzle.Route)
	}
	return max(1, len(r.puzzle.Route)*(r.plan.Rooms-r.index)/r.plan.Rooms)
}

func (r *race) leave() {
	closeAll := func() {
		for _, m := range r.members {
			if m != nil {
				m.seat.Close()
			}
		}
	}
	defer closeAll()
	defer time.AfterFunc(leaveTimeout, closeAll).Stop()
	for _, m := range r.members {
		if m != nil && m.seat.Leave() == nil {
			_ = m.seat.awaitRead() // the seat lapses by itself otherwise
		}
	}
}

// A member is one client. A spectator has no racer.
type member struct {
	seat  *Seat
	racer *racer
}

// read takes all that a seat is sent. With no listener it is not looked at,
// which is what lets one process be a crowd.
func (r *race) read(seat *Seat, listener Listener) error {
	for {
		frame, err := seat.Receive()
		if err == nil && listener != nil {
			err = seat.Hear(frame, listener)
		}
		if err != nil {
			return err
		}
		r.tally.frames.Add(1)
	}
}
