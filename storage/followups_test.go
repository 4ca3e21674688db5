package storage

import (
	"errors"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
)

type worker struct {
	leads, failing atomic.Bool
	done           chan FollowUp
}

func (w *worker) Leads() bool { return w.leads.Load() }

func (w *worker) FollowUp(f FollowUp) error {
	if w.failing.Load() {
		return errors.New("not now")
	}
	w.done <- f
	return nil
}

func TestFollowUpIsDoneAtOnceByWhoeverQueuesIt(t *testing.T) {
	s, w, ada := open(t, t.TempDir()), &worker{done: make(chan FollowUp, 9)}, uuid.New()
	s.Attach(Hooks{Worker: w})
	check(t, errors.Join(s.Erase(t.Context(), ada), s.Update(t.Context(), Update{Queue: []FollowUp{{CloseRoom, "BBBBBB"}}})))
	if len(w.done) != 2 || <-w.done != (FollowUp{AfterErase, ada.String()}) || must(s.FollowUps()) != nil {
		t.Errorf("%v still wait", must(s.FollowUps()))
	}
}

func TestFollowUpThatIsLeftWaitsForALeaderThatCanDoIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, w, ada := t.TempDir(), &worker{done: make(chan FollowUp, 9)}, uuid.New()
		s := must(Open(dir, quiet))
		check(t, errors.Join(s.Erase(t.Context(), ada), s.Close())) // as a command does while no server runs
		s = open(t, dir)
		s.Attach(Hooks{Worker: w})
		for _, step := range []struct {
			leads, failing bool
			waiting        int
		}{{false, false, 1}, {true, true, 1}, {true, false, 0}} {
			w.failing.Store(step.failing)
			w.leads.Store(step.leads)
			time.Sleep(5*followUpEvery + time.Millisecond)
			if got := must(s.FollowUps()); len(got) != step.waiting || len(w.done) != 1-step.waiting {
				t.Fatalf("with %+v, %v wait and %d were done", step, got, len(w.done))
			}
		}
	})
}

func TestErasureWhoseFollowUpFailsSaysSoAndStillErasesResults(t *testing.T) {
	s, w, ada := open(t, t.TempDir()), new(worker), uuid.New()
	w.failing.Store(true)
	s.Attach(Hooks{Worker: w})
	check(t, s.Save(t.Context(), solo(ada, "expert", 60)))
	if err := s.Erase(t.Context(), ada); err == nil || len(must(s.History(ada, "", 1)).Results) != 0 || len(must(s.FollowUps())) != 1 {
		t.Errorf("got %v, and %v wait", err, must(s.FollowUps()))
	}
}
