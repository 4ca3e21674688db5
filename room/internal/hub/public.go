package hub

import (
	"cmp"
	"maps"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/room"
)

// maxListings is how many rooms are shown, the fullest first.
const maxListings = 50

// Listings returns the rooms that anyone may find.
func (h *Hub) Listings() []protocol.Listing {
	h.mu.Lock()
	listings := slices.AppendSeq([]protocol.Listing{}, maps.Values(h.listings))
	h.mu.Unlock()
	return Fullest(listings)
}

// Fullest sorts listings, and returns as many as are shown.
func Fullest(listings []protocol.Listing) []protocol.Listing {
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

// quick seats a visitor with strangers who want the same game.
func (v *Visitor) quick(id *int64, name string) *protocol.Error {
	game, err := v.hub.Games.Find(name)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	r, result, refusal := v.match(id, game)
	if refusal != nil {
		return refusal
	}
	return v.settle(r, r.finish(v, result))
}

// match lets one visitor through at a time, or two who came together would each open a room.
func (v *Visitor) match(id *int64, game engine.Game) (*runner, outcome, *protocol.Error) {
	h := v.hub
	h.matching.Lock()
	defer h.matching.Unlock()
	if r := h.gathering[game.Name()]; r != nil {
		join := &protocol.Join{Code: r.code, Role: protocol.Player}
		if _, ok := r.gathering(); ok && r.refuses(Identity{Player: v.who.Player}, join) == nil {
			return r, v.enter(r, id, join, room.Setup{}), nil
		}
	}
	r, refusal := v.open(Plan{Spec: room.Quick, Settings: arrange.Quick(game)})
	if refusal != nil {
		return nil, outcome{}, refusal
	}
	h.gathering[game.Name()] = r
	return r, v.enter(r, id, &protocol.Create{}, room.Setup{}), nil
}

// Gathering reports whether a quick race here can take another stranger.
func (h *Hub) Gathering(game string) (ok bool) {
	h.matching.Lock()
	defer h.matching.Unlock()
	if r := h.gathering[game]; r != nil {
		_, ok = r.gathering()
	}
	return ok
}

func (r *runner) gathering() (game string, ok bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil {
		return "", false
	}
	return r.room.Gathering()
}
