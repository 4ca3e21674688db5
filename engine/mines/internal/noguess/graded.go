package noguess

import (
	"math/bits"
	"slices"

	"github.com/flagrace/flagrace/engine/internal/rng"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// A Grade is the strongest logic that a board needs.
//
// A board above Easy also has sticking points, at which the logic of the grade below proves no cell
// safe. They are counted as a player would meet them: at each, all that the grade's own logic proves
// from the numbers in view is opened, and play goes back to the weaker.
type Grade byte

// The grades. Their values are in challenge codes.
const (
	// Easy is one number at a time.
	Easy Grade = 1 + iota
	// Medium is two numbers together.
	Medium
	// Hard is all that the numbers and the mine total prove.
	Hard
)

// StickingPoints is the least that a board of the grade has, with that many mines.
func (g Grade) StickingPoints(mines int) int {
	const intermediate, expert = 40, 99
	switch {
	case g == Easy:
		return 0
	case mines >= expert:
		return []int{Medium: 3, Hard: 2}[g]
	case mines >= intermediate && g == Medium:
		return 2
	}
	return 1
}

const (
	// gradedWork bounds a search, in cells: those of each pass, and those tried by the exact logic.
	gradedWork = 30_000_000
	// swapsPerPoint is how many changes are tried to make a hard sticking point of a dead end.
	swapsPerPoint = 12
	// redrawsPerPoint is how often the rest of a board is drawn again behind a sticking point.
	redrawsPerPoint = 15
)

type grader struct {
	builder
	grade Grade
	// wanted and found count the sticking points of a pass.
	wanted, found int
	work          int
	exact         enumerator
	// before is the field while a change to it is tried.
	before []cell
}

// LayGraded is [Lay] for a board of a grade.
//
// Repairs make a board simpler, and asking for sticking points makes it busier. So that times
// compare with those on ordinary boards, a layout is kept only if its 3BV is near theirs.
func LayGraded(random rng.Rand, g grid.Grid, start int, candidates []int, mines int, grade Grade) ([]int, bool) {
	b := grader{builder: newBuilder(random, g, start, candidates), grade: grade, wanted: grade.StickingPoints(mines)}
	const samples = 4
	all, usual := b.movable, 0
	for range samples {
		b.scatter(mines)
		usual += b.threeBV()
	}
	misses := 0
	// The band widens with each layout that misses it, since on some sizes none would fit.
	isUsual := func() bool {
		off := 100*samples*b.threeBV()/usual - 100
		fits := -7-misses <= off && off <= 10+misses
		if !fits {
			misses++
		}
		return fits
	}
	for redraws := 0; b.work < gradedWork; {
		// Repairs change the 3BV little, so most misses are seen before any are made.
		if (grade == Hard || isUsual()) && b.settleLayout(mines) && b.found >= b.wanted && isUsual() {
			return b.layout(candidates), true
		}
		// Hard sticking points are rare, so one that comes early is kept while what lies behind it is drawn again.
		if redraws++; redraws > redrawsPerPoint || len(b.movable) == len(all) || len(b.movable) < len(all)/3 {
			b.movable, redraws = all, 0
			clear(b.fixed)
		}
		b.scatter(mines - b.fixedMines())
	}
	return nil, false
}

func (b *grader) fixedMines() (count int) {
	for at, fixed := range b.fixed {
		if fixed && b.blank[at].mine {
			count++
		}
	}
	return count
}

// settleLayout repairs the layout until a whole pass needs no repair, and reports whether one did.
// While a hard board lacks sticking points, each change is followed by a fresh pass, which shows whether it has made one.
func (b *grader) settleLayout(mines int) bool {
	for range passesPerLayout {
		b.restart(b.start, mines)
		b.found, b.work = 0, b.work+len(b.inside)
		if b.play(true) {
			return true
		}
		if b.grade == Hard && b.found < b.wanted {
			if late := b.found+1 < b.wanted && b.safe < len(b.inside)/3; late || !b.buildPoint() && !b.loosen() {
				return false
			}
			continue
		}
		if !b.repair(func() bool { return b.play(false) }) {
			return false
		}
	}
	return false
}

// fix keeps every number that is now in view as it is. Otherwise a later repair would open a way round this sticking point.
func (b *grader) fix() {
	b.movable = slices.DeleteFunc(slices.Clone(b.movable), func(at int) bool {
		b.fixed[at] = b.cells[at].status != hidden || b.touches(at, open)
		return b.fixed[at]
	})
}

// play goes on by the grade's logic, and reports whether the board is cleared. Fresh says that nothing has been changed in this pass.
func (b *grader) play(fresh bool) bool {
	for {
		if b.grade == Hard && b.deduce() || b.grade != Hard && b.deduceSingly() {
			return true
		}
		if b.grade == Easy || b.grade == Medium && !b.passByPairs() || b.grade == Hard && !b.passExactly(fresh) {
			return false
		}
	}
}

// passByPairs opens all that two numbers prove of what is in view, and reports whether that was anything.
func (b *grader) passByPairs() bool {
	b.sealing = true
	cleared := b.deduce()
	if b.sealing = false; !cleared && len(b.sealed) == 0 {
		return false
	}
	for _, at := range b.sealed {
		b.cells[at].status = open
		b.enqueue(at)
	}
	b.sealed = b.sealed[:0]
	b.found++
	return true
}

// passExactly opens all that exact logic proves of what is in view, and reports whether that was
// anything. A point that only the mine total passes is allowed, but is not one of those wanted.
func (b *grader) passExactly(fresh bool) bool {
	proved, byNumbers := b.exact.prove(b.field, &b.work)
	if !slices.ContainsFunc(proved, func(at int) bool { return !b.cells[at].mine }) {
		return false
	}
	if byNumbers {
		if b.found++; fresh && b.found <= b.wanted {
			b.fix()
		}
	}
	for _, at := range proved {
		b.settle(at)
	}
	return true
}

// buildPoint changes a dead end, one swap of a mine at a time, until two numbers are
// still stuck there and exact logic is not. It takes back each swap that lets two numbers go on.
func (b *grader) buildPoint() bool {
	for range swapsPerPoint {
		clue := b.find(b.inside, b.isFreeClue)
		if clue < 0 || len(b.movable) == 0 {
			return false
		}
		mask := uint64(b.cells[clue].closed)
		for range b.random.Below(bits.OnesCount64(mask)) {
			mask &= mask - 1
		}
		at := b.cellAt(clue-b.stride-1, mask)
		mine := b.cells[at].mine
		partner := b.find(b.movable, func(n int) bool { return n != at && b.cells[n].status == hidden && b.cells[n].mine != mine })
		if partner < 0 {
			return false
		}
		b.before, b.work = append(b.before[:0], b.cells...), b.work+len(b.inside)/4
		safe, mines, found := b.safe, b.mines, b.found
		b.setMine(at, !mine)
		b.setMine(partner, mine)
		b.sealing = true
		stuck := !b.deduce() && len(b.sealed) == 0
		if b.sealing, b.sealed = false, b.sealed[:0]; stuck && b.passExactly(false) && b.found > found {
			return true
		}
		if stuck && b.safe == safe {
			continue
		}
		b.setMine(at, mine)
		b.setMine(partner, !mine)
		copy(b.cells, b.before)
		b.safe, b.mines, b.singles, b.pairs = safe, mines, b.singles[:0], b.pairs[:0]
	}
	return false
}

// threeBV counts the layout's openings, and its numbers that touch none.
func (f *field) threeBV() (count int) {
	reached := make([]bool, len(f.blank))
	var zeros []int
	for _, first := range f.inside {
		if c := f.blank[first]; c.mine || c.need != 0 || reached[first] {
			continue
		}
		count++
		for reached[first], zeros = true, append(zeros, first); len(zeros) > 0; {
			at := zeros[len(zeros)-1]
			zeros = zeros[:len(zeros)-1]
			for _, n := range f.around {
				if near := at + n.offset; !reached[near] && f.blank[near].status != outside {
					if reached[near] = true; f.blank[near].need == 0 {
						zeros = append(zeros, near)
					}
				}
			}
		}
	}
	for _, at := range f.inside {
		if !reached[at] && !f.blank[at].mine {
			count++
		}
	}
	return count
}
