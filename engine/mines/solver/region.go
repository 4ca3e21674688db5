package solver

import (
	"math/bits"
	"slices"
)

const (
	// mostRegionCells lets a layout of a region fit one word.
	mostRegionCells = 64
	// mostLayouts is as many as are searched. Ten times as many won no more games.
	mostLayouts = 2000
)

// playExactly finds the guess that wins the most layouts, in a part of the board that is small enough:
// a region that the rest cannot affect, which must be guessed some time, or else all that is left.
func (g *guesser) playExactly() (cell int, ok bool) {
	regions := g.regions()
	for _, cells := range regions {
		if len(regions) == 1 || slices.ContainsFunc(cells, func(cell int) bool { return g.touching[cell] == nil }) {
			continue
		}
		// A region whose number of mines can vary is tied to the rest by the total.
		layouts := g.enumerate(cells, 0, len(cells))
		if layouts != nil && !slices.ContainsFunc(layouts, func(l uint64) bool { return bits.OnesCount64(l) != bits.OnesCount64(layouts[0]) }) {
			if cell, ok := g.search(cells, layouts); ok {
				return cell, true
			}
		}
	}
	if g.layouts.scale > 0 || g.layouts.value > mostLayouts {
		return 0, false
	}
	return g.search(g.closed, g.enumerate(g.closed, g.mines, g.mines))
}

// regions splits the unsettled cells into sets that neither touch nor share a clue.
func (g *guesser) regions() (regions [][]int) {
	waiting := slices.Clone(g.unsettled)
	for _, first := range g.closed {
		var region []int
		add := func(cell int) {
			if waiting[cell] {
				waiting[cell], region = false, append(region, cell)
			}
		}
		add(first)
		for i := 0; i < len(region); i++ {
			for n := range g.grid.Around(region[i]) {
				add(n)
			}
			for _, c := range g.touching[region[i]] {
				for _, n := range g.clues[c].cells {
					add(n)
				}
			}
		}
		if region != nil {
			regions = append(regions, region)
		}
	}
	return regions
}

// enumerate lists the layouts of some regions that have from least to most mines, with bit i for cells[i].
// It returns nil if they are too many.
func (g *guesser) enumerate(cells []int, least, most int) (layouts []uint64) {
	if len(cells) > mostRegionCells {
		return nil
	}
	// The cells that clues count go first, so that dead ends show early.
	order := make([]int, len(cells))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return min(len(g.touching[cells[b]]), 1) - min(len(g.touching[cells[a]]), 1) })
	masks := make([]uint64, len(g.clues))
	for i, cell := range cells {
		for _, c := range g.touching[cell] {
			masks[c] |= 1 << i
		}
	}
	steps := mostLayouts * 100
	var place func(order []int, mines, undecided uint64) bool
	place = func(order []int, mines, undecided uint64) bool {
		if count := bits.OnesCount64(mines); count > most || count+len(order) < least {
			return true
		}
		if len(order) == 0 {
			layouts = append(layouts, mines)
			return len(layouts) <= mostLayouts
		}
		if steps--; steps < 0 || !g.work.spend(4) {
			return false
		}
		bit := uint64(1) << order[0]
		undecided &^= bit
		for _, next := range []uint64{mines, mines | bit} {
			broken := slices.ContainsFunc(g.touching[cells[order[0]]], func(c int) bool {
				need := g.clues[c].need - bits.OnesCount64(next&masks[c])
				return need < 0 || need > bits.OnesCount64(undecided&masks[c])
			})
			if !broken && !place(order[1:], next, undecided) {
				return false
			}
		}
		return true
	}
	if !place(order, 0, ^uint64(0)) {
		return nil
	}
	return layouts
}
