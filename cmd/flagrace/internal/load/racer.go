package load

import (
	"math/rand/v2"
	"sync"
	"time"
)

// A racer sends moves on one goroutine, and hears of them on its reader's.
type racer struct {
	*race
	seat    *Seat
	hosting bool
	// rounds carries the number of a round that has started.
	rounds chan int

	mu sync.Mutex
	// unanswered and unseen are in the order sent.
	unanswered []time.Time
	unseen     []sentMove
}

type sentMove struct {
	round, n int
	due      time.Time
}

func (r *racer) play() error {
	if r.seat.Round != 0 {
		r.Started(r.seat.Round)
	} else if r.hosting {
		if err := r.seat.Start(); err != nil {
			return err
		}
	}
	for {
		select {
		case round := <-r.rounds:
			if err := r.playRound(round); err != nil {
				return err
			}
		case <-r.closing:
			return nil
		}
	}
}

// playRound has one move due in each interval, at a random point of it, so that
// moves meet every phase of the server's tick.
func (r *racer) playRound(round int) error {
	interval := time.Duration(float64(time.Second) / r.plan.Rate)
	route, moves, began := r.puzzle.Route, r.movesIn(round), time.Now()
	timer := time.NewTimer(interval)
	defer timer.Stop()
	for i := 0; i < moves || r.seat.Endless; i++ {
		due := began.Add(time.Duration(i)*interval + rand.N(interval))
		timer.Reset(time.Until(due))
		select {
		case <-timer.C:
		case <-r.closing:
			return nil
		}
		r.note(sentMove{round, i + 1, due})
		if err := r.seat.Move(round, i+1, route[i%len(route)]); err != nil {
			return err
		}
	}
	if moves < len(route) {
		return r.seat.Resign()
	}
	return nil
}

func (r *racer) note(move sentMove) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.unanswered = append(r.unanswered, move.due)
	if r.plan.Spectators > 0 {
		r.unseen = append(r.unseen, move)
	}
}

func (r *racer) Started(round int) {
	select {
	case r.rounds <- round:
	case <-r.closing:
	}
}

func (r *racer) Answered() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.unanswered) == 0 {
		return
	}
	late := time.Since(r.unanswered[0])
	r.unanswered = r.unanswered[1:]
	r.tally.add(func(report *Measurements) {
		report.Moves, report.Answered = report.Moves+1, append(report.Answered, late)
	})
}

func (r *racer) Saw(string, int) {}

func (r *racer) Ended() {
	if r.hosting {
		r.tally.add(func(report *Measurements) { report.Rounds++ })
		r.fail(r.seat.Start())
	}
}

// seen times the moves up to that one, which a spectator now has.
func (r *racer) seen(round, n int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for ; len(r.unseen) > 0 && r.unseen[0].round == round && r.unseen[0].n <= n; r.unseen = r.unseen[1:] {
		late := time.Since(r.unseen[0].due)
		r.tally.add(func(report *Measurements) { report.Watched = append(report.Watched, late) })
	}
}
