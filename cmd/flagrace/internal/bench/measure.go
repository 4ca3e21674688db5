package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// warmUp lets heaps grow and Node.js compile its hot code before anything counts.
const warmUp = 5 * time.Second

// Every socket has a loopback address to itself, as it would on the internet, so
// that the server's limits stay on.
var (
	playersFrom    = netip.MustParsePrefix("127.1.0.0/16")
	bystandersFrom = netip.MustParsePrefix("127.2.0.0/16")
)

// A trial is one load on a freshly started server.
type trial struct {
	// name is for the log and the profile.
	name string
	// plan gets its addresses, sources and target from the server. With no rate nobody moves.
	plan load.Plan
	// crowd more spectators watch the first room, on the last node.
	crowd int
	// moving has them go to and fro between that room and the last.
	moving bool
	// abused adds the abusers.
	abused bool
	// relayed puts all but each room's host on the second node.
	relayed bool
	// data is the first node's directory, or "" for a fresh one. A job may be done with it.
	data string
	job  *job
}

// A sample is what a trial's window showed.
type sample struct {
	trial
	load.Measurements
	// used has each process's CPU time and writes in the window, and its memory at the end.
	used []usage
	// idleBytes is the first process's resident memory before any client came.
	idleBytes  float64
	bystanders tidings
	// unsaved counts results, in a trial with a job.
	unsaved float64
}

// measure runs a trial on a server, which it starts and stops.
func (b *bench) measure(ctx context.Context, s server, t trial) (measured sample) {
	defer b.stopServers()
	name := t.name + " on " + s.name
	step(name, func() { measured = b.offer(ctx, s, t) })
	log.Printf("%s: %s", name, measured.summary())
	return measured
}

// offer starts a server, and puts a trial's load on it.
func (b *bench) offer(ctx context.Context, s server, t trial) sample {
	processes := s.start(b, ctx, t.data)
	idle := processes[0].usage()
	t.plan.Target, t.plan.Sources, t.plan.Addresses = s.target, playersFrom, []string{processes[0].address}
	for t.relayed && len(t.plan.Addresses) < t.plan.Racers+t.plan.Spectators {
		t.plan.Addresses = append(t.plan.Addresses, processes[1].address)
	}
	clients := must(load.Open(ctx, t.plan))
	defer clients.Close()
	var others *bystanders
	if t.crowd > 0 || t.abused || t.job != nil {
		address := processes[min(1, len(processes)-1)].address
		o := orders{Server: s.name, Address: address, Code: clients.Code(), Crowd: t.crowd, Job: t.job}
		if t.moving {
			o.Other = clients.LastCode()
		}
		others = startBystanders(ctx, o)
		defer others.stop()
		others.ask() // they answer once they are all there
	}
	if t.plan.Rate > 0 {
		clients.Race()
	}
	t.name += "-on-" + s.name // or one server's profile would replace another's
	measured := b.observe(ctx, t, processes, clients, others)
	measured.idleBytes = idle.resident
	if t.job != nil {
		measured.unsaved = processes[0].metric(ctx, "flagrace_results_unsaved_total")
	}
	return measured
}

// observe reads every count at both ends of the window. In between it takes each node's CPU profile, or its heap where nobody moves.
func (b *bench) observe(ctx context.Context, t trial, processes []*process, clients *load.Load, others *bystanders) sample {
	read := func(after time.Duration) (s sample) {
		sleep(ctx, after)
		for _, p := range processes {
			s.used = append(s.used, p.usage())
		}
		s.trial, s.Measurements = t, clients.Report()
		if others != nil {
			s.bystanders = others.ask()
		}
		return s
	}
	runtime.GC() // or the last trial's garbage would delay this one's clients
	before := read(warmUp)
	var profiling errgroup.Group
	for i, p := range processes {
		name := t.name
		if i > 0 {
			name += "-relaying"
		}
		profiling.Go(func() error { return b.saveProfile(ctx, p, name, t.plan.Rate == 0) })
	}
	s := read(b.window)
	check(profiling.Wait())
	check(s.failure())
	for i, u := range before.used {
		s.used[i].cpu -= u.cpu
		s.used[i].writes -= u.writes
	}
	return s
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
		check(ctx.Err())
	}
}

// profileMeanwhile starts on a CPU profile of the next window, if profiles are wanted, and returns a function that waits for it.
func (b *bench) profileMeanwhile(ctx context.Context, p *process, name string) (wait func()) {
	var saving sync.WaitGroup
	saving.Go(func() {
		if err := b.saveProfile(ctx, p, name, false); err != nil {
			log.Printf("%s has no profile: %v", name, err)
		}
	})
	return saving.Wait
}

func (b *bench) saveProfile(ctx context.Context, p *process, name string, heap bool) error {
	if p.profiles == "" {
		return nil
	}
	route := fmt.Sprint("profile?seconds=", int(b.window.Seconds()))
	if heap {
		route = "heap?gc=1"
	}
	if err := os.MkdirAll(b.profiles, 0o750); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(b.profiles, name+".pprof"))
	if err != nil {
		return err
	}
	return errors.Join(fetch(ctx, p.profiles, "/debug/pprof/"+route, file), file.Close())
}
