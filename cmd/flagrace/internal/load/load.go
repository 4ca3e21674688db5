// Package load drives real races through real sockets at a fixed offered rate.
//
// A move's latency counts from when it was due, not from when it could be sent.
// A server that stalls therefore shows in the figures, and cannot hide by
// slowing the test down with it.
package load

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"
)

// A Plan is the load to offer. Racers and Spectators are for each room.
type Plan struct {
	Address                   string
	Rooms, Racers, Spectators int
	// Rate is each racer's moves a second.
	Rate     float64
	Duration time.Duration
}

// A Report is what happened.
type Report struct {
	Moves, Rounds int
	Elapsed       time.Duration
	// Answered is from a move being due to its reply, and Watched to a spectator
	// having it. Both are sorted.
	Answered, Watched []time.Duration
	// Errors counts each message.
	Errors map[string]int
}

// A tally is a report in the making. It is safe for concurrent use.
type tally struct {
	mu sync.Mutex
	Report
}

func (t *tally) add(change func(*Report)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change(&t.Report)
}

// fail counts an error, unless it only says that the run is over.
func (t *tally) fail(ctx context.Context, err error) {
	if ctx.Err() == nil {
		t.add(func(r *Report) { r.Errors[err.Error()]++ })
	}
}

// Run seats everyone, then races for the plan's duration, with a line of progress each second.
func Run(ctx context.Context, plan Plan, progress io.Writer) (Report, error) {
	t := &tally{Report: Report{Errors: map[string]int{}}}
	var races []*race
	defer func() {
		for _, r := range races {
			r.close()
		}
	}()
	for i := range plan.Rooms {
		r := &race{plan: plan, tally: t}
		races = append(races, r)
		if err := r.seat(ctx); err != nil {
			return Report{}, fmt.Errorf("seating room %d: %w", i+1, err)
		}
	}

	ctx, cancel := context.WithTimeout(ctx, plan.Duration)
	defer cancel()
	began := time.Now()
	var running sync.WaitGroup
	for _, r := range races {
		r.run(ctx, &running)
	}
	for seconds := time.Tick(time.Second); ctx.Err() == nil; {
		select {
		case <-seconds:
			t.add(func(r *Report) {
				_, _ = fmt.Fprintf(progress, "%4.0f s  %d moves  %d rounds  %d kinds of error\n", time.Since(began).Seconds(), r.Moves, r.Rounds, len(r.Errors))
			})
		case <-ctx.Done():
		}
	}
	elapsed := time.Since(began)
	running.Wait()
	t.Elapsed = elapsed
	slices.Sort(t.Answered)
	slices.Sort(t.Watched)
	if t.Moves == 0 {
		return t.Report, errors.New("no move was answered")
	}
	return t.Report, nil
}

// Percentile reads a sorted list that is not empty, for p from 0 to 100.
func Percentile(sorted []time.Duration, p float64) time.Duration {
	return sorted[min(int(p/100*float64(len(sorted))), len(sorted)-1)]
}
