package solver

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/engine"
)

// The weights of the look-ahead. Over 30,000 Expert games, values near these won as many within the error.
const (
	// progressBonus is what it is worth, beyond being safe, that a guess proves another cell safe.
	progressBonus = 0.02
	// secondShare is the weight of the second safest cell in a position, since one lone good cell may lead nowhere.
	secondShare = 0.2
	// forcedShare is how much of a risk that seems unavoidable is taken to be so.
	forcedShare = 0.9
	sameChance  = 1e-9
)

// A guesser picks a cell in a position that proves none safe. The safest cell is often
// not the best: its number may say nothing, and leave the player to guess again.
type guesser struct {
	// problem is the position without the mines that are proved.
	problem
	findings []finding
	layouts  weight
	// unsettled marks the problem's closed cells, and numbered its clues.
	unsettled, numbered []bool
	// touching lists for each cell the clues that count it.
	touching [][]int
	work     *budget
}

func newGuesser(p problem, findings []finding, layouts weight, work *budget) *guesser {
	g := &guesser{
		problem: problem{grid: p.grid, mines: p.mines}, findings: findings, layouts: layouts, work: work,
		unsettled: make([]bool, len(findings)), numbered: make([]bool, len(findings)),
	}
	for _, cell := range p.closed {
		if g.unsettled[cell] = findings[cell].verdict != mine; g.unsettled[cell] {
			g.closed = append(g.closed, cell)
		} else {
			g.mines--
		}
	}
	for _, c := range p.clues {
		c.cells = slices.Clone(c.cells)
		if c.dropSettled(findings); len(c.cells) > 0 {
			g.clues, g.numbered[c.at] = append(g.clues, c), true
		}
	}
	g.touching = g.cluesByCell()
	return g
}

// best returns nil if every closed cell is a mine.
func (g *guesser) best() *engine.Guess {
	if len(g.closed) == 0 {
		return nil
	}
	cell, ok := g.playExactly()
	if !ok {
		cell = g.lookAhead()
	}
	return &engine.Guess{Cell: cell, Chance: g.findings[cell].chance}
}

// neighbours returns the unsettled ones.
func (g *guesser) neighbours(cell int) (cells []int) {
	for n := range g.grid.Around(cell) {
		if g.unsettled[n] {
			cells = append(cells, n)
		}
	}
	return cells
}

// suppose solves the position with more clues. It returns the chance that they are true, and what they would prove.
func (g *guesser) suppose(more ...clue) (chance float64, findings []finding) {
	p := g.problem
	p.clues = append(slices.Clip(p.clues), more...)
	findings, layouts, err := p.solve(g.work)
	if err != nil {
		return 0, nil
	}
	return layouts.shareOf(g.layouts), findings
}

// A candidate is a cell that might be guessed.
type candidate struct {
	cell   int
	around []int
	// safety is its chance of being safe, and merit that plus the risk that is taken anyway.
	safety, merit float64
}

// candidates returns the cells that are worth weighing, the most promising first.
func (g *guesser) candidates(forced []float64) (list []candidate) {
	// Far from any clue, cells with equally many neighbours are alike.
	var hasFar [9]bool
	isTouched := func(cell int) bool { return g.touching[cell] != nil }
	for _, cell := range g.closed {
		c := candidate{cell: cell, around: g.neighbours(cell), safety: 1 - g.findings[cell].chance}
		c.merit = c.safety + forcedShare*forced[cell]
		if forced[cell] == 0 && !isTouched(cell) && !slices.ContainsFunc(c.around, isTouched) {
			if hasFar[len(c.around)] {
				continue
			}
			hasFar[len(c.around)] = true
		}
		list = append(list, c)
	}
	slices.SortStableFunc(list, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(int(b.merit/sameChance), int(a.merit/sameChance)), len(a.around)-len(b.around))
	})
	return list
}

// lookAhead picks the cell that gives the best chance of surviving this guess and the next.
// If the budget runs out it keeps the best so far.
func (g *guesser) lookAhead() int {
	forced := g.forcedRisks()
	for _, cell := range g.closed {
		if forced[cell] > 0 && forced[cell] >= g.findings[cell].chance*(1-sameChance) {
			return cell // it risks nothing that can be avoided, and its number may spare another guess
		}
	}
	list := g.candidates(forced)
	var telling []int // the cells whose numbers are not known
	for _, cell := range g.closed {
		if !g.isDead(cell) {
			telling = append(telling, cell)
		}
	}
	best, bestScore := list[0].cell, 0.0
	for _, c := range list {
		if _, ok := slices.BinarySearch(telling, c.cell); !ok {
			continue
		}
		score := g.score(c, telling, bestScore)
		if *g.work < 0 {
			break
		}
		if score > bestScore+sameChance {
			best, bestScore = c.cell, score
		}
	}
	return best
}

// isDead reports whether a cell's number is known already, so that opening it would be a risk for nothing.
func (g *guesser) isDead(cell int) bool {
	around := g.neighbours(cell)
	return len(around) == 0 || slices.ContainsFunc(g.touching[cell], func(i int) bool {
		cells := g.clues[i].cells
		return len(cells) == len(around)+1 && !slices.ContainsFunc(around, func(n int) bool { return !slices.Contains(cells, n) })
	})
}

// score weighs each number that a cell might show by what would follow. It gives up, and
// returns 0, once the cell cannot beat a rival's score.
func (g *guesser) score(c candidate, telling []int, rival float64) (score float64) {
	left := c.safety
	for mines := 0; mines <= len(c.around) && left > sameChance; mines++ {
		if (score+left*(1+progressBonus))*c.merit/c.safety <= rival {
			return 0
		}
		chance, findings := g.suppose(clue{cells: []int{c.cell}}, clue{cells: c.around, need: mines})
		if findings == nil {
			continue
		}
		outlook, progress := outlookOf(findings, c.cell, telling)
		if chance > c.safety-sameChance && !progress {
			return 0 // its number is known after all
		}
		score, left = score+chance*outlook, left-chance
	}
	return score * c.merit / c.safety
}

// outlookOf rates the position after a guess by its two safest cells, and reports whether one is safe for sure.
func outlookOf(findings []finding, opened int, telling []int) (outlook float64, progress bool) {
	first, second := 0.0, 0.0
	for _, cell := range telling {
		if safety := 1 - findings[cell].chance; cell != opened {
			first, second = max(first, safety), max(second, min(first, safety))
			progress = progress || findings[cell].verdict == safe
		}
	}
	first = cmp.Or(first, 1) // nothing else is left to guess
	if outlook = first + secondShare*(cmp.Or(second, first)-first); progress {
		outlook += progressBonus
	}
	return outlook, progress
}
