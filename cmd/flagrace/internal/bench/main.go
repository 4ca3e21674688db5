// Bench puts the same load on Flagrace, on the floor (the bare WebSocket bridge)
// and on the peer (a Colyseus room), and prints how Flagrace stands against each
// of its targets. It needs Linux, for /proc and the loopback range, and Node.js.
//
// Clients and servers share the cores, so it mostly compares what the server's process
// uses at a fixed offered rate. Only "capacity" gives the server a core of its own.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

type scenario struct {
	name string
	run  func(*bench, context.Context)
}

var scenarios = []scenario{
	{"solo", (*bench).solo},
	{"rooms", (*bench).rooms},
	{"bytes", (*bench).bytes},
	{"capacity", (*bench).capacity},
	{"crowd", (*bench).crowd},
	{"watch", (*bench).watch},
	{"memory", (*bench).memory},
	{"tls", (*bench).tls},
	{"scale", (*bench).scale},
	{"results", (*bench).results},
	{"disk", (*bench).disk},
	{"start", (*bench).startUp},
	{"jobs", (*bench).jobs},
	{"abuse", (*bench).abuse},
	{"relay", (*bench).relay},
	{"fanout", (*bench).fanout},
	{"record", (*bench).record},
	{"swiss", (*bench).swiss},
	{"open", (*bench).open},
	{"paused", (*bench).paused},
	{"groups", (*bench).groups},
	{"queue", (*bench).queue},
	{"heavy", (*bench).heavy},
	{"routes", (*bench).routes},
}

// A bench is one run of the harness.
type bench struct {
	window time.Duration
	size   float64
	// profiles is the directory for Flagrace's profiles, or "".
	profiles string
	// root is the module's directory, and scratch holds binaries and data.
	root, scratch string
	// launcher is a command through which servers are started, if any.
	launcher []string
	// running are the processes that have been started since [bench.stopServers].
	running []*process
	// rows are those of the scenario that is being run.
	rows []row
}

// sized scales a scenario's number of rooms or spectators.
func (b *bench) sized(count int) int { return max(1, int(float64(count)*b.size)) }

func main() {
	log.SetFlags(log.Ltime)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := attempt(func() { run(ctx) })
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context) {
	if orders := os.Getenv(ordersVariable); orders != "" {
		runBystanders(ctx, orders)
		return
	}
	var b bench
	only := flag.String("only", "", "comma-separated `names` of the scenarios to run: "+scenarioNames())
	flag.DurationVar(&b.window, "duration", 15*time.Second, "how long each measurement lasts")
	flag.Float64Var(&b.size, "size", 1, "scale the rooms and crowds by this `factor`, for a quick look")
	flag.StringVar(&b.profiles, "pprof", "", "save Flagrace's profiles in this `directory`; profiling adds to its CPU time")
	flag.Parse()
	chosen := choose(*only)
	switch {
	case runtime.GOOS != "linux":
		failf("the benchmark reads /proc, so it needs Linux")
	case flag.NArg() > 0 || b.window < time.Second || !(b.size > 0):
		failf("give only flags, with -duration at least 1s and -size above 0")
	}
	b.scratch = must(os.MkdirTemp("", "flagrace-bench-"))
	defer func() { _ = os.RemoveAll(b.scratch) }()
	b.build(ctx)
	check(b.report(ctx, chosen))
}

// report goes on past a scenario that cannot be measured, and returns every such
// error. A missed target is a figure, not an error.
func (b *bench) report(ctx context.Context, chosen []scenario) (failures error) {
	var table strings.Builder
	for _, s := range chosen {
		if ctx.Err() != nil {
			break
		}
		b.rows = nil
		if err := attempt(func() { s.run(b, ctx) }); err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", s.name, err))
		}
		b.stopServers()
		for _, r := range b.rows {
			table.WriteString(r.line(s.name))
		}
	}
	fmt.Printf("%d cores, %s, %v a measurement, size %g\n\n%s%s", runtime.NumCPU(), runtime.Version(), b.window, b.size, heading, &table)
	return failures
}

func scenarioNames() string {
	var names []string
	for _, s := range scenarios {
		names = append(names, s.name)
	}
	return strings.Join(names, ", ")
}

func choose(only string) (chosen []scenario) {
	if only == "" {
		return scenarios
	}
	for name := range strings.SplitSeq(only, ",") {
		i := slices.IndexFunc(scenarios, func(s scenario) bool { return s.name == name })
		if i < 0 {
			failf("there is no scenario %q: choose from %s", name, scenarioNames())
		}
		chosen = append(chosen, scenarios[i])
	}
	return chosen
}
