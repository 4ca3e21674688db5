// Package load drives real races through real sockets at a fixed offered rate.
//
// A racer does not wait for replies, and a move's latency counts from when it
// was due, not from when it could be sent. A server that stalls therefore shows
// in the figures, and cannot hide by slowing the test down with it.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// seatedAtOnce is how many sockets are being opened at any moment.
const seatedAtOnce = 16

// A Plan is the load to offer. Racers and Spectators are for each room.
type Plan struct {
	// Addresses are taken in turn by each room's members. The host has the first.
	Addresses []string
	// Sources are the local addresses that sockets take in turn. With none the system chooses.
	Sources netip.Prefix
	// Target is [Flagrace] when nil.
	Target                    Target
	Rooms, Racers, Spectators int
	// Solo makes solo games, which have one racer and no spectators.
	Solo bool
	// Code names an open room to watch in place of making one, for a plan without racers.
	Code string
	// Rate is each racer's moves a second.
	Rate float64
}

// Offered is the moves a second of all racers together.
func (p Plan) Offered() float64 { return float64(p.Rooms*p.Racers) * p.Rate }

// Sockets is how many connections the plan holds.
func (p Plan) Sockets() int { return p.Rooms * (p.Racers + p.Spectators) }

// A Load is a plan's clients, seated.
type Load struct {
	plan    Plan
	http    *http.Client
	races   []*race
	tally   tally
	running sync.WaitGroup
	// closing is closed once failures only say that the run is over.
	closing chan struct{}
}

// Open seats everyone. Nobody moves until [Load.Race].
func Open(ctx context.Context, plan Plan) (*Load, error) {
	if plan.Target == nil {
		plan.Target = Flagrace{}
	}
	l := &Load{plan: plan, http: ClientFrom(plan.Sources), closing: make(chan struct{})}
	for i := range plan.Rooms {
		r, err := newRace(l, i)
		if err != nil {
			return nil, err
		}
		l.races = append(l.races, r)
	}
	// Hosts go first, since the others need their codes.
	guests := plan.Racers + plan.Spectators - 1
	err := InParallel(ctx, plan.Rooms, seatedAtOnce, func(ctx context.Context, i int) error { return l.races[i].seat(ctx, 0) })
	if err == nil {
		err = InParallel(ctx, plan.Rooms*guests, seatedAtOnce, func(ctx context.Context, i int) error { return l.races[i/guests].seat(ctx, 1+i%guests) })
	}
	if err != nil {
		l.Close()
		return nil, err
	}
	return l, nil
}

// InParallel does tasks 0 to count-1, at most limit at a time, and stops at the first error.
func InParallel(ctx context.Context, count, limit int, task func(context.Context, int) error) error {
	tasks, running := errgroup.WithContext(ctx)
	tasks.SetLimit(limit)
	for i := 0; i < count && running.Err() == nil; i++ {
		tasks.Go(func() error { return task(running, i) })
	}
	return cmp.Or(tasks.Wait(), context.Cause(ctx))
}

// Code returns the first room's code.
func (l *Load) Code() string { return l.races[0].seats[0].Code }

// LastCode returns the last room's.
func (l *Load) LastCode() string { return l.races[len(l.races)-1].seats[0].Code }

// Race starts every room, which then plays round after round until [Load.Close].
func (l *Load) Race() {
	l.tally.take() // what came before the races does not count
	for _, r := range l.races {
		r.start()
	}
}

// Report returns what has happened since it was last called, or since the races began.
func (l *Load) Report() Measurements { return l.tally.take() }

// Close leaves every room, so that none lingers on the server.
func (l *Load) Close() {
	close(l.closing)
	_ = InParallel(context.Background(), len(l.races), seatedAtOnce, func(_ context.Context, i int) error {
		l.races[i].leave()
		return nil
	})
	l.running.Wait()
}

// fail counts an error, unless it only says that the run is over.
func (l *Load) fail(err error) {
	select {
	case <-l.closing:
	default:
		if err != nil {
			l.tally.fail(err)
		}
	}
}

// Run seats everyone, then races for that long, with a line of progress each second.
func Run(ctx context.Context, plan Plan, duration time.Duration, progress io.Writer) (Measurements, error) {
	l, err := Open(ctx, plan)
	if err != nil {
		return Measurements{}, err
	}
	defer l.Close()
	ctx, cancel := context.WithTimeout(ctx, duration)
	defer cancel()
	l.Race()
	for seconds := time.Tick(time.Second); ctx.Err() == nil; {
		select {
		case <-seconds:
			_, _ = fmt.Fprintln(progress, l.tally.progress())
		case <-ctx.Done():
		}
	}
	report := l.Report()
	if report.Moves == 0 {
		return report, errors.New("no move was answered")
	}
	return report, nil
}
