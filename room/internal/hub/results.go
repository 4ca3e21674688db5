package hub

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

const (
	// saveTimeout is how long players wait for a stuck disk before they are told
	// that their result was not saved.
	saveTimeout = 10 * time.Second
	// A result that the disk refuses is tried every retryEvery, until the disk has been failing for retryFor.
	retryEvery = 250 * time.Millisecond
	retryFor   = 5 * time.Second
)

// save sends a result to disk with the page that says that its round is over,
// and then has the room announce it. It needs the lock.
func (r *runner) save(result *protocol.Result) {
	result.Result, result.Saved = r.room.NameResult(resultID(r.formerCode, result)), true
	if result.Group != "" && result.Period == "" {
		result.Period = r.hub.Organiser.Month(result.Group, result.EndedAt)
	}
	held := result.Solo && r.hub.Moderator.Holds(result)
	if held {
		room.Hold(result)
	}
	if r.result = result; r.savingSince.IsZero() {
		r.savingSince = time.Now()
	}
	w, h, since := r.soon(), r.hub, r.savingSince
	r.inBackground(func() {
		err := h.wait(w, saveTimeout)
		// A write that was given up on may be in a commit that is yet to end.
		unsure := errors.Is(err, errStuck) || errors.Is(err, context.DeadlineExceeded)
		again := err != nil && !unsure && !h.Store.Shared() && max(time.Since(since), h.health.failingFor()) < retryFor
		r.mu.Lock()
		if r.result == result {
			r.result = nil
		}
		if !again {
			r.savingSince = time.Time{}
		}
		running := r.room != nil
		r.mu.Unlock()
		switch {
		case !running: // whoever restores the room saves it again
		case again:
			time.Sleep(retryEvery)
			r.run(nil, room.SaveAgain{})
		default:
			h.noteResult(result, err)
			r.run(nil, room.Saved{Round: result.Round, Result: result.Result, OK: err == nil, Held: held})
			if unsure {
				h.withdraw(result, w)
			}
		}
	})
}

// withdraw makes sure that a result that was announced as unsaved does not turn up once the disk answers.
func (h *Hub) withdraw(result *protocol.Result, w *write) {
	select {
	case <-w.done: // so that the removal is behind it in the store's queue
	case <-h.life.Done():
		return
	}
	if err := h.Store.RemoveResult(h.life, uuid.MustParse(result.Result)); err != nil && !errors.Is(err, storage.ErrNotFound) && h.life.Err() == nil {
		h.Log.Error("a result that was announced as unsaved may be stored", "result", result.Result, "error", err)
	}
}

// resultID is a version 7 UUID, which sorts by time. It is the same each time
// that a round is saved, so a restart cannot store one twice. Format 2 made it from the
// room's code too, which someone with a watch code could work out again by trying them all.
func resultID(code string, result *protocol.Result) string {
	sum := sha256.Sum256(fmt.Append(nil, code, " ", result.Round, " ", result.Seed, " ", result.Standings[0].Player))
	id := uuid.UUID(sum[:16])
	binary.BigEndian.PutUint64(id[:], uint64(result.EndedAt)<<16|0x7000|uint64(result.Round&0xfff))
	id[8] = id[8]&0x3f | 0x80
	return id.String()
}

type health struct {
	saved, unsaved atomic.Int64
	// failingSince is nil while the journal is being written.
	failingSince atomic.Pointer[time.Time]
}

func (h *health) failingFor() time.Duration {
	if since := h.failingSince.Load(); since != nil {
		return time.Since(*since)
	}
	return 0
}

// Health is how writing has gone since the hub was made.
type Health struct {
	Saved, Unsaved int64
	// Failing says that the latest pages, or their results, could not be written.
	Failing bool
}

// Health never waits for the disk.
func (h *Hub) Health() Health {
	return Health{h.health.saved.Load(), h.health.unsaved.Load(), h.health.failingSince.Load() != nil}
}

func (h *Hub) noteResult(result *protocol.Result, err error) {
	if err == nil {
		h.health.saved.Add(1)
		return
	}
	h.health.unsaved.Add(1)
	h.Log.Error("a result was not saved", "result", result.Result, "error", err)
}

func (h *Hub) noteJournal(err error) {
	switch {
	case h.Store.Shared():
	case err != nil && h.health.failingSince.CompareAndSwap(nil, new(time.Now())):
		h.Log.Error("the journal cannot be written: play goes on, but would not outlast a restart", "error", err)
	case err == nil && h.health.failingSince.Swap(nil) != nil:
		h.Log.Info("the journal is being written again")
	}
}
