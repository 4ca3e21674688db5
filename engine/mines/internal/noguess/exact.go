package noguess

import (
	"math/big"
	"math/bits"
	"slices"
)

const (
	// mostSteps bounds the listing of one group's layouts. A position with a larger group counts as a dead end.
	mostSteps = 2000
	// mostInGroup lets a group's layout, and the set of its counts of mines, each fit a word.
	mostInGroup = 63
)

// A group is hidden cells that are linked by the numbers beside them.
type group struct {
	cells []int
	// Over the group's layouts with k mines, ever[k] has the cells that hold one in any, and always[k] in all.
	ever, always [mostInGroup + 1]uint64
	// counts has a bit for each k that has a layout.
	counts uint64
}

// A tally is what one number still needs while layouts are listed.
type tally struct{ mines, cells int }

// An enumerator proves all that can be proved of a field, by listing the layouts of each group.
// It reads only what a player would know. Its fields are kept between calls to spare allocations.
type enumerator struct {
	groups []group
	// seen is nonzero for a cell that is in a group, and for a number one more than its place in tallies.
	seen    []int
	tallies []tally
	// beside has, for each cell of the group in hand, the tallies of the numbers beside it.
	beside [mostInGroup][]int
	steps  int
}

// prove returns the hidden cells that are the same in every layout, and whether the numbers
// prove one safe without the mine total. It adds its steps to work.
func (e *enumerator) prove(f *field, work *int) (proved []int, byNumbers bool) {
	e.groups, e.seen = e.groups[:0], append(e.seen[:0], make([]int, len(f.cells))...)
	*work += len(f.inside) / 4
	inner := f.safe + f.mines // the hidden cells that no number touches
	for _, at := range f.inside {
		if c := f.cells[at]; c.status != open || c.closed == 0 || e.seen[at] != 0 {
			continue
		}
		e.groups, e.steps = append(e.groups, group{}), 0
		g := &e.groups[len(e.groups)-1]
		if !e.gather(f, g, f.cellAt(at-f.stride-1, uint64(f.cells[at].closed))) {
			return nil, false
		}
		e.list(g, 0, 0)
		if *work += e.steps; e.steps > mostSteps {
			return nil, false
		}
		inner -= len(g.cells)
		safe, _ := g.settled(g.counts)
		byNumbers = byNumbers || safe != 0
	}
	for i := range e.groups {
		g := &e.groups[i]
		safe, mines := g.settled(e.possibleCounts(i, f.mines, inner))
		for mask := safe | mines; mask != 0; mask &= mask - 1 {
			proved = append(proved, g.cells[bits.TrailingZeros64(mask)])
		}
	}
	if sums := e.sums(-1); inner > 0 && (!anyBit(sums, f.mines-inner, f.mines-1) || !anyBit(sums, f.mines-inner+1, f.mines)) {
		proved = append(proved, slices.DeleteFunc(slices.Clone(f.inside), func(at int) bool { return f.cells[at].status != hidden || e.seen[at] != 0 })...)
	}
	return proved, byNumbers
}

// gather collects the group of a cell, nearest first so that contradictions show early. It reports false for one that is too large.
func (e *enumerator) gather(f *field, g *group, first int) bool {
	e.tallies, g.cells, e.seen[first] = e.tallies[:0], append(make([]int, 0, 16), first), 1
	for i := 0; i < len(g.cells); i++ {
		if len(g.cells) > mostInGroup {
			return false
		}
		e.beside[i] = e.beside[i][:0]
		for _, n := range f.around {
			at := g.cells[i] + n.offset
			clue := f.cells[at]
			if clue.status != open {
				continue
			}
			if e.seen[at] == 0 {
				e.tallies = append(e.tallies, tally{int(clue.need), bits.OnesCount32(clue.closed)})
				e.seen[at] = len(e.tallies)
				for mask := uint64(clue.closed); mask != 0; mask &= mask - 1 {
					if cell := f.cellAt(at-f.stride-1, mask); e.seen[cell] == 0 {
						e.seen[cell], g.cells = 1, append(g.cells, cell)
					}
				}
			}
			e.beside[i] = append(e.beside[i], e.seen[at]-1)
		}
	}
	return true
}

// list notes every layout of a group that agrees with the one given for its first i cells.
func (e *enumerator) list(g *group, i int, layout uint64) {
	if e.steps++; e.steps > mostSteps {
		return
	}
	if i == len(g.cells) {
		k := bits.OnesCount64(layout)
		if g.counts&(1<<k) == 0 {
			g.counts, g.always[k] = g.counts|1<<k, layout
		}
		g.ever[k], g.always[k] = g.ever[k]|layout, g.always[k]&layout
		return
	}
	for mine := range 2 {
		fits := true
		for _, n := range e.beside[i] {
			t := &e.tallies[n]
			t.mines, t.cells = t.mines-mine, t.cells-1
			fits = fits && 0 <= t.mines && t.mines <= t.cells
		}
		if fits {
			e.list(g, i+1, layout|uint64(mine)<<i)
		}
		for _, n := range e.beside[i] {
			t := &e.tallies[n]
			t.mines, t.cells = t.mines+mine, t.cells+1
		}
	}
}

// settled returns the cells that are safe, and those that are mines, in all layouts with one of those counts.
func (g *group) settled(counts uint64) (safe, mines uint64) {
	safe = 1<<len(g.cells) - 1
	for mines = safe; counts != 0; counts &= counts - 1 {
		k := bits.TrailingZeros64(counts)
		safe, mines = safe&^g.ever[k], mines&g.always[k]
	}
	return safe, mines
}

// possibleCounts returns those of a group's counts that leave a number of mines which the other groups and the inner cells can hold.
func (e *enumerator) possibleCounts(index, mines, inner int) (possible uint64) {
	others := e.sums(index)
	for counts := e.groups[index].counts; counts != 0; counts &= counts - 1 {
		if k := bits.TrailingZeros64(counts); anyBit(others, mines-k-inner, mines-k) {
			possible |= 1 << k
		}
	}
	return possible
}

// sums has a bit for each number of mines that all groups but one can hold together.
func (e *enumerator) sums(except int) *big.Int {
	sums, next, shifted := big.NewInt(1), new(big.Int), new(big.Int)
	for i := range e.groups {
		if i == except {
			continue
		}
		next.SetUint64(0)
		for counts := e.groups[i].counts; counts != 0; counts &= counts - 1 {
			next.Or(next, shifted.Lsh(sums, uint(bits.TrailingZeros64(counts))))
		}
		sums, next = next, sums
	}
	return sums
}

// anyBit reports whether a set has a member from low to high, both included.
func anyBit(set *big.Int, low, high int) bool {
	for i := max(low, 0); i <= min(high, set.BitLen()); i++ {
		if set.Bit(i) == 1 {
			return true
		}
	}
	return false
}
