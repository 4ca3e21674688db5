package solver

import (
	"errors"
	"slices"

	"github.com/flagrace/flagrace/engine"
)

// proofBudget bounds the search for a short proof of what is already known.
const proofBudget budget = 5_000_000

// Hint names a safe cell whenever the position proves one, or else a mine, with
// the fewest clues that it can find to prove it. With no safe cell it also
// offers the guess that is likeliest to win.
func (pos Position) Hint() engine.Hint { return pos.hint(solveBudget) }

func (pos Position) hint(work budget) engine.Hint {
	hint := engine.Hint{Kind: engine.HintNone, Because: []int{}}
	p, err := pos.problem()
	if err != nil {
		return hint
	}
	findings, layouts, err := p.solve(&work)
	exhausted := errors.Is(err, ErrBudget)
	if err != nil && !exhausted {
		return hint
	}
	for _, claim := range []verdict{safe, mine} {
		found := newProver(p, claim).proofAmong(p.closed, findings, exhausted)
		if found == nil {
			continue
		}
		hint = p.hintOf(found, claim)
		if claim == safe {
			return hint
		}
		break
	}
	if hint.Exhausted = exhausted; !exhausted {
		hint.Guess = newGuesser(p, findings, layouts, &work).best()
	}
	return hint
}

// HintAt proves that one closed cell is safe, or that it is a mine, with the fewest clues
// that it can find. The hint's kind is none if the position proves neither.
func (pos Position) HintAt(cell int) engine.Hint {
	hint := engine.Hint{Kind: engine.HintNone, Because: []int{}}
	p, err := pos.problem()
	if err != nil || !slices.Contains(p.closed, cell) {
		return hint
	}
	work := solveBudget
	findings, _, err := p.solve(&work)
	hint.Exhausted = errors.Is(err, ErrBudget)
	if err != nil && !hint.Exhausted {
		return hint
	}
	for _, claim := range []verdict{safe, mine} {
		if found := newProver(p, claim).proofAmong([]int{cell}, findings, hint.Exhausted); found != nil {
			return p.hintOf(found, claim)
		}
	}
	return hint
}

// proofAmong proves the claim for one of the cells, or returns nil. The findings are not read if the solver was exhausted.
func (pr *prover) proofAmong(cells []int, findings []finding, exhausted bool) *proof {
	if exhausted {
		// The whole is too hard, but a corner of it may still be easy.
		return pr.shortProof(cells)
	}
	return pr.simplestProof(slices.DeleteFunc(slices.Clone(cells), func(cell int) bool {
		return findings[cell].verdict != pr.claim
	}))
}

func (p problem) hintOf(found *proof, claim verdict) engine.Hint {
	hint := engine.Hint{Kind: engine.HintMine, Cell: &found.cell, Because: []int{}, UsesTotal: found.usesTotal}
	if claim == safe {
		hint.Kind = engine.HintSafe
	}
	for _, i := range found.clues {
		hint.Because = append(hint.Because, p.clues[i].at)
	}
	slices.Sort(hint.Because)
	return hint
}
