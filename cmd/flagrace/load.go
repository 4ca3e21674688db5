package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

func readPlan(args []string, con console) (plan load.Plan, duration time.Duration, err error) {
	flags := flag.NewFlagSet("load", flag.ContinueOnError)
	flags.IntVar(&plan.Rooms, "rooms", 10, "how many races at once")
	flags.IntVar(&plan.Racers, "racers", 8, "in each room")
	flags.IntVar(&plan.Spectators, "spectators", 10, "in each room")
	flags.BoolVar(&plan.Solo, "solo", false, "play solo games, one for each of --rooms")
	flags.Float64Var(&plan.Rate, "rate", 5, "each racer's moves a second")
	flags.DurationVar(&duration, "duration", 30*time.Second, "how long to race")
	flags.TextVar(&plan.Sources, "from", netip.Prefix{}, "a `range` of this machine's addresses to connect from in turn, like 127.1.0.0/16")
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return plan, 0, err
	}
	if plan.Solo {
		plan.Racers, plan.Spectators = 1, 0
	}
	switch plan.Addresses = list(flags.Arg(0)); {
	case len(plan.Addresses) == 0:
		err = errors.New("give the address of a server of your own, as in: flagrace load http://localhost:8080")
	case plan.Rooms < 1 || plan.Racers < 1 || plan.Spectators < 0:
		err = errors.New("--rooms and --racers must be at least 1, and --spectators at least 0")
	case !(plan.Rate >= 0.01 && plan.Rate <= 10_000) || duration <= 0 || duration > time.Hour:
		err = errors.New("--rate must be from 0.01 to 10000, and --duration at most 1h")
	}
	return plan, duration, err
}

func runLoad(ctx context.Context, args []string, con console) error {
	plan, duration, err := readPlan(args, con)
	if err != nil {
		return err
	}
	report, err := load.Run(ctx, plan, duration, con.log)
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
}
