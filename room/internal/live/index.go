// Package live is what there is to watch: the rooms that are shown, and for when there are none, highlights and a race of bots.
package live

import (
	"cmp"
	"container/list"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// MostGames is how many a list has.
const MostGames = 24

// An Index keeps one process's rooms in such a way that a list costs the same however many there are. The zero value is ready, and safe for concurrent use.
type Index struct {
	mu      sync.Mutex
	playing int
	rooms   map[string]*entry
	// shelves has the entries under each key by their interest, and those of one interest in the order in which they reached it.
	shelves map[string]*[room.MostInterest + 1]list.List
}

type entry struct {
	room.Showing
	people int
	keys   []string
	places []*list.Element
}

const publicKey = ""

// keysOf can mix ids of groups, events and players, since no two of them are alike.
func keysOf(s room.Showing) []string {
	keys := slices.Concat(s.Groups, s.Players)
	if s.Event != "" {
		keys = append(keys, s.Event)
	}
	if s.Public {
		keys = append(keys, publicKey)
	}
	return keys
}

// Put notes how many people play in a room, and how it is shown if it is.
func (x *Index) Put(code string, people int, s room.Showing, shown bool) {
	var keys []string
	if shown {
		keys = keysOf(s)
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.rooms == nil {
		x.rooms, x.shelves = map[string]*entry{}, map[string]*[room.MostInterest + 1]list.List{}
	}
	e := cmp.Or(x.rooms[code], &entry{})
	moves := e.Interest != s.Interest || !slices.Equal(e.keys, keys)
	if moves {
		x.unshelve(e)
	}
	x.playing += people - e.people
	if e.Showing, e.people, e.keys = s, people, keys; moves {
		x.shelve(e)
	}
	if x.rooms[code] = e; people == 0 && !shown {
		delete(x.rooms, code)
	}
}

func (x *Index) shelve(e *entry) {
	for _, key := range e.keys {
		if x.shelves[key] == nil {
			x.shelves[key] = new([room.MostInterest + 1]list.List)
		}
		e.places = append(e.places, x.shelves[key][e.Interest].PushBack(e))
	}
}

func (x *Index) unshelve(e *entry) {
	for i, key := range e.keys {
		shelf, left := x.shelves[key], 0
		shelf[e.Interest].Remove(e.places[i])
		for interest := range shelf {
			left += shelf[interest].Len()
		}
		if left == 0 {
			delete(x.shelves, key)
		}
	}
	e.places = nil
}

// A Query asks for the public games, and those that are shown to some groups. With an event or a player, it asks only for theirs.
type Query struct {
	Groups        []string
	Event, Player string
}

// Find returns games under their rooms' own codes.
func (x *Index) Find(q Query) protocol.Live {
	keys := append(slices.Clone(q.Groups), publicKey)
	if only := cmp.Or(q.Event, q.Player); only != "" {
		keys = []string{only}
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	found, seen := protocol.Live{Playing: x.playing}, map[*entry]bool{}
	for _, key := range keys {
		for _, e := range x.best(key) {
			// An event's page shows the rooms of its races to whoever has its id.
			allowed := e.Public || q.Event != "" && e.Event == q.Event
			private := !allowed && slices.ContainsFunc(e.Groups, func(id string) bool { return slices.Contains(q.Groups, id) })
			if !seen[e] && (allowed || private) {
				seen[e], found.Games = true, append(found.Games, e.LiveGame)
				found.Games[len(found.Games)-1].Private = private
			}
		}
	}
	return Merged(found)
}

func (x *Index) best(key string) (entries []*entry) {
	shelf := x.shelves[key]
	for interest := room.MostInterest; shelf != nil && interest >= 0; interest-- {
		for at := shelf[interest].Front(); at != nil && len(entries) < MostGames; at = at.Next() {
			entries = append(entries, at.Value.(*entry))
		}
	}
	return entries
}

// Merged makes one list of several. A round that is on among the reader's own friends comes before any other.
func Merged(lists ...protocol.Live) protocol.Live {
	all := protocol.Live{Games: []protocol.LiveGame{}}
	for _, one := range lists {
		all.Playing, all.Games = all.Playing+one.Playing, append(all.Games, one.Games...)
	}
	worth := func(g protocol.LiveGame) int {
		if g.Private && g.Interest > 1 {
			return g.Interest + room.MostInterest
		}
		return g.Interest
	}
	slices.SortStableFunc(all.Games, func(a, b protocol.LiveGame) int { return worth(b) - worth(a) })
	all.Games = all.Games[:min(len(all.Games), MostGames)]
	return all
}
