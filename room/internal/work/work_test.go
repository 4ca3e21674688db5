package work

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// greed asks for jobs of 100 ms until it is refused, and returns how many it got.
func greed(t *testing.T, m *Meter, payer func(job int) Payer) (jobs int) {
	for ; m.Allows(payer(jobs)); jobs++ {
		m.Run(t.Context(), payer(jobs), func() { time.Sleep(100 * time.Millisecond) })
	}
	return jobs
}

func TestEachLimitStopsTheGreedyAndNobodyElse(t *testing.T) {
	for name, limit := range map[string]struct {
		payer     func(int) Payer
		jobs      int
		bystander Payer
	}{
		"player":  {func(int) Payer { return Payer{"ada", "school"} }, 11, Payer{"lin", "school"}},
		"address": {func(job int) Payer { return Payer{fmt.Sprint(job), "school"} }, 50, Payer{"lin", "home"}},
		"all":     {func(job int) Payer { return Payer{fmt.Sprint(job), fmt.Sprint(job % 5)} }, 210, Payer{"lin", "home"}},
	} {
		synctest.Test(t, func(t *testing.T) {
			m := NewMeter(Rates{Player: 50, Address: 200, All: 500})
			if got := greed(t, m, limit.payer); got < limit.jobs-1 || got > limit.jobs+5 || !m.Allows(limit.bystander) {
				t.Errorf("%s: %d jobs were done, want about %d; the bystander is allowed: %v", name, got, limit.jobs, m.Allows(limit.bystander))
			}
			if time.Sleep(2 * time.Minute); !m.Allows(limit.payer(0)) || len(m.players) != 1 {
				t.Errorf("%s: the debt is not forgotten", name)
			}
		})
	}
}

func TestPromisedWorkIsPaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m, began := NewMeter(Rates{Player: 50, Address: 100, All: 500}), time.Now()
		var jobs sync.WaitGroup
		for range maxWaiting {
			jobs.Go(func() {
				m.Run(t.Context(), Payer{Address: "school"}, func() { time.Sleep(10 * time.Second / maxWaiting) })
			})
		}
		if synctest.Wait(); m.Allows(Payer{Address: "school"}) {
			t.Error("the queue has no end")
		}
		if jobs.Wait(); time.Since(began).Round(10*time.Second) != 80*time.Second {
			t.Errorf("ten seconds of work at a tenth, less the savings, took %v", time.Since(began))
		}
	})
}
