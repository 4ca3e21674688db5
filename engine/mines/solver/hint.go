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
		var found *proof
		if prover := newProver(p, claim); exhausted {
			// The whole is too hard, but a corner of it may still be easy.
			found = prover.shortProof(p.closed)
		} else {
			found = prover.simplestProof(slices.DeleteFunc(slices.Clone(p.closed), func(cell int) bool {
				return findings[cell].verdict != claim
			}))
		}
		if found == nil {
			continue
		}
		hint.Kind, hint.Cell, hint.UsesTotal = engine.HintMine, &found.cell, found.usesTotal
		for _, i := range found.clues {
			hint.Because = append(hint.Because, p.clues[i].at)
		}
		slices.Sort(hint.Because)
		if claim == safe {
			hint.Kind = engine.HintSafe
			return hint
		}
		break
	}
	if hint.Exhausted = exhausted; !exhausted {
		hint.Guess = newGuesser(p, findings, layouts, &work).best()
	}
	return hint
}
