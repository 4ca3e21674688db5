package solver

import (
	"errors"
	"slices"
)

// solveBudget bounds one exact solution.
const solveBudget budget = 20_000_000

// An Analysis is all that a position proves.
type Analysis struct {
	// Safe and Mines list the closed cells that are proved so, in rising order.
	Safe  []int `json:"safe"`
	Mines []int `json:"mines"`
	// Probability gives every cell's chance of holding a mine, taking all the
	// layouts that fit the position as equally likely.
	Probability []float64 `json:"probability"`
}

// Solve analyses a position. The error is [ErrContradiction], which may be a [TotalError],
// or [ErrBudget], or says how the position is malformed.
func (pos Position) Solve() (Analysis, error) {
	p, err := pos.problem()
	if err != nil {
		return Analysis{}, err
	}
	work := solveBudget
	odds, _, err := p.solve(&work)
	if total, ok := errors.AsType[*TotalError](err); ok {
		shown := pos.Mines - p.mines // a problem counts only the mines that are hidden
		err = &TotalError{Mines: pos.Mines, Least: total.Least + shown, Most: total.Most + shown}
	}
	if err != nil {
		return Analysis{}, err
	}
	analysis := Analysis{Safe: []int{}, Mines: []int{}, Probability: make([]float64, len(odds))}
	for cell, face := range []byte(pos.Faces) {
		if face == '*' {
			analysis.Probability[cell] = 1
		}
	}
	for _, cell := range p.closed {
		analysis.Probability[cell] = odds[cell].chance
		switch odds[cell].verdict {
		case safe:
			analysis.Safe = append(analysis.Safe, cell)
		case mine:
			analysis.Mines = append(analysis.Mines, cell)
		case unknown:
		}
	}
	return analysis, nil
}

// A verdict is what has been proved of a cell.
type verdict uint8

const (
	unknown verdict = iota
	safe
	mine
)

// A finding is a verdict, kept apart from the chance because that is rounded.
type finding struct {
	verdict verdict
	chance  float64
}

// A share counts, over all layouts, the cells of a set that hold a mine and
// those that do not.
type share struct{ mined, clear weight }

// add counts layouts in which that many of size cells hold a mine.
func (s *share) add(layouts weight, mines, size int) {
	s.mined = s.mined.plus(layouts.times(weight{value: float64(mines)}))
	s.clear = s.clear.plus(layouts.times(weight{value: float64(size - mines)}))
}

// assign gives the finding to each cell of the set: they are interchangeable.
func (s share) assign(findings []finding, cells []int) {
	found := finding{chance: s.mined.shareOf(s.mined.plus(s.clear))}
	if s.mined.isZero() {
		found = finding{safe, 0}
	} else if s.clear.isZero() {
		found = finding{mine, 1}
	}
	for _, cell := range cells {
		findings[cell] = found
	}
}

// solve returns a finding for every closed cell, indexed by cell, and the number of layouts.
//
// Clues that share no cell constrain each other only through the mine total. So
// each group of clues is counted alone, for each number of mines that it might
// hold, and the groups are then joined with the cells that no clue touches.
func (p problem) solve(work *budget) ([]finding, weight, error) {
	findings := make([]finding, p.grid.Cells())
	if !work.spend(len(findings) + 100*len(p.clues)) {
		return nil, weight{}, ErrBudget
	}
	clues, ok := propagate(p.clues, findings)
	if !ok {
		return nil, weight{}, ErrContradiction
	}
	groups, untouched := split(clues, p.closed, findings)
	mines := p.mines
	for _, cell := range p.closed {
		if findings[cell].verdict == mine {
			mines--
		}
	}

	// before[i] counts the layouts of the first i groups together.
	before := make([]tally, len(groups)+1)
	before[0] = tally{0, []weight{one}}
	for i, g := range groups {
		if err := g.count(work); err != nil {
			return nil, weight{}, err
		}
		own := g.layouts()
		if !work.spend(len(own.weights) * len(before[i].weights)) {
			return nil, weight{}, ErrBudget
		}
		for k, w := range own.weights {
			before[i+1].addShifted(before[i], own.least+k, w)
		}
	}

	after, rest, layouts := spread(before[len(groups)], mines, len(untouched))
	if layouts.isZero() {
		least, most := before[len(groups)].bounds()
		settled := p.mines - mines
		return nil, weight{}, &TotalError{Mines: p.mines, Least: settled + least, Most: settled + most + len(untouched)}
	}
	rest.assign(findings, untouched)
	for i, g := range slices.Backward(groups) {
		var outside tally
		outside, after = unjoin(before[i], g.layouts(), after)
		g.weigh(outside, findings)
	}
	return findings, layouts, nil
}

// bounds returns the fewest and the most mines that have a layout.
func (t tally) bounds() (least, most int) {
	least = t.least + len(t.weights)
	for i, w := range t.weights {
		if !w.isZero() {
			least, most = min(least, t.least+i), t.least+i
		}
	}
	return least, most
}

// spread puts the mines that the groups leave over on the untouched cells. It
// returns the ways to do so for each number of mines in the groups, and the
// number of whole layouts.
func spread(groups tally, mines, untouched int) (ways tally, rest share, layouts weight) {
	row := binomials(untouched, mines-groups.least)
	ways = groups.blank()
	for i, w := range groups.weights {
		if left := mines - groups.least - i; 0 <= left && left < len(row) && !w.isZero() {
			ways.weights[i] = row[left]
			rest.add(w.times(row[left]), left, untouched)
			layouts = layouts.plus(w.times(row[left]))
		}
	}
	return ways, rest, layouts
}

// unjoin takes one group off the end of the chain. Given the ways to finish a
// layout after the group, it returns the ways to lay out everything outside the
// group for each of its own mine counts, and the ways to finish from before it.
func unjoin(before, own, after tally) (outside, from tally) {
	outside, from = own.blank(), before.blank()
	for j, earlier := range before.weights {
		for k, w := range own.weights {
			later := after.weights[j+k]
			outside.weights[k] = outside.weights[k].plus(earlier.times(later))
			from.weights[j] = from.weights[j].plus(w.times(later))
		}
	}
	return outside, from
}
