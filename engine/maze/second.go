package maze

import (
	_ "embed"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/rng"
)

// The second generator draws the route first, and then looks for a walk on the grid that it fits. A search that does
// both at once favours countries with many borders, since only they lead on; here weights make up for that.

const (
	// One World route in americanShare is American, up to the size that the Americas can fill with mines.
	americanShare, largestAmerican = 6, 6
	// walksPerRoute is how many walks are tried for one route.
	walksPerRoute = 4
	// routesPerLength is how many routes are drawn before the length is drawn again.
	routesPerLength = 200
	// mostRoutes is never reached in a region.
	mostRoutes = 100_000
)

//go:embed weights.txt
var weightTable string

// weights has a number for each place, by region.
var weights = sync.OnceValue(func() map[string][]int {
	g, all := secondGeography(), map[string][]int{}
	region := ""
	for line := range strings.Lines(weightTable) {
		for word := range strings.FieldsSeq(strings.Split(line, "#")[0]) {
			if code, number, isWeight := strings.Cut(word, "="); isWeight {
				all[region][g.index[code]], _ = strconv.Atoi(number) // the tests pin every one
			} else {
				region = strings.Trim(word, "[]")
				all[region] = make([]int, len(g.places))
			}
		}
	}
	return all
})

var errNoMaze = errors.New("every attempt failed")

// A designer makes mazes of one size from one stream of chance.
type designer struct {
	*geography
	random rng.Rand
	size   int
	// pool has the places that may be mines, and preferred those of them that are taken first.
	pool, preferred set
}

func newDesigner(version byte, seed engine.Seed, region string, size int) *designer {
	g := secondGeography()
	return &designer{geography: g, random: rng.New(version, seed), size: size, pool: g.pools[region]}
}

// generateEvenly is the second generator, for a region.
func generateEvenly(region string, size int, weight []int, seed engine.Seed) (layout, error) {
	d := newDesigner(secondVersion, seed, region, size)
	among := d.pool
	// This is settled first, or the side whose routes fail more often would come up less.
	if region == world && size <= largestAmerican && d.random.Below(americanShare) == 0 {
		among = among.and(d.pools[americas])
		d.preferred = among
	} else if region == world {
		among = among.without(d.pools[americas])
	}
	turns := 0
	for i := range mostRoutes {
		if i%routesPerLength == 0 {
			turns = drawTurns(d.random, d.size)
		}
		if route := d.growRoute(among, lengthOf(d.size, turns), weight); route != nil {
			if made, fits := d.lay(route, walksPerRoute); fits {
				return made, nil
			}
		}
	}
	return layout{}, errNoMaze
}

// growRoute grows a route by steps that favour the places of more weight. At a dead end it
// turns round and grows from its other end, and at a second one it gives up and returns nil.
func (d *designer) growRoute(among set, length int, weight []int) []int {
	route := make([]int, 0, length)
	for choices, turned := among, false; len(route) < length; {
		next := d.pick(choices, func(place int) int { return weight[place] })
		switch {
		case next != empty:
			route = append(route, next)
			among.remove(next)
		case turned || len(route) == 0:
			return nil
		default:
			slices.Reverse(route)
			turned = true
		}
		choices = among.and(d.steps[route[len(route)-1]])
	}
	if d.random.Below(2) == 0 {
		slices.Reverse(route)
	}
	return route
}

// pick returns one of the choices, each with a chance in proportion to its weight, or else empty.
func (d *designer) pick(choices set, weight func(place int) int) int {
	total := 0
	for place := range choices.all {
		total += weight(place)
	}
	if total == 0 {
		return empty
	}
	left := d.random.Below(total)
	for place := range choices.all {
		if left -= weight(place); left < 0 {
			return place
		}
	}
	return empty
}

// lay tries so many walks for a route, and fills in the mines.
func (d *designer) lay(route []int, walks int) (layout, bool) {
	turns := (len(route) - lengthOf(d.size, 0)) / 2
	for range walks {
		maze := d.newDraft(turns)
		if !maze.place(route) || !maze.fill() {
			continue
		}
		if made := maze.layout(); !made.guessable() && !made.givenAway() {
			return made, true
		}
	}
	return layout{}, false
}

// place puts a route on the path, and reports whether it is fair where the path runs beside itself.
func (d *draft) place(route []int) bool {
	for i, cell := range d.path {
		here := route[i]
		for _, other := range d.placedBeside(cell) {
			if other != route[i-1] && (d.unfair[here].or(d.alike[here]).has(other) || d.unfair[other].has(here)) {
				return false
			}
		}
		d.cells[cell] = here
		d.unused.remove(here)
	}
	return true
}
