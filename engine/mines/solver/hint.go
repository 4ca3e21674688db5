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
	p, err := pos.problem()
	if err != nil {
		return noHint()
	}
	findings, layouts, err := p.solve(&work)
	hint := p.hintAmong(p.closed, findings, err)
	if hint.Kind == engine.HintSafe {
		return hint
	}
	if hint.Exhausted = errors.Is(err, ErrBudget); err == nil {
		hint.Guess = newGuesser(p, findings, layouts, &work).best()
	}
	return hint
}

// HintAt proves that one closed cell is safe, or that it is a mine, with the fewest clues
// that it can find. The hint's kind is none if the position proves neither.
func (pos Position) HintAt(cell int) engine.Hint {
	p, err := pos.problem()
	if err != nil || !slices.Contains(p.closed, cell) {
		return noHint()
	}
	findings, _, err := p.solve(new(solveBudget))
	return p.hintAmong([]int{cell}, findings, err)
}

func noHint() engine.Hint { return engine.Hint{Kind: engine.HintNone, Because: []int{}} }

// hintAmong proves one of the cells safe, or else one of them a mine. It takes the findings and the error of the problem's solution.
func (p problem) hintAmong(cells []int, findings []finding, err error) engine.Hint {
	hint := noHint()
	hint.Exhausted = errors.Is(err, ErrBudget)
	for _, claim := range []verdict{safe, mine} {
		var found *proof
		if hint.Exhausted {
			// The whole is too hard, but a corner of it may still be easy.
			found = newProver(p, claim).shortProof(cells)
		} else if err == nil {
			found = newProver(p, claim).simplestProof(slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return findings[cell].verdict != claim }))
		}
		if found != nil {
			return p.hintOf(found, claim)
		}
	}
	return hint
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
