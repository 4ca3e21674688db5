package measure

import (
	"slices"

	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// ZiNi is the clicks of a greedy game with flags and chords, played with the mines in view. It always chords
// on the cell where that saves the most clicks, and where none saves any it opens the first cell that is left.
// Ties go to the first cell in columns from the left, as in the programs whose figures players know.
func (b *Board) ZiNi() (clicks int) {
	z := zini{Board: b, done: make([]bool, len(b.under)), best: make([]choice, b.Width), stale: slices.Repeat([]bool{true}, b.Width)}
	for next := 0; ; {
		if cell := z.bestChord(); cell >= 0 {
			clicks += z.chord(cell)
			continue
		}
		for next < len(b.under) && !z.counts(z.inColumns(next)) {
			next++
		}
		if next == len(b.under) {
			return clicks
		}
		z.open(z.inColumns(next))
		clicks++
	}
}

type zini struct {
	*Board
	// done marks the cells that are open or flagged.
	done []bool
	// best has each column's best chord, unless the column is stale.
	best  []choice
	stale []bool
}

type choice struct{ cell, saves int }

func (z *zini) inColumns(i int) int { return i%z.Height*z.Width + i/z.Height }

// counts reports whether opening a cell would clear some of the 3BV.
func (z *zini) counts(cell int) bool {
	return !z.done[cell] && (z.under[cell] == '0' || z.isLone(cell))
}

// saves is the 3BV that a chord on a number would clear, less the clicks that it would take.
func (z *zini) saves(cell int) int {
	saves := -1
	if !z.done[cell] && !z.counts(cell) {
		saves--
	}
	openings := make([]int, 0, 8)
	for n := range z.Around(cell) {
		switch {
		case z.done[n]:
		case z.under[n] == grid.Mine:
			saves--
		case z.isLone(n):
			saves++
		case z.under[n] == '0' && !slices.Contains(openings, z.opening[n]):
			saves, openings = saves+1, append(openings, z.opening[n])
		}
	}
	return saves
}

// bestChord returns -1 if every chord would waste a click.
func (z *zini) bestChord() int {
	best := choice{-1, -1}
	for x, stale := range z.stale {
		if stale {
			z.best[x], z.stale[x] = choice{-1, -1}, false
			for cell := x; cell < len(z.under); cell += z.Width {
				if z.under[cell] == grid.Mine || z.under[cell] == '0' {
					continue
				}
				if saves := z.saves(cell); saves > z.best[x].saves {
					z.best[x] = choice{cell, saves}
				}
			}
		}
		if z.best[x].saves > best.saves {
			best = z.best[x]
		}
	}
	return best.cell
}

func (z *zini) chord(cell int) (clicks int) {
	if !z.done[cell] {
		z.open(cell)
		clicks++
	}
	for n := range z.Around(cell) {
		if z.under[n] == grid.Mine && !z.done[n] {
			clicks++
		}
		z.open(n)
	}
	return clicks + 1
}

// open flags a mine.
func (z *zini) open(cell int) {
	cells := []int{cell}
	if z.done[cell] {
		return
	} else if z.under[cell] == '0' {
		cells = z.Openings[z.opening[cell]-1]
	}
	for _, cell := range cells {
		x := cell % z.Width
		z.done[cell], z.stale[max(x-1, 0)], z.stale[x], z.stale[min(x+1, z.Width-1)] = true, true, true, true
	}
}
