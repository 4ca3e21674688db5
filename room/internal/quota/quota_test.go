package quota

import (
	"crypto/sha256"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// atOnce returns how many of 300 calls that are made together report true.
func atOnce(call func(i int) bool) int {
	var calling sync.WaitGroup
	var passed atomic.Int64
	for i := range 300 {
		calling.Go(func() {
			if call(i) {
				passed.Add(1)
			}
		})
	}
	calling.Wait()
	return int(passed.Load())
}

func TestRequestsThatComeAtOnceCannotPassAnyLimitTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Limits{
			EventsPerDay: 50, RoomsPerMinute: 10, LookupsPerMinute: 10, WrongCodesPerMinute: 10, RequestsPerAddress: 5,
			Rooms: 50, RoomsPerAddress: 1, BotsPerAddress: 50, ConnectionsPerAddress: 50,
		}, false)
		spend := func(r Rate) func(int) bool { return func(int) bool { return l.Spend("home", r) == nil } }
		hold := func(h Holding, address func(int) string) func(int) bool {
			return func(i int) bool {
				_, refusal := l.Hold(address(i), h)
				return refusal == nil
			}
		}
		socket, _ := l.Connect("school")
		for name, call := range map[string]func(int) bool{
			"events": spend(NewEvents), "new rooms": spend(NewRooms), "lookups": spend(Lookups),
			"rooms in all": hold(Rooms, func(i int) string { return fmt.Sprint(i) }),
			"bots":         hold(Bots, func(int) string { return "home" }),
			"sockets": func(int) bool {
				_, refusal := l.Connect("home")
				return refusal == nil
			},
			"requests": func(int) bool {
				admitted, _ := socket.Admit(1)
				return admitted
			},
			"wrong codes": func(int) (tried bool) {
				l.Guess("home", func(exhausted bool) bool {
					time.Sleep(time.Microsecond)
					tried = !exhausted
					return true
				})
				return tried
			},
		} {
			if got := atOnce(call); got != 50 {
				t.Errorf("%s: %d passed a limit of 50", name, got)
			}
		}
	})
}

func TestClassThatJoinsAtOnceIsNotTakenForGuessing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Limits{WrongCodesPerMinute: 1}, false)
		refused := atOnce(func(int) (refused bool) {
			l.Guess("school", func(exhausted bool) bool {
				time.Sleep(10 * time.Millisecond)
				refused = exhausted
				return false
			})
			return refused
		})
		if refused > 0 {
			t.Errorf("%d were refused", refused)
		}
	})
}

func TestDailyLimitSaysSoAndWhenTheNextIs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(Limits{EventsPerDay: 2}, false)
		_, _ = l.Spend("home", NewEvents), l.Spend("home", NewEvents)
		l.Refund("home", NewEvents)
		refunded, refusal := l.Spend("home", NewEvents), l.Spend("home", NewEvents)
		if refunded != nil || refusal.RetryAfter != 12*60*60 || refusal.Reason != "too_many_events" || !strings.Contains(refusal.Message, "2 events a day") {
			t.Fatalf("got %v and %+v", refunded, refusal)
		}
		if time.Sleep(12 * time.Hour); l.Spend("home", NewEvents) != nil {
			t.Error("it was still refused after the wait that it named")
		}
		if time.Sleep(48 * time.Hour); l.Spend("other", Lookups) != nil || len(l.addresses) != 1 {
			t.Errorf("%d addresses are remembered", len(l.addresses))
		}
	})
}

// busyLimiter takes a job's sleep for work.
func busyLimiter(limits Limits) *Limiter {
	l, began := New(limits, false), time.Now()
	l.threadTime = func() time.Duration { return time.Since(began) }
	return l
}

func work(d time.Duration) func() { return func() { time.Sleep(d) } }

func TestEachLimitOnWorkStopsTheGreedyAndNobodyElse(t *testing.T) {
	payer := func(player, address any) Job { return Job{Player: fmt.Sprint(player), Address: fmt.Sprint(address)} }
	for name, limit := range map[string]struct {
		payer     func(int) Job
		jobs      int
		bystander Job
	}{
		"player":  {func(int) Job { return payer("ada", "school") }, 11, payer("lin", "school")},
		"address": {func(job int) Job { return payer(job, "school") }, 50, payer("lin", "home")},
		"all":     {func(job int) Job { return payer(job, job%4) }, 205, payer("lin", "home")},
	} {
		synctest.Test(t, func(t *testing.T) {
			l, jobs := busyLimiter(Limits{WorkPerPlayer: 50, WorkPerAddress: 200, WorkInAll: 500}), 0
			for ; l.Allows(limit.payer(jobs)) == nil; jobs++ {
				l.Run(t.Context(), limit.payer(jobs), work(100*time.Millisecond))
			}
			if jobs < limit.jobs-1 || jobs > limit.jobs+5 || l.Allows(limit.bystander) != nil {
				t.Errorf("%s: %d jobs were done, want about %d; the bystander gets %v", name, jobs, limit.jobs, l.Allows(limit.bystander))
			}
			if time.Sleep(2 * time.Minute); l.Allows(limit.payer(0)) != nil || len(l.players) != 0 {
				t.Errorf("%s: the debt is not forgotten", name)
			}
		})
	}
}

func TestPromisedWorkIsPaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, began, job := busyLimiter(Limits{WorkPerAddress: 100}), time.Now(), Job{Address: "school"}
		var jobs sync.WaitGroup
		for range maxWaiting {
			jobs.Go(func() { l.Run(t.Context(), job, work(10*time.Second/maxWaiting)) })
		}
		if synctest.Wait(); l.Allows(job) == nil {
			t.Error("the queue has no end")
		}
		if jobs.Wait(); time.Since(began).Round(10*time.Second) != time.Minute {
			t.Errorf("ten seconds of work at a tenth, less twice the savings, took %v", time.Since(began))
		}
	})
}

func TestThirtySlowReplaysFromOneAddressAreAllAnsweredWithinSeconds(t *testing.T) {
	for _, pieces := range []int{1, 50} {
		synctest.Test(t, func(t *testing.T) {
			l, began, job := busyLimiter(Limits{}), time.Now(), Job{Lane: Solving, Address: "home"}
			var asking sync.WaitGroup
			var served atomic.Int64
			for range 30 {
				asking.Go(func() {
					piece := work(500 * time.Millisecond / time.Duration(pieces))
					if refusal := l.Try(t.Context(), job, piece); refusal != nil {
						if refusal.Code != protocol.RateLimited || refusal.RetryAfter == 0 || time.Since(began) > patience {
							t.Errorf("after %v, got %+v", time.Since(began), refusal)
						}
						return
					}
					for range pieces - 1 {
						l.Run(t.Context(), job, piece)
					}
					served.Add(1)
				})
			}
			if asking.Wait(); served.Load() < 5 || time.Since(began) > 2*patience {
				t.Errorf("in %d pieces, %d were served and the last was answered after %v", pieces, served.Load(), time.Since(began))
			}
		})
	}
}

func TestHeavyJobsAreBoundedInAllAndLightOnesDoNotWaitForThem(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := busyLimiter(Limits{})
		var asking sync.WaitGroup
		var running atomic.Int64
		for i := range 30 {
			asking.Go(func() {
				_ = l.Try(t.Context(), Job{Lane: Solving, Address: fmt.Sprint(i), Large: true}, func() {
					defer running.Add(-1)
					if running.Add(1) > mostHeavy {
						t.Error("too many run at once")
					}
					time.Sleep(500 * time.Millisecond)
				})
			})
		}
		time.Sleep(time.Second)
		asked := time.Now()
		if refusal := l.Try(t.Context(), Job{Lane: Solving, Address: "other"}, func() {}); refusal != nil || time.Since(asked) > 0 {
			t.Errorf("a light job got %v after %v", refusal, time.Since(asked))
		}
		asking.Wait()
	})
}

func TestBeingKeptWaitingIsNotChargedAsWork(t *testing.T) {
	l, job := New(Limits{WorkPerAddress: 1}, false), Job{Lane: Reading, Address: "home"} // whose savings are 20 ms
	if l.Run(t.Context(), job, work(50*time.Millisecond)); l.Allows(job) != nil {
		t.Error("a job that only waited has used the savings up")
	}
	l.Run(t.Context(), job, func() {
		for began := threadTime(); threadTime()-began < 50*time.Millisecond; {
			sha256.Sum256(nil)
		}
	})
	if l.Allows(job) == nil {
		t.Error("a job that worked has not")
	}
}

func TestReservingTakesAPlaceInTheSameStep(t *testing.T) {
	l, job := New(Limits{}.OrDefaults(), false), Job{Lane: Reading, Address: "school"}
	var release func()
	for range maxWaiting {
		release, _ = l.Reserve(job)
	}
	if _, refusal := l.Reserve(job); refusal == nil {
		t.Error("one too many has a place")
	}
	release()
	if _, refusal := l.Reserve(job); refusal != nil {
		t.Errorf("a place that was given back is refused: %v", refusal)
	}
}
