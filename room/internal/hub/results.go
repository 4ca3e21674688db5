package hub

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// saveTimeout is how long players wait for a stuck disk before they are told
// that their result was not saved.
const saveTimeout = 10 * time.Second

// save sends a result to disk with the page that says that its round is over,
// and then has the room announce it. It needs the lock.
func (r *runner) save(result *protocol.Result) {
	result.Result, result.Saved = r.room.NameResult(resultID(r.code, result)), true
	r.result = result
	w, h := r.soon(), r.hub
	h.tasks.Go(func() {
		err := h.wait(w, saveTimeout)
		r.mu.Lock()
		if r.result == result {
			r.result = nil // what is said to be unsaved should not turn up later
		}
		running := r.room != nil
		r.mu.Unlock()
		if running { // or else whoever restores the room saves it again
			h.noteResult(result, err)
			r.run(nil, room.Saved{Round: result.Round, Result: result.Result, OK: err == nil})
		}
	})
}

// resultID is a version 7 UUID, which sorts by time. It is the same each time
// that a round is saved, so a restart cannot store one twice.
func resultID(code string, result *protocol.Result) string {
	sum := sha256.Sum256(fmt.Append(nil, code, " ", result.Round, " ", result.Seed, " ", result.Standings[0].Player))
	id := uuid.UUID(sum[:16])
	binary.BigEndian.PutUint64(id[:], uint64(result.EndedAt)<<16|0x7000|uint64(result.Round&0xfff))
	id[8] = id[8]&0x3f | 0x80
	return id.String()
}

type health struct {
	saved, unsaved atomic.Int64
	failing        atomic.Bool
}

// Health is how writing has gone since the hub was made.
type Health struct {
	Saved, Unsaved int64
	// Failing says that the latest pages, or their results, could not be written.
	Failing bool
}

// Health never waits for the disk.
func (h *Hub) Health() Health {
	return Health{h.health.saved.Load(), h.health.unsaved.Load(), h.health.failing.Load()}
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
	switch failing := err != nil; {
	case h.shared(), h.health.failing.Swap(failing) == failing:
	case failing:
		h.Log.Error("the journal cannot be written: play goes on, but would not outlast a restart", "error", err)
	default:
		h.Log.Info("the journal is being written again")
	}
}
