package maze

import (
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine/internal/rng"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// jitter is the most that chance adds to a distance, so that the mines
// beside a country are not always the same.
const jitter = 3

const empty = -1

// A draft is a maze being filled in.
type draft struct {
	*designer
	path   []int
	cells  []int // a place's index, or empty
	unused set
	budget int
}

// newDraft draws a walk that turns back so many times, on an empty grid.
func (d *designer) newDraft(turns int) draft {
	return draft{designer: d, path: drawWalk(d.random, d.size, turns), cells: slices.Repeat([]int{empty}, d.size*d.size), unused: d.pool}
}

func (d *draft) layout() layout {
	made := layout{size: d.size, path: d.path, grid: make([]*atlas.Territory, len(d.cells))}
	for cell, place := range d.cells {
		made.grid[cell] = d.places[place]
	}
	return made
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
	if preferred := candidates.and(d.preferred); preferred != (set{}) {
		candidates = preferred
	}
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
