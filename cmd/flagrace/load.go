package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

type loadCommand struct {
	URL        list          `arg:"" help:"give the address of a server of your own, as in: flagrace load http://localhost:8080"`
	Rooms      int           `default:"10" least:"1" help:"How many races at once"`
	Racers     int           `default:"8" least:"1" help:"Racers in each room"`
	Spectators int           `default:"10" least:"0" help:"Spectators in each room"`
	Solo       bool          `help:"Play solo games, one for each of --rooms"`
	Rate       float64       `default:"5" help:"Each racer's moves a second"`
	Duration   time.Duration `default:"30s" help:"How long to race"`
	From       netip.Prefix  `placeholder:"RANGE" help:"A range of this machine's addresses to connect from in turn, like 127.1.0.0/16"`
}

func (c *loadCommand) Run(ctx context.Context, con console) error {
	plan := load.Plan{Addresses: c.URL, Sources: c.From, Rooms: c.Rooms, Racers: c.Racers, Spectators: c.Spectators, Solo: c.Solo, Rate: c.Rate}
	if plan.Solo {
		plan.Racers, plan.Spectators = 1, 0
	}
	if !(c.Rate >= 0.01 && c.Rate <= 10_000) || c.Duration <= 0 || c.Duration > time.Hour {
		return errors.New("--rate must be from 0.01 to 10000, and --duration at most 1h")
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	report, err := load.Run(ctx, plan, c.Duration, con.log)
	if report.Moves > 0 {
		printReport(con, plan, report)
	}
	for _, message := range slices.Sorted(maps.Keys(report.Errors)) {
		_, _ = fmt.Fprintf(con.out, "error     %d× %s\n", report.Errors[message], message)
		err = errors.New("some clients stopped early: if they met limits, run the server with --rate-limits=false")
	}
	return err
}

func printReport(con console, plan load.Plan, report load.Measurements) {
	_, _ = fmt.Fprintf(con.out, "moves     %.0f a second, of %.0f offered (%d in all; %d rounds ended)\n",
		float64(report.Moves)/report.Elapsed.Seconds(), plan.Offered(), report.Moves, report.Rounds)
	line := func(name string, sorted []time.Duration) {
		if len(sorted) == 0 {
			return
		}
		at := func(p float64) time.Duration { return load.Percentile(sorted, p).Round(10 * time.Microsecond) }
		_, _ = fmt.Fprintf(con.out, "%-9s p50 %v  p90 %v  p99 %v  max %v\n", name, at(50), at(90), at(99), at(100))
	}
	line("answered", report.Answered)
	line("watched", report.Watched)
	_, _ = fmt.Fprintf(con.out, "sent      %.0f bytes a second, to all clients together\n", float64(report.ToRacers+report.ToSpectators)/report.Elapsed.Seconds())
}
