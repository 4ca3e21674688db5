package hub

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/room/internal/clock"
)

const (
	lookEvery = 250 * time.Millisecond
	// shortestStall is the gap between two looks at the clock, in milliseconds, from which the process is taken to have stood still.
	shortestStall = int64(clock.Gap / time.Millisecond)
)

// A stallWatch notices when the whole process has stood still: stopped by a signal,
// suspended with its machine, or starved. A wall clock that is set far forward looks the same.
type stallWatch struct {
	mu              sync.Mutex
	seenAt, stalled atomic.Int64
}

func (h *Hub) watchForStalls() {
	h.stalls.seenAt.Store(h.Clock.Millis())
	h.tasks.Keep(h.life, "stalls", func() {
		tick := time.NewTicker(lookEvery)
		defer tick.Stop()
		for {
			select {
			case <-tick.C:
				h.stalls.look(h.Clock.Millis())
			case <-h.life.Done():
				return
			}
		}
	})
}

func (w *stallWatch) look(now int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if gap := now - w.seenAt.Load(); gap >= shortestStall {
		w.stalled.Add(gap)
	}
	w.seenAt.Store(now)
}

// total returns the milliseconds of all stalls so far. After one, a room's timer
// may well run before the watch's own, so it looks for itself.
func (w *stallWatch) total(now int64) int64 {
	if now-w.seenAt.Load() >= shortestStall {
		w.look(now)
	}
	return w.stalled.Load()
}

// noteStalls tells the room of those since its last command. It needs the lock.
func (r *runner) noteStalls(now int64) {
	if total := r.hub.stalls.total(now); total > r.stalled {
		r.room.Stalled(now, total-r.stalled)
		r.stalled = total
	}
}
