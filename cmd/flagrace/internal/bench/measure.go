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
	idleBytes  int64
	bystanders tidings
	// unsaved counts results, in a trial with a job.
	unsaved float64
}

// measureAll runs the same trial on each server in turn.
func (b *bench) measureAll(ctx context.Context, t trial, servers ...server) ([]sample, error) {
	var samples []sample
	for _, s := range servers {
		measured, err := b.measure(ctx, s, t)
		if err != nil {
			return nil, err
		}
		samples = append(samples, measured)
	}
	return samples, nil
}

func (b *bench) measure(ctx context.Context, s server, t trial) (measured sample, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%s on %s: %w", t.name, s.name, err)
		}
	}()
	processes, err := s.start(b, ctx, t.data)
	for _, p := range processes {
		defer p.stop()
	}
	if err != nil {
		return measured, err
	}
	idle, err := processes[0].usage()
	if err != nil {
		return measured, err
	}
	t.plan.Target, t.plan.Sources, t.plan.Addresses = s.target, playersFrom, []string{processes[0].address}
	for t.relayed && len(t.plan.Addresses) < t.plan.Racers+t.plan.Spectators {
		t.plan.Addresses = append(t.plan.Addresses, processes[1].address)
	}
	clients, err := load.Open(ctx, t.plan)
	if err != nil {
		return measured, err
	}
	defer clients.Close()
	var others *bystanders
	if t.crowd > 0 || t.abused || t.job != nil {
		address := processes[min(1, len(processes)-1)].address
		if others, err = startBystanders(ctx, orders{s.name, address, clients.Code(), t.crowd, t.job}); err != nil {
			return measured, err
		}
		defer others.stop()
	}
	if t.plan.Rate > 0 {
		clients.Race()
	}
	named := t
	named.name += "-on-" + s.name // or one server's profile would replace another's
	if measured, err = b.observe(ctx, named, processes, clients, others); err == nil {
		measured.idleBytes = idle.resident
		log.Printf("%s on %s: %s", t.name, s.name, measured.summary())
	}
	if err == nil && t.job != nil {
		measured.unsaved, err = processes[0].metric(ctx, "flagrace_results_unsaved_total")
	}
	return measured, err
}

// observe reads every count at both ends of the window.
func (b *bench) observe(ctx context.Context, t trial, processes []*process, clients *load.Load, others *bystanders) (sample, error) {
	read := func(after time.Duration) (s sample, err error) {
		if err := sleep(ctx, after); err != nil {
			return s, err
		}
		for _, p := range processes {
			u, err := p.usage()
			if err != nil {
				return s, err
			}
			s.used = append(s.used, u)
		}
		s.trial, s.Measurements = t, clients.Report()
		if others != nil {
			s.bystanders, err = others.ask()
		}
		return s, err
	}
	runtime.GC() // or the last trial's garbage would delay this one's clients
	before, err := read(warmUp)
	if err != nil {
		return before, err
	}
	profiled := make(chan error, 1)
	go func() { profiled <- b.saveProfiles(ctx, t, processes) }()
	s, err := read(b.window)
	if err = errors.Join(err, <-profiled); err != nil {
		return s, err
	}
	for i, u := range before.used {
		s.used[i].cpu -= u.cpu
		s.used[i].writes -= u.writes
	}
	return s, s.failure()
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// saveProfiles takes each node's CPU profile over the window, or its heap where nobody moves.
func (b *bench) saveProfiles(ctx context.Context, t trial, processes []*process) error {
	saved := make(chan error, len(processes))
	for i, p := range processes {
		name := t.name
		if i > 0 {
			name += "-relaying"
		}
		go func() { saved <- b.saveProfile(ctx, p, name, t.plan.Rate == 0) }()
	}
	var err error
	for range processes {
		err = errors.Join(err, <-saved)
	}
	return err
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
	return errors.Join(fetch(ctx, p.profiles+"/debug/pprof/"+route, file), file.Close())
}
