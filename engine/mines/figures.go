package mines

import (
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/measure"
)

// Measurer returns a function that gives a run's 3BV, how much of it was cleared, and whether a flag was placed.
// It works from a [Solution], since to generate the puzzle again could be slow, and returns nil if that is not one.
func (game) Measurer(raw json.RawMessage) func([]engine.Move) (threeBV, cleared int, flagged bool) {
	v, under, ok := readSolution(raw)
	if !ok {
		return nil
	}
	ideal := measure.Of(v.grid(), under)
	return func(moves []engine.Move) (int, int, bool) {
		b := newBoard(v, under)
		for _, move := range moves {
			_, _ = b.Play(move) // it was accepted once
		}
		return ideal.ThreeBV(), ideal.Cleared(b.faces), placesFlag(moves)
	}
}

func readSolution(raw json.RawMessage) (v variant, under []byte, ok bool) {
	var solution Solution
	if json.Unmarshal(raw, &solution) != nil || solution.Width < 1 || len(solution.Layout) != solution.Width*solution.Height {
		return v, nil, false
	}
	var mines []int
	for cell, face := range solution.Layout {
		if face == grid.Mine {
			mines = append(mines, cell)
		}
	}
	v = variant{Options{Width: solution.Width, Height: solution.Height, Mines: len(mines)}}
	return v, lay(v.grid(), mines), true
}

func placesFlag(moves []engine.Move) bool {
	return slices.ContainsFunc(moves, func(move engine.Move) bool { return move.Action == Mark && move.Mark == "flag" })
}
