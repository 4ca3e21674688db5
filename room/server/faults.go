package server

import (
	"slices"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// The kinds of work that are the server's own.
var (
	connectionWork = supervise.Work{Kind: supervise.Connection}
	requestWork    = supervise.Work{Kind: supervise.Request}
)

func serviceWork(name string) supervise.Work {
	return supervise.Work{Kind: supervise.Service, ID: name}
}

var errFailed = apiError{fiber.StatusInternalServerError, protocol.Errorf(protocol.Internal, "the server failed: its log says why")}

// supervised has a panic in a route cost that request alone.
func (s *server) supervised(c *fiber.Ctx) error {
	var err error = errFailed
	s.supervisor.Do(requestWork, func() { err = c.Next() })
	return err
}

// attachStore gives the store the server's clock, and has its long jobs and the games' figures supervised.
func (s *server) attachStore() {
	s.Store.Attach(storage.Hooks{Now: s.clock.Now, Rewritten: s.events.Rewritten, JobFailed: func(name string, err error) {
		if job := (supervise.Work{Kind: supervise.Job, ID: name}); err != nil {
			s.supervisor.Fail(job, err)
		} else {
			s.supervisor.Resolve(job)
		}
	}})
	s.Store.LimitReplays(s.Limits.ReplayBytes)
	// A result whose figures cannot be worked out is stored without them.
	s.Store.MeasureWith(func(result *protocol.Result) func([]protocol.TimedMove) (*protocol.Figures, string) {
		var measure func([]protocol.TimedMove) (*protocol.Figures, string)
		if s.supervisor.Do(serviceWork("figures"), func() { measure = race.Measure(s.Games, result) }); measure == nil {
			return nil
		}
		return func(moves []protocol.TimedMove) (figures *protocol.Figures, answers string) {
			s.supervisor.Do(serviceWork("figures"), func() { figures, answers = measure(moves) })
			return figures, answers
		}
	})
}

// retry takes a fault off this node's list, so that an event or a job that was set aside runs again. It reports whether there was one.
func (s *server) retry(work supervise.Work) bool {
	if work.Kind == supervise.Room && s.supervisor.IsSetAside(work) {
		return false // it is taken up at the next start, or else removed
	}
	listed := s.supervisor.Release(work)
	if work.Kind == supervise.Event {
		s.events.Retry(work.ID)
		for _, fault := range s.supervisor.Faults() {
			if fault.Kind == supervise.Job && fault.Cause == director.ErrSetAside.Message { // it has waited for an event
				s.supervisor.Release(fault.Work)
			}
		}
	}
	return listed
}

// setAside counts the rooms, events and jobs that are.
func (s *server) setAside() int {
	return len(slices.DeleteFunc(s.supervisor.Faults(), func(f supervise.Fault) bool { return !f.SetAside }))
}
