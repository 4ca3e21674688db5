package maze

import (
	"slices"
	"sync"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// everywhere names the pool of all places.
const everywhere = "all"

// geography is the atlas as the generator needs it, with sets indexed by place.
type geography struct {
	places  []*atlas.Territory
	pools   map[string]set // by region
	index   map[string]int // by code
	borders []set
	// steps are the borders that a route may cross.
	steps []set
	// walkable are the places that a route can go through.
	walkable set
	disputed []set
	alike    []set
	// unfair holds what may not be a mine beside a place: its neighbours of any
	// kind, and the twins of their flags.
	unfair []set
	// distance says how far apart two places seem, for choosing mines.
	distance [][]int
}

// Each generator has its edition of the atlas.
var (
	firstGeography  = sync.OnceValue(func() *geography { return newGeography(atlas.Edition(1)) })
	secondGeography = sync.OnceValue(func() *geography { return newGeography(atlas.Edition(2)) })
)

func newGeography(places []*atlas.Territory) *geography {
	g := &geography{places: places, pools: map[string]set{}, index: map[string]int{}}
	setOf := func(lists ...[]*atlas.Territory) (s set) {
		for _, place := range slices.Concat(lists...) {
			s.add(slices.Index(g.places, place))
		}
		return s
	}
	for i, place := range g.places {
		g.index[place.Code] = i
		for _, name := range append([]string{everywhere}, place.Regions...) {
			pool := g.pools[name]
			pool.add(i)
			g.pools[name] = pool
		}
		unfair := setOf(place.Borders, place.Disputed)
		for _, neighbour := range slices.Concat(place.Borders, place.Disputed) {
			unfair = unfair.or(setOf(neighbour.Twins))
		}
		g.borders = append(g.borders, setOf(place.Borders))
		g.disputed = append(g.disputed, setOf(place.Disputed))
		g.alike = append(g.alike, setOf(place.Twins, place.Likes))
		g.unfair = append(g.unfair, unfair)
		g.steps = append(g.steps, g.borders[i].without(g.alike[i]).or(setOf(place.Steps)))
	}
	for i := range g.places {
		g.distance = append(g.distance, g.distancesFrom(i))
	}
	g.walkable = g.walkableAmong(g.pools[everywhere])
	return g
}

const (
	// farHops is the count of borders from which places are simply far apart.
	farHops = 7
	// A border crossed adds hopCost, and another subregion adds subregionCost.
	hopCost       = 2
	subregionCost = 3
)

func (g *geography) distancesFrom(from int) []int {
	distance := make([]int, len(g.places))
	var reached set
	reached.add(from)
	for range farHops {
		next := reached
		for i := range g.places {
			if reached.has(i) {
				next = next.or(g.borders[i]).or(g.disputed[i])
			} else {
				distance[i] += hopCost
			}
		}
		reached = next
	}
	for i, place := range g.places {
		if place.Subregion != g.places[from].Subregion {
			distance[i] += subregionCost
		}
	}
	return distance
}
