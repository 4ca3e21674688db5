package hub

import (
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/room"
)

// Erase takes a player out of every room that runs here. It returns once those
// rooms are in the journal, and so after any result that they were saving.
func (h *Hub) Erase(player string) {
	// A second call finds nothing to do, and must not return before the first.
	h.erasing.Lock()
	defer h.erasing.Unlock()
	for _, code := range h.asideCodes() { // there is no telling whom they hold
		h.discard(code, 0)
	}
	var writes []*write
	for _, r := range h.runners() {
		if w := r.erasePlayer(player); w != nil {
			writes = append(writes, w)
		}
	}
	for _, w := range writes {
		_ = h.wait(w, syncPatience) // a page that fails is written again
	}
}

// erasePlayer returns nil if the room has nothing of the player's.
func (r *runner) erasePlayer(player string) (w *write) {
	var result outcome
	gone := r.look(func() {
		if r.room.Remembers(player) {
			result, w = r.carryOut(nil, room.Erase{Player: player, Alias: uuid.NewString()}), r.soon()
		}
	})
	if gone == errSetAside {
		r.hub.discard(r.code, 0)
	}
	if w == nil {
		return nil
	}
	r.recording.Lock() // a scoresheet that is on its way still names them
	defer r.recording.Unlock()
	r.finish(nil, result)
	return w
}
