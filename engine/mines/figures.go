package mines

import (
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/measure"
)

func (game) Measure(raw json.RawMessage) func([]engine.Move) engine.Figures {
	v, under, ok := readSolution(raw)
	if !ok {
		return nil
	}
	ideal := measure.Of(v.grid(), under)
	return func(moves []engine.Move) engine.Figures {
		b := newBoard(v, under)
		for _, move := range moves {
			_, _ = b.Play(move) // it was accepted once
		}
		return figuresOf(ideal, b, moves)
	}
}

// figuresOf takes the board as the moves have left it.
func figuresOf(ideal *measure.Board, b *board, moves []engine.Move) engine.Figures {
	flags := slices.ContainsFunc(moves, func(move engine.Move) bool { return move.Action == Mark && move.Mark == "flag" })
	return engine.Figures{Needed: ideal.ThreeBV(), Cleared: ideal.Cleared(b.faces), Clicks: len(moves), NoFlags: !flags}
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
