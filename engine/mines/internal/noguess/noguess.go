// Package noguess lays mines so that logic alone clears the board.
//
// It plays a random layout as a player would. Wherever that sticks it moves a
// few mines and plays on. A moved mine changes numbers that earlier steps relied
// on, so the board is played again from the start, until one whole pass needs no
// repair. That pass is the proof.
//
// Everything here, down to the order of the deductions, decides which puzzle a
// challenge code means. A change is a new generator version beside this one,
// which is why the hint solver is not used.
package noguess

import (
	"slices"

	"github.com/flagrace/flagrace/engine/internal/rng"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// MostMines is the most that [Lay] takes: two in five of the cells outside the
// start's area. Past that, repairs undo each other more and more often.
func MostMines(g grid.Grid) int { return (g.Cells() - 9) * MostDensity / 100 }

// MostDensity is in mines for each hundred cells outside the start area.
const MostDensity = 40

const (
	// A layout that has not come right in passesPerLayout is drawn again.
	passesPerLayout = 60
	maxLayouts      = 50
)

type builder struct {
	*field
	random rng.Rand
	start  int
	// movable lists the cells that may hold a mine.
	movable []int
	// fixed has the cells that may no longer change. Only a hard board has any.
	fixed []bool
}

// Lay chooses cells for that many mines out of the candidates, which leave out
// the start and its neighbours. It reports false if its budget runs out.
func Lay(random rng.Rand, g grid.Grid, start int, candidates []int, mines int) ([]int, bool) {
	b := newBuilder(random, g, start, candidates)
	for range maxLayouts {
		b.scatter(mines)
		for pass, going := 0, true; going && pass < passesPerLayout; pass++ {
			if b.restart(b.start, mines); b.deduce() {
				return b.layout(candidates), true
			}
			going = b.repair(b.deduce)
		}
	}
	return nil, false
}

func newBuilder(random rng.Rand, g grid.Grid, start int, candidates []int) builder {
	b := builder{field: newField(g.Width, g.Height), random: random, movable: make([]int, len(candidates))}
	b.start, b.fixed = b.inside[start], make([]bool, len(b.cells))
	for i, cell := range candidates {
		b.movable[i] = b.inside[cell]
	}
	return b
}

// scatter lays the mines afresh, at random.
func (b *builder) scatter(mines int) {
	rng.Pick(b.random, b.movable, mines)
	for i, at := range b.movable {
		b.setMine(at, i < mines)
	}
}

// layout keeps those of the candidates that hold a mine.
func (b *builder) layout(candidates []int) []int {
	return slices.DeleteFunc(candidates, func(cell int) bool { return !b.blank[b.inside[cell]].mine })
}

// repair moves mines until the pass reaches its end, and reports whether it did. After each move it calls play.
func (b *builder) repair(play func() bool) bool {
	for range b.inside {
		if !b.loosen() {
			return false
		}
		if play() {
			return true
		}
	}
	return false
}

// loosen moves one mine at a dead end, and reports whether there was one to move.
func (b *builder) loosen() bool {
	if clue := b.find(b.inside, b.isFreeClue); clue >= 0 {
		return len(b.movable) > 0 && b.nudge(clue)
	}
	if slices.Contains(b.fixed, true) {
		return false
	}
	b.breach()
	return true
}

// isFreeClue reports whether a number is stuck, and all of its hidden neighbours may change.
func (b *builder) isFreeClue(at int) bool {
	if b.cells[at].status != open || b.cells[at].closed == 0 {
		return false
	}
	for mask := uint64(b.cells[at].closed); mask != 0; mask &= mask - 1 {
		if b.fixed[b.cellAt(at-b.stride-1, mask)] {
			return false
		}
	}
	return true
}

// find returns one of the cells that fit, or -1. It starts at a random place
// and strides by a prime, so that it does not favour the first of a row.
func (b *builder) find(cells []int, fits func(at int) bool) int {
	const prime = 10007 // more than any board has cells
	i, stride := b.random.Below(len(cells)), prime%len(cells)
	for range cells {
		if fits(cells[i]) {
			return cells[i]
		}
		if i += stride; i >= len(cells) {
			i -= len(cells)
		}
	}
	return -1
}

func (b *builder) touches(at int, wanted status) bool {
	for _, n := range b.around {
		if b.cells[at+n.offset].status == wanted {
			return true
		}
	}
	return false
}

// nudge moves one mine to or from a clue's hidden neighbours, toward all mines
// or none, and more often toward the nearer. Settling the clue at one stroke
// packs mines into clumps, and clumps make a dull board.
func (b *builder) nudge(clue int) bool {
	c := b.cells[clue]
	own := make([]int, 0, len(b.around))
	for mask := uint64(c.closed); mask != 0; mask &= mask - 1 {
		own = append(own, b.cellAt(clue-b.stride-1, mask))
	}
	empty := len(own) - int(c.need)
	fill := b.safe == empty || b.random.Below(len(own)) < int(c.need)
	partner := b.partner(fill, own)
	if partner < 0 {
		return false
	}
	b.setMine(b.find(own, func(at int) bool { return b.cells[at].mine != fill }), fill)
	b.setMine(partner, !fill)
	return true
}

// partner finds a cell outside own to trade with, with a mine or without, or -1.
// One that no clue touches is best, as nothing deduced so far depends on it.
func (b *builder) partner(mine bool, own []int) int {
	suits := func(at int) bool { return b.cells[at].status == hidden && b.cells[at].mine == mine }
	at := b.find(b.movable, func(at int) bool { return suits(at) && !b.touches(at, open) })
	if at < 0 {
		at = b.find(b.movable, func(at int) bool { return suits(at) && !slices.Contains(own, at) })
	}
	if at < 0 && mine { // a safe cell is lacking only where some are fixed: nudge has counted the rest
		if at = b.find(b.movable, func(at int) bool { return b.cells[at].status == proved }); at >= 0 {
			b.unsettle(at)
		}
	}
	return at
}

// breach opens a wall of proved mines that shuts off the hidden cells, by
// moving one of them inside.
func (b *builder) breach() {
	inner := b.find(b.movable, func(at int) bool { return b.cells[at].status == hidden && !b.cells[at].mine })
	wall := b.find(b.movable, func(at int) bool { return b.cells[at].status == proved && b.touches(at, hidden) })
	b.unsettle(wall)
	b.setMine(wall, false)
	b.setMine(inner, true)
}
