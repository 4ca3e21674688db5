package storage

import "time"

// Hooks tie a store to the server that uses it. Any may be nil. But for the worker, they may be called on the store's own goroutines, and must not wait for a write.
type Hooks struct {
	// Now is the clock by which a daily puzzle's day is over.
	Now func() time.Time
	// Rewritten is given the documents of each [Store.Update] once they are on disk, in order, whichever node made it.
	// It is given nil when [Store.Load] has replaced them all.
	Rewritten func([]Document)
	// JobFailed is told of a long job that damage has stopped, and with a nil error that it has since been done.
	JobFailed func(job string, err error)
	Worker    Worker
	// Measure works out each run's figures and answers as it is saved, and in the background for those that were
	// stored without. Answers say what the run shows that its player knows; only the game can read them.
	Measure measure
	// MaxReplayBytes, unless it is 0, has a result saved without its move logs if those would take more.
	MaxReplayBytes int
}

// A Worker does follow-ups.
type Worker interface {
	// FollowUp does one, and tells the operator if it fails.
	FollowUp(FollowUp) error
	// Leads reports whether it is for this node to do those that have been left waiting.
	Leads() bool
}

// Attach replaces the store's hooks.
func (s *Store) Attach(hooks Hooks) {
	if hooks.Now == nil {
		hooks.Now = time.Now
	}
	if hooks.Rewritten == nil {
		hooks.Rewritten = func([]Document) {}
	}
	if hooks.JobFailed == nil {
		hooks.JobFailed = func(job string, err error) {
			if err != nil {
				s.log.Error("upkeep of the data file has failed, and will be tried again", "job", job, "error", err)
			}
		}
	}
	s.hooks.Store(&hooks)
	s.wake()
}

// Now is the time by the clock of the server that uses the store, or by the machine's if none does.
func (s *Store) Now() time.Time { return s.hooks.Load().Now() }
