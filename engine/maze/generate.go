package maze

import (
	"errors"
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/rng"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// version covers the atlas and every draw in this file, walk.go and
// geography.go. Challenge links depend on them all: a change to one is a new
// version beside this one.
const version = 1

const (
	// maxAttempts is never reached: most attempts succeed, in every region.
	maxAttempts = 1000
	// routeBudget bounds the countries tried from one start. It is small on
	// purpose: where borders are few, a long search ends on the same few routes.
	routeBudget = 25
	// jitter is the most that chance adds to a distance, so that the mines
	// beside a country are not always the same.
	jitter = 3
)

const empty = -1

// A draft is a maze being filled in.
type draft struct {
	*geography
	random rng.Rand
	size   int
	path   []int
	cells  []int // a place's index, or empty
	unused set
	budget int
}

// generate draws a walk, then countries along it, then the mines beside it, and
// last the cells that cannot be reached. It also returns the attempts it took.
func generate(region string, size int, seed engine.Seed) (layout, int, error) {
	g, random := world(), rng.New(version, seed)
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		d := draft{
			geography: g, random: random, size: size, path: drawWalk(random, size),
			cells: slices.Repeat([]int{empty}, size*size), unused: g.pools[region],
		}
		if !d.route(0) || !d.fill() {
			continue
		}
		made := layout{size: size, path: d.path, grid: make([]*atlas.Place, len(d.cells))}
		for cell, place := range d.cells {
			made.grid[cell] = g.places[place]
		}
		if !made.guessable() {
			return made, attempt, nil
		}
	}
	return layout{}, maxAttempts, errors.New("every attempt failed")
}

// route puts countries on the path from step i onward, by backtracking.
func (d *draft) route(i int) bool {
	if i == len(d.path) {
		return true
	}
	cell, allowed := d.path[i], d.unused
	var earlier []int // walked cells beside this one, other than the last
	for _, n := range beside(d.size, cell) {
		switch place := d.cells[n]; {
		case place == empty:
		case n == d.path[i-1]:
			allowed = allowed.and(d.borders[place]).without(d.alike[place])
		default:
			allowed = allowed.without(d.unfair[place]).without(d.alike[place])
			earlier = append(earlier, place)
		}
	}
	candidates := allowed.list()
	for j := range candidates {
		place := rng.Pick(d.random, candidates[j:], 1)[0]
		if i == 0 {
			d.budget = routeBudget
		}
		if d.budget--; d.budget < 0 {
			break
		}
		if slices.ContainsFunc(earlier, d.unfair[place].has) {
			continue
		}
		d.cells[cell] = place
		d.unused.remove(place)
		if d.route(i + 1) {
			return true
		}
		d.cells[cell] = empty
		d.unused.add(place)
	}
	return false
}

// fill gives every cell off the path a place, the mines first.
func (d *draft) fill() bool {
	var mines, beyond []int
	for _, cell := range d.path {
		d.unused = d.unused.without(d.disputed[d.cells[cell]])
	}
	allowed := make([]set, len(d.cells))
	for cell, place := range d.cells {
		if place != empty {
			continue
		}
		allowed[cell] = d.unused
		near := d.placedBeside(cell)
		for _, place := range near {
			allowed[cell] = allowed[cell].without(d.unfair[place]).without(d.alike[place])
		}
		if len(near) > 0 {
			mines = append(mines, cell)
		} else {
			beyond = append(beyond, cell)
		}
	}
	return d.fillCells(mines, allowed) && d.fillCells(beyond, allowed)
}

// fillCells always takes the cell with the fewest choices left, and gives it a
// place close to those around it, so that no flag looks out of place.
func (d *draft) fillCells(cells []int, allowed []set) bool {
	// What a cell is measured against is fixed before its like are filled in: for
	// a mine, that is the path alone.
	near := make([][]int, len(d.cells))
	for _, cell := range cells {
		near[cell] = d.placedBeside(cell)
	}
	for cells = rng.Pick(d.random, cells, len(cells)); len(cells) > 0; {
		cell := slices.MinFunc(cells, func(a, b int) int {
			return allowed[a].and(d.unused).count() - allowed[b].and(d.unused).count()
		})
		cells = slices.DeleteFunc(cells, func(c int) bool { return c == cell })
		if len(near[cell]) == 0 {
			near[cell] = d.placedBeside(cell)
		}
		place := d.closest(allowed[cell].and(d.unused), near[cell])
		if place == empty {
			return false
		}
		d.cells[cell] = place
		d.unused.remove(place)
		for _, n := range beside(d.size, cell) {
			allowed[n] = allowed[n].without(d.alike[place])
		}
	}
	return true
}

func (d *draft) placedBeside(cell int) (places []int) {
	for _, n := range beside(d.size, cell) {
		if d.cells[n] != empty {
			places = append(places, d.cells[n])
		}
	}
	return places
}

// closest returns the candidate nearest to those places, give or take the jitter.
func (d *draft) closest(candidates set, places []int) int {
	best, bestCost := empty, math.MaxInt
	// Chance comes in sixteenths of a unit, which leaves few ties to the atlas's order.
	const grain = 16
	for _, candidate := range candidates.list() {
		cost := d.random.Below(jitter * grain * max(len(places), 1))
		for _, place := range places {
			cost += grain * d.distance[place][candidate]
		}
		if cost < bestCost {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// guessable reports whether a player who knows no border could win by keeping
// to the subregion and then preferring right or down.
func (l layout) guessable() bool {
	for i, cell := range l.path[:len(l.path)-1] {
		appeal := func(n int) (score int) {
			if l.grid[n].Subregion == l.grid[cell].Subregion {
				score += 2
			}
			if n > cell {
				score++
			}
			return score
		}
		for _, n := range beside(l.size, cell) {
			if !slices.Contains(l.path[:i], n) && appeal(n) > appeal(l.path[i+1]) {
				return false
			}
		}
	}
	return true
}
