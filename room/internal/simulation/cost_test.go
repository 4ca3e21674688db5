package simulation

import (
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

// These count what is read, written and sent. The benchmark has the times.

// begun returns an event that so many have entered, and that has been started.
func (w *world) begun(format protocol.EventFormat, entrants int) string {
	id := w.create(protocol.EventPlan{Format: format}, "boss")
	var entering sync.WaitGroup
	for range entrants {
		entering.Go(func() { must(0, w.enter(id, uuid.NewString())) })
	}
	entering.Wait()
	must(w.director.Do(w.ctx, id, "boss", protocol.EventAct{Kind: "start"}))
	return id
}

func TestOneResultIsAsManyDocumentsInALargeEventAsInASmallOne(t *testing.T) {
	for _, format := range []protocol.EventFormat{protocol.FormatSwiss, protocol.FormatOpen} {
		synctest.Test(t, func(t *testing.T) {
			w, costs := newWorld(t), []string{}
			for _, entrants := range []int{32, 512} {
				id := w.begun(format, entrants)
				e, _, _ := w.director.Read(id)
				time.Sleep(time.Second)
				synctest.Wait()
				code := e.Heats[0].Room
				order, _ := e.OrderFor(code)
				w.store.reads.Store(0)
				w.store.written.Store(0)
				must(0, w.director.RecordHeat(w.ctx, heatReport(id, order, code, w.clock.Millis())))
				costs = append(costs, fmt.Sprint(w.store.written.Load(), " written"))
				if reads := w.store.reads.Load(); reads > 10 {
					t.Errorf("a result of a %s of %d took %d reads", format, entrants, reads)
				}
			}
			if costs[0] != costs[1] {
				t.Errorf("%s: got %v", format, costs)
			}
		})
	}
}

func TestResultsThatArriveTogetherShareCommitsAndFollowersGetTheDifference(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, page := newWorld(t), &screen{}
		id := w.begun(protocol.FormatSwiss, 512)
		defer must(w.feed.Follow(page, "", protocol.Follow{Event: id}))()
		e, _, _ := w.director.Read(id)
		orders, whole := e.Orders(), page.bytes
		must(0, w.director.RecordHeat(w.ctx, heatReport(id, orders[e.Heats[0].Room], e.Heats[0].Room, 0)))
		time.Sleep(time.Second)
		if synctest.Wait(); page.event().Standings[0].Points != 1 || page.bytes-whole > whole/10 {
			t.Errorf("one result took %d bytes, and the whole %d", page.bytes-whole, whole)
		}
		w.store.commits.Store(0)
		var reporting sync.WaitGroup
		for code, order := range orders {
			reporting.Go(func() { must(0, w.director.RecordHeat(w.ctx, heatReport(id, order, code, 0))) })
		}
		reporting.Wait()
		time.Sleep(time.Second)
		if synctest.Wait(); w.store.commits.Load() > 128 || page.event().NextAt == 0 {
			t.Errorf("256 results took %d commits, and a second later the page has %+v", w.store.commits.Load(), page.event().EventHead)
		}
	})
}

func TestPausedEventsAreNotLookedAtAndStillCallTheirEntrants(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		readsInAMinute := func() int64 {
			time.Sleep(10*time.Second + time.Millisecond)
			w.store.reads.Store(0)
			time.Sleep(time.Minute)
			return w.store.reads.Load()
		}
		empty, id := readsInAMinute(), ""
		for range 20 {
			id = w.begun(protocol.FormatSwiss, 2)
			must(w.director.Do(w.ctx, id, "boss", protocol.EventAct{Kind: "pause"}))
			// The last release had such an event due at all times.
			must(0, w.store.Update(w.ctx, storage.Update{Written: []storage.Document{{Key: "due/" + document.Instant(0) + "/" + id, Value: []byte("true")}}}))
		}
		w.stop()
		w.start()
		reads := readsInAMinute()
		e, _, _ := w.director.Read(id)
		if calls := w.director.Calls(e.Entrants[0].Player); reads > empty+1 || len(w.keys("due/")) != 20 || len(calls) != 1 {
			t.Errorf("a minute took %d reads, and %d on an empty server; there are %d rows and the calls %v", reads, empty, len(w.keys("due/")), calls)
		}
	})
}

func TestWallClockThatWasSetBackIsFollowedOnceNothingIsTimed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		id := w.begun(protocol.FormatKnockout, 2)
		w.offset.Store(-int64(time.Hour))
		time.Sleep(65 * time.Second)
		if e, _, _ := w.director.Read(id); e.State != protocol.EventOver || w.clock.Ahead() < 59*time.Minute {
			t.Errorf("after the wait of a minute the event is %s, and the clock %v ahead", e.State, w.clock.Ahead())
		}
		if time.Sleep(5 * time.Minute); w.hub.Rooms() > 0 || w.clock.Ahead() != 0 {
			t.Errorf("with %d rooms, the clock is %v ahead", w.hub.Rooms(), w.clock.Ahead())
		}
	})
}
