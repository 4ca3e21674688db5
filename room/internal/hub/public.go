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

// A vacancy is a quick race that can take another stranger. The zero one is none.
type vacancy struct {
	game   string
	people int
}

// publish needs the runner's lock. It takes the hub's only when something has changed.
func (r *runner) publish() {
	listing, listed := r.room.Listing()
	var open vacancy
	if game, ok := r.room.Gathering(); ok {
		open = vacancy{game, r.room.People()}
	}
	if listing == r.listing && open == r.vacancy {
		return
	}
	r.listing, r.vacancy = listing, open
	r.hub.mu.Lock()
	defer r.hub.mu.Unlock()
	if delete(r.hub.listings, r.code); listed {
		r.hub.listings[r.code] = listing
	}
	if delete(r.hub.gathering, r); open.game != "" {
		r.hub.gathering[r] = open
	}
}

// quick seats a visitor with strangers who want the same game, or else in a room in which to wait for a duel.
func (v *Visitor) quick(id *int64, quick *protocol.Quick) *protocol.Error {
	game, err := v.hub.Games.Find(quick.Game)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	if quick.Rated {
		return v.waitForDuel(id, game)
	}
	r, result, refusal := v.match(id, game)
	if refusal != nil {
		return refusal
	}
	return v.settle(r, r.finish(v, result))
}

// waitForDuel keeps a visitor in the room in which they wait already, if they do.
func (v *Visitor) waitForDuel(id *int64, game engine.Game) *protocol.Error {
	if r := v.in; r != nil && r.queue() == game.Name() {
		return v.settle(r, r.finish(v, v.enter(r, id, &protocol.Join{Role: protocol.Player}, room.Setup{})))
	}
	r, refusal := v.open(Plan{Spec: room.Waiting(game.Name()), Settings: arrange.Quick(game)})
	if refusal != nil {
		return refusal
	}
	return v.settle(r, r.finish(v, v.enter(r, id, &protocol.Create{}, room.Setup{})))
}

func (r *runner) queue() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room == nil {
		return ""
	}
	return r.room.Queue()
}

// match lets one visitor through at a time, or two who came together would each open a room.
func (v *Visitor) match(id *int64, game engine.Game) (*runner, outcome, *protocol.Error) {
	h := v.hub
	h.matching.Lock()
	defer h.matching.Unlock()
	for _, r := range v.quickRooms(room.MeetingFor(game.Name(), v.who.Bot)) {
		join := &protocol.Join{Code: r.code, Role: protocol.Player}
		if r.refuses(Identity{Player: v.who.Player}, join) == nil {
			return r, v.enter(r, id, join, room.Setup{}), nil
		}
	}
	r, refusal := v.open(Plan{Spec: room.Quick, Settings: arrange.Quick(game)})
	if refusal != nil {
		return nil, outcome{}, refusal
	}
	return r, v.enter(r, id, &protocol.Create{}, room.Setup{}), nil
}

// quickRooms lists those that can take the visitor, with the most other people first.
func (v *Visitor) quickRooms(game string) []*runner {
	h := v.hub
	h.mu.Lock()
	defer h.mu.Unlock()
	others := func(r *runner) int {
		if r == v.in {
			return h.gathering[r].people - 1
		}
		return h.gathering[r].people
	}
	rooms := slices.DeleteFunc(slices.Collect(maps.Keys(h.gathering)), func(r *runner) bool { return h.gathering[r].game != game })
	slices.SortFunc(rooms, func(a, b *runner) int { return cmp.Or(others(b)-others(a), cmp.Compare(a.code, b.code)) })
	return rooms
}

// Gathering reports whether a quick race here can take another stranger.
func (h *Hub) Gathering(game string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, open := range h.gathering {
		if open.game == game {
			return true
		}
	}
	return false
}
