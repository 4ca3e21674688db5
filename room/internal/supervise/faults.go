package supervise

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
)

// A Fault is a piece of work that has failed since the process started. The list is in memory alone, so the next start,
// which may be that of a release with the bug mended, tries everything again.
type Fault struct {
	Work
	// Cause and At are those of the latest failure, and Count says how many there have been.
	Cause string `json:"cause"`
	At    int64  `json:"at"`
	Count int    `json:"count"`
	// SetAside says that the work is not being run.
	SetAside bool `json:"setAside"`
}

// mostListed is the length at which the list keeps only what is set aside.
const mostListed = 1000

// Fail notes a fault that is an error and not a panic, such as a stored record that cannot be read.
func (s *Supervisor) Fail(work Work, cause error) { s.note(work, cause) }

func (s *Supervisor) note(work Work, cause any, details ...any) {
	setAside := work.Kind == Room || work.Kind == Event || work.Kind == Job
	message := "work has failed, and the server goes on"
	if setAside {
		message = "work has failed, and is set aside: see the admin page"
	}
	s.log.Error(message, append([]any{"kind", work.Kind, "id", work.ID, "cause", cause}, details...)...)
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.faults) >= mostListed {
		maps.DeleteFunc(s.faults, func(_ Work, old Fault) bool { return !old.SetAside })
	}
	s.counts[work.Kind]++
	s.faults[work] = Fault{work, fmt.Sprintf("%.300s", fmt.Sprint(cause)), s.clock.Millis(), s.faults[work].Count + 1, setAside}
}

// IsSetAside reports whether a room, an event or a job has failed and has not been released since.
func (s *Supervisor) IsSetAside(work Work) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.faults[work].SetAside
}

// Resolve notes that a piece of work is no longer set aside. Its fault stays on the list.
func (s *Supervisor) Resolve(work Work) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if fault, listed := s.faults[work]; listed {
		fault.SetAside = false
		s.faults[work] = fault
	}
}

// Release takes a piece of work off the list, because it has been removed or is to be tried again. It reports whether it was there.
func (s *Supervisor) Release(work Work) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, listed := s.faults[work]
	delete(s.faults, work)
	return listed
}

// Faults returns the list, the latest first.
func (s *Supervisor) Faults() []Fault {
	s.mu.Lock()
	all := slices.AppendSeq([]Fault{}, maps.Values(s.faults))
	s.mu.Unlock()
	slices.SortFunc(all, func(a, b Fault) int { return cmp.Or(cmp.Compare(b.At, a.At), cmp.Compare(a.ID, b.ID)) })
	return all
}

// Count returns how often work of a kind has failed, whether or not it is still on the list.
func (s *Supervisor) Count(kind Kind) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.counts[kind]
}
