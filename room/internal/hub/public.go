package hub

import (
	"cmp"
	"maps"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// maxListings is how many rooms are shown, the fullest first.
const maxListings = 50

// Listings returns the rooms that anyone may find.
func (h *Hub) Listings() []protocol.Listing {
	h.mu.Lock()
	listings := slices.AppendSeq([]protocol.Listing{}, maps.Values(h.listings))
	h.mu.Unlock()
	slices.SortFunc(listings, func(a, b protocol.Listing) int {
		return cmp.Or(b.Players+b.Spectators-a.Players-a.Spectators, cmp.Compare(a.Code, b.Code))
	})
	return listings[:min(len(listings), maxListings)]
}

// publish needs the runner's lock. It takes the hub's only when the listing has changed.
func (r *runner) publish() {
	listing, listed := r.room.Listing()
	if listing == r.listing {
		return
	}
	r.listing = listing
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if delete(r.hub.listings, r.code); listed {
		r.hub.listings[r.code] = listing
	}
}

// quick seats a visitor with strangers who want the same game. One at a time
// goes through, or two who came together would each open a room.
func (v *Visitor) quick(id *int64, name string) *protocol.Error {
	h := v.hub
	game, err := h.games.Find(name)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	h.matching.Lock()
	defer h.matching.Unlock()
	if r := h.gathering[name]; r != nil && r.gathering() && v.enter(id, &protocol.Join{Code: r.code, Role: protocol.Player}, room.Setup{}) == nil {
		return nil
	}
	const timeLimitMs = 5 * 60_000
	refusal := v.enter(id, &protocol.Create{Settings: protocol.Settings{
		Game: name, Puzzle: game.Quick(), Watch: protocol.WatchDelayed, OnMine: protocol.OnMinePenalty, TimeLimitMs: new(int64(timeLimitMs)),
	}}, room.Setup{Quick: true})
	if refusal == nil {
		h.gathering[name] = v.in
	}
	return refusal
}

func (r *runner) gathering() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.room != nil && r.room.Gathering()
}
