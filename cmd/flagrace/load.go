package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

func runLoad(ctx context.Context, args []string, con console) error {
	var plan load.Plan
	flags := flag.NewFlagSet("load", flag.ContinueOnError)
	flags.IntVar(&plan.Rooms, "rooms", 10, "how many races at once")
	flags.IntVar(&plan.Racers, "racers", 8, "in each room")
	flags.IntVar(&plan.Spectators, "spectators", 10, "in each room")
	flags.Float64Var(&plan.Rate, "rate", 5, "each racer's moves a second")
	flags.DurationVar(&plan.Duration, "duration", 30*time.Second, "how long to race")
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	switch plan.Address = flags.Arg(0); {
	case plan.Address == "":
		return errors.New("give the address of a server of your own, as in: flagrace load http://localhost:8080")
	case plan.Rooms < 1 || plan.Racers < 1 || plan.Spectators < 0:
		return errors.New("--rooms and --racers must be at least 1, and --spectators at least 0")
	case !(plan.Rate >= 0.01 && plan.Rate <= 10_000) || plan.Duration <= 0 || plan.Duration > time.Hour:
		return errors.New("--rate must be from 0.01 to 10000, and --duration at most 1h")
	}
	report, err := load.Run(ctx, plan, con.log)
	if report.Moves > 0 {
		printReport(con, plan, report)
	}
	for _, message := range slices.Sorted(maps.Keys(report.Errors)) {
		_, _ = fmt.Fprintf(con.out, "error     %d× %s\n", report.Errors[message], message)
		err = errors.New("some clients stopped early: if they met limits, run the server with --rate-limits=false")
	}
	return err
}

func printReport(con console, plan load.Plan, report load.Report) {
	_, _ = fmt.Fprintf(con.out, "moves     %.0f a second, of %.0f offered (%d in all; %d rounds ended)\n",
		float64(report.Moves)/report.Elapsed.Seconds(), float64(plan.Rooms*plan.Racers)*plan.Rate, report.Moves, report.Rounds)
	line := func(name string, sorted []time.Duration) {
		if len(sorted) == 0 {
			return
		}
		at := func(p float64) time.Duration { return load.Percentile(sorted, p).Round(10 * time.Microsecond) }
		_, _ = fmt.Fprintf(con.out, "%-9s p50 %v  p90 %v  p99 %v  max %v\n", name, at(50), at(90), at(99), at(100))
	}
	line("answered", report.Answered)
	line("watched", report.Watched)
}
