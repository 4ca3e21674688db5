package load

import (
	"errors"
	"fmt"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Measurements are what happened.
type Measurements struct {
	Moves, Rounds int
	// Frames is how many all the sockets were sent.
	Frames int64
	// ToRacers and ToSpectators are the bytes of those frames, with their WebSocket headers.
	ToRacers, ToSpectators int64
	Elapsed                time.Duration
	// Answered is from a move being due to its reply, and Watched to a spectator
	// having it. Both are sorted.
	Answered, Watched []time.Duration
	// Errors counts each message since the first client was seated: a client that
	// has stopped is missing from all later reports too.
	Errors map[string]int
}

// Percentile reads a sorted list that is not empty, for p from 0 to 100.
func Percentile(sorted []time.Duration, p float64) time.Duration {
	return sorted[min(int(p/100*float64(len(sorted))), len(sorted)-1)]
}

// A tally is a report in the making. It is safe for concurrent use.
type tally struct {
	frames, toRacers, toSpectators atomic.Int64

	mu     sync.Mutex
	since  time.Time
	report Measurements
}

func (t *tally) add(change func(*Measurements)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.report)
}

func (t *tally) fail(err error) {
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		err = cause.Err // without each socket's own port
	}
	t.add(func(r *Measurements) {
		if r.Errors == nil {
			r.Errors = map[string]int{}
		}
		r.Errors[err.Error()]++
	})
}

func (t *tally) progress() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	r := t.report
	return fmt.Sprintf("%4.0f s  %d moves  %d rounds  %d kinds of error", time.Since(t.since).Seconds(), r.Moves, r.Rounds, len(r.Errors))
}

// take returns the report so far, and begins a new one.
func (t *tally) take() Measurements {
	t.mu.Lock()
	report := t.report
	report.Elapsed, report.Frames = time.Since(t.since), t.frames.Swap(0)
	report.ToRacers, report.ToSpectators = t.toRacers.Swap(0), t.toSpectators.Swap(0)
	t.since, t.report = time.Now(), Measurements{Errors: maps.Clone(report.Errors)}
	t.mu.Unlock() // racers must not wait for the sorting
	slices.Sort(report.Answered)
	slices.Sort(report.Watched)
	return report
}
