package maze

import (
	"math/bits"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// A set holds places by their index in the atlas.
type set [4]uint64

func (s set) has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

func (s *set) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s *set) remove(i int) { s[i/64] &^= 1 << (i % 64) }

func (s set) or(t set) set { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

func (s set) and(t set) set { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }

func (s set) without(t set) set { return set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s set) list() []int {
	members := make([]int, 0, s.count())
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			members = append(members, i*64+bits.TrailingZeros64(word))
		}
	}
	return members
}

// geography is the atlas as the generator needs it, with sets indexed by place.
type geography struct {
	places   []*atlas.Place
	pools    map[string]set // by region
	borders  []set
	disputed []set
	alike    []set
	// unfair holds what may not be a mine beside a place: its neighbours of any
	// kind, and the twins of their flags.
	unfair []set
	// distance says how far apart two places seem, for choosing mines.
	distance [][]int
}

var world = sync.OnceValue(func() *geography {
	g := &geography{places: atlas.Places(), pools: map[string]set{}}
	setOf := func(lists ...[]*atlas.Place) (s set) {
		for _, place := range slices.Concat(lists...) {
			s.add(slices.Index(g.places, place))
		}
		return s
	}
	for i, place := range g.places {
		for _, name := range place.Regions {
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
	}
	for i := range g.places {
		g.distance = append(g.distance, g.distancesFrom(i))
	}
	return g
})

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
