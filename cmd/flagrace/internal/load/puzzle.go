package load

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
)

// A Puzzle is a Minesweeper board that is played as a challenge, so that racers
// know which cells to open and nothing that they do is ranked.
type Puzzle struct {
	mines.Solution
	// Route is an order of clicks that clears the board with none wasted.
	Route []int
}

// NewPuzzle makes a random board with those options.
func NewPuzzle(options mines.Options) (*Puzzle, error) {
	raw, err := json.Marshal(options)
	if err != nil {
		return nil, err
	}
	variant, err := mines.Game.Variant(raw)
	if err != nil {
		return nil, err
	}
	generated, err := variant.Generate(engine.NewSeed(), engine.AnyStart)
	if err != nil {
		return nil, err
	}
	var p Puzzle
	if err := json.Unmarshal(generated.Solution(), &p.Solution); err != nil {
		return nil, err
	}
	board := engine.OpenedBoard(generated)
	for cell, under := range p.Layout {
		if under == '*' {
			continue
		}
		before := board.Progress()
		if _, _ = board.Play(engine.Move{Action: mines.Reveal, Cell: cell}); board.Progress() > before {
			p.Route = append(p.Route, cell)
		}
	}
	return &p, nil
}
