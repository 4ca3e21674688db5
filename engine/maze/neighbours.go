package maze

import (
	"encoding/json"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/engine/internal/wire"
)

// walkableAmong returns the places from which steps reach enough others for the smallest maze.
func (g *geography) walkableAmong(pool set) (walkable set) {
	for left := pool; left != (set{}); {
		var reached set
		for queue := left.list()[:1]; len(queue) > 0; queue = queue[1:] {
			next := g.steps[queue[0]].and(pool).without(reached)
			reached.add(queue[0])
			reached, queue = reached.or(next), append(queue, next.list()...)
		}
		if left = left.without(reached); reached.count() >= lengthOf(minSize, 1) {
			walkable = walkable.or(reached)
		}
	}
	return walkable
}

// neighbours lists all of a country's land neighbours, and marks those that no maze asks about.
func neighbours(code string) []Country {
	g := secondGeography()
	at, all := g.index[code], []Country{}
	place, asked := g.places[at], g.steps[at].and(g.walkable)
	for _, neighbour := range slices.Concat(place.Borders, place.Disputed) {
		if !slices.Contains(place.Apart, neighbour) {
			c := country(neighbour)
			switch other := g.index[c.Code]; {
			case asked.has(other):
			case g.disputed[at].has(other):
				c.Unasked, c.Why = true, "unusual"
			case !g.steps[at].has(other):
				c.Unasked, c.Why = true, "alike"
			default:
				c.Unasked, c.Why = true, "unreached"
			}
			all = append(all, c)
		}
	}
	for _, code := range place.Beside {
		all = append(all, Country{Code: code, Unasked: true, Why: "unusual"})
	}
	return all
}

type atlasEntry struct {
	Country
	Regions    []string  `json:"regions"`
	Neighbours []Country `json:"neighbours"`
}

var atlasJSON = sync.OnceValue(func() json.RawMessage {
	var entries []atlasEntry
	for _, place := range secondGeography().places {
		entries = append(entries, atlasEntry{country(place), append([]string{}, place.Regions...), neighbours(place.Code)})
	}
	return wire.JSON(map[string]any{"countries": entries})
})

// Atlas lists every country with its flag, its regions and its land neighbours.
func (game) Atlas() json.RawMessage { return atlasJSON() }
