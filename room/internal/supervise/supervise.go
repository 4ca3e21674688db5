// Package supervise starts all of the server's background work, so that a panic costs only the piece of work that
// met it. It logs and counts each such fault, and keeps a list of them for the operator.
//
// Code that runs under a [Supervisor] must release its locks with defer, or a panic would leave them held.
package supervise

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"github.com/flagrace/flagrace/room/internal/clock"
)

// A Kind is a kind of work.
type Kind string

// The kinds. A room, an event or a job that fails is set aside. Work of the other kinds is dropped, or started again.
const (
	Room       Kind = "room"
	Event      Kind = "event"
	Job        Kind = "job"
	Bot        Kind = "bot"
	Connection Kind = "connection"
	Request    Kind = "request"
	Queue      Kind = "queue"
	// Service is a loop that the whole process relies on, such as the journal's writer.
	Service Kind = "service"
)

// Kinds lists them all.
var Kinds = []Kind{Room, Event, Job, Bot, Connection, Request, Queue, Service}

// Work names a piece of work. ID is a room's code, an event's id, the name of a job or a service, or empty.
type Work struct {
	Kind Kind   `json:"kind"`
	ID   string `json:"id,omitempty"`
}

// A Supervisor is safe for concurrent use.
type Supervisor struct {
	// Inject, if set, is called before each piece of work, so that a test can make it panic.
	Inject func(Work)

	log   *slog.Logger
	clock *clock.Clock

	mu     sync.Mutex
	faults map[Work]Fault
	counts map[Kind]int
}

// New returns a supervisor that has seen no fault.
func New(log *slog.Logger, clock *clock.Clock) *Supervisor {
	return &Supervisor{log: log, clock: clock, faults: map[Work]Fault{}, counts: map[Kind]int{}}
}

// Do does a piece of work on the caller's goroutine, and reports whether it came to its end without a panic.
func (s *Supervisor) Do(work Work, do func()) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			s.note(work, cause, "stack", string(debug.Stack()))
		}
	}()
	if s.Inject != nil {
		s.Inject(work)
	}
	do()
	return true
}

// Catch returns a function's panic as an error, for a caller that only wants to know whether there would be one.
func Catch(do func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	do()
	return nil
}

// Go is [Supervisor.Do] on a new goroutine.
func (s *Supervisor) Go(work Work, do func()) { go s.Do(work, do) }

// After is [Supervisor.Go] after a wait.
func (s *Supervisor) After(wait time.Duration, work Work, do func()) *time.Timer {
	return time.AfterFunc(wait, func() { s.Do(work, do) })
}

// A service that has failed is started again after shortestRest, and after twice as long each further time.
const shortestRest, longestRest = 100 * time.Millisecond, 10 * time.Second

// Keep runs a service's loop on the caller's goroutine, and starts it again after each panic, until it returns or ctx is done.
func (s *Supervisor) Keep(ctx context.Context, name string, loop func()) {
	for rest := shortestRest; !s.Do(Work{Service, name}, loop); rest = min(2*rest, longestRest) {
		select {
		case <-time.After(rest):
		case <-ctx.Done():
			return
		}
	}
}

// A Group is work that can be waited for.
type Group struct {
	supervisor *Supervisor
	running    sync.WaitGroup
	slots      chan struct{}
}

// Group returns one that runs at most so many pieces of work at once, or with 0 any number.
func (s *Supervisor) Group(atOnce int) *Group {
	g := &Group{supervisor: s}
	if atOnce > 0 {
		g.slots = make(chan struct{}, atOnce)
	}
	return g
}

// Go is [Supervisor.Go]. It blocks while the group is full.
func (g *Group) Go(work Work, do func()) {
	if g.slots != nil {
		g.slots <- struct{}{}
	}
	g.running.Go(func() {
		if g.supervisor.Do(work, do); g.slots != nil {
			<-g.slots
		}
	})
}

// Keep is [Supervisor.Keep] on a new goroutine.
func (g *Group) Keep(ctx context.Context, name string, loop func()) {
	g.running.Go(func() { g.supervisor.Keep(ctx, name, loop) })
}

// Wait returns once all of the group's work has ended.
func (g *Group) Wait() { g.running.Wait() }
