package maze

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/maze/flags"
)

// Step is the one action of a move.
const Step = "step"

// View is a board as its player sees it.
type View struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Length is the number of cells in the whole path.
	Length int `json:"length"`
	// Flags has a picture's name for each cell.
	Flags []string `json:"flags"`
	// Walked lists cells in order, from 0.
	Walked []int `json:"walked"`
	// Places gives the ISO 3166 alpha-2 code of each cell whose name may be shown.
	Places map[int]string `json:"places"`
	Misses []Miss         `json:"misses"`
	// ShowMap is the option of that name.
	ShowMap bool `json:"showMap,omitempty"`
}

// Change is what has been added to a view.
type Change struct {
	Walked []int          `json:"walked"`
	Places map[int]string `json:"places"`
	Misses []Miss         `json:"misses,omitempty"`
}

// Apply brings a view up to date.
func (v *View) Apply(change Change) {
	v.Walked, v.Misses = append(v.Walked, change.Walked...), append(v.Misses, change.Misses...)
	if v.Places == nil {
		v.Places = map[int]string{}
	}
	maps.Copy(v.Places, change.Places)
}

// A Miss is a step onto a mine. The path may bend back beside itself, so a cell
// that is a mine from one side can be the way on from another.
type Miss struct {
	From int `json:"from"`
	Cell int `json:"cell"`
}

type board struct {
	*puzzle
	walked int // cells of the path
	misses []Miss
	// toldWalked and toldMisses are how much of each the last Change covered.
	toldWalked, toldMisses int
}

func newBoard(p *puzzle) *board { return &board{puzzle: p, walked: 1, toldWalked: 1} }

func (b *board) Features() engine.BoardFeatures { return engine.BoardFeatures{Steps: len(b.path) - 1} }

func (b *board) Progress() float64 { return float64(b.walked-1) / float64(len(b.path)-1) }

func (b *board) Play(move engine.Move) (int, error) {
	if move.Action != Step {
		return 0, fmt.Errorf("there is no action %.40q in the maze: choose step", move.Action)
	}
	step := Miss{From: b.path[b.walked-1], Cell: move.Cell}
	switch {
	case move.Cell < 0 || move.Cell >= len(b.grid):
		return 0, fmt.Errorf("cell %d is off the board: cells are 0 to %d", move.Cell, len(b.grid)-1)
	case b.walked == len(b.path), slices.Contains(b.path[:b.walked], move.Cell), slices.Contains(b.misses, step):
		return 0, nil
	case !slices.Contains(beside(b.size, step.From), move.Cell):
		return 0, fmt.Errorf("cell %d is not a neighbour of cell %d, where you stand", move.Cell, step.From)
	case move.Cell == b.path[b.walked]:
		b.walked++
		return 0, nil
	}
	b.misses = append(b.misses, step)
	return 1, nil
}

// since builds up what the player has earned past those counts. Nothing else
// puts a name into a message.
func (b *board) since(walked, misses int) Change {
	change := Change{Walked: b.path[walked:b.walked], Places: map[int]string{}, Misses: append([]Miss{}, b.misses[misses:]...)}
	for _, cell := range change.Walked {
		change.Places[cell] = b.grid[cell].Code
	}
	for _, miss := range change.Misses {
		change.Places[miss.Cell] = b.grid[miss.Cell].Code
	}
	return change
}

func (b *board) View() json.RawMessage {
	earned := b.since(0, 0)
	view := View{Width: b.size, Height: b.size, Length: len(b.path), Walked: earned.Walked, Places: earned.Places, Misses: earned.Misses, ShowMap: b.options.ShowMap}
	for cell, place := range b.grid {
		view.Flags = append(view.Flags, flags.ID(place.Code))
		if b.options.ShowNames {
			view.Places[cell] = place.Code
		}
	}
	return wire.JSON(view)
}

func (b *board) Change() json.RawMessage {
	if b.toldWalked == b.walked && b.toldMisses == len(b.misses) {
		return nil
	}
	change := b.since(b.toldWalked, b.toldMisses)
	b.toldWalked, b.toldMisses = b.walked, len(b.misses)
	return wire.JSON(change)
}
