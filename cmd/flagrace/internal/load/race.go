package load

import (
	"context"
	"fmt"
	"sync/atomic"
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
	// seats has the host's, the other racers' and then the spectators'.
	seats  []*Seat
	racers []*racer
}

func newRace(l *Load, index int) (*race, error) {
	puzzle, err := NewPuzzle(mines.Options{Level: "expert"})
	if err != nil {
		return nil, err
	}
	return &race{Load: l, index: index, puzzle: puzzle, seats: make([]*Seat, l.plan.Racers+l.plan.Spectators), racers: make([]*racer, l.plan.Racers)}, nil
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
		entry.Code = r.seats[0].Code
	}
	seat, err := r.plan.Target.Enter(ctx, entry)
	if err != nil {
		return fmt.Errorf("seating room %d: %w", r.index+1, err)
	}
	var listener Listener
	switch {
	case !entry.Spectator:
		r.racers[index] = &racer{race: r, seat: seat, hosting: index == 0, rounds: make(chan int, 1)}
		listener = r.racers[index]
	case index == r.plan.Racers && index > 0:
		listener = &timekeeper{race: r}
	}
	received := &r.tally.toRacers
	if r.seats[index] = seat; entry.Spectator {
		received = &r.tally.toSpectators
	}
	r.running.Go(func() { r.fail(r.read(seat, listener, received)) })
	return nil
}

func (r *race) start() {
	for _, racer := range r.racers {
		r.running.Go(func() { r.fail(racer.play()) })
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
		for _, seat := range r.seats {
			if seat != nil {
				seat.Close()
			}
		}
	}
	defer closeAll()
	defer time.AfterFunc(leaveTimeout, closeAll).Stop()
	for _, seat := range r.seats {
		if seat != nil && seat.Leave() == nil {
			_ = seat.awaitRead() // the seat lapses by itself otherwise
		}
	}
}

// read takes all that a seat is sent. With no listener it is not looked at,
// which is what lets one process be a crowd.
func (r *race) read(seat *Seat, listener Listener, received *atomic.Int64) error {
	for {
		frame, err := seat.Receive()
		if err == nil && listener != nil {
			err = seat.Hear(frame, listener)
		}
		if err != nil {
			return err
		}
		r.tally.frames.Add(1)
		received.Add(onTheWire(frame))
	}
}
