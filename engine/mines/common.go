package mines

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// Meet shows the cells that are open on all of the boards. Marks are shown only of a single board: with
// two, a racer could flag a cell and learn from the common board whether their rival has flagged it too.
func (b *board) Meet(boards []engine.Board) {
	first, rest := boards[0].(*board), boards[1:]
	for cell, face := range first.faces {
		closed := func(other engine.Board) bool { return grid.IsClosed(other.(*board).faces[cell]) }
		if face == b.faces[cell] || len(rest) > 0 && (grid.IsClosed(face) || slices.ContainsFunc(rest, closed)) {
			continue
		}
		if b.show(cell, face); grid.IsClue(face) {
			b.opened++
		}
	}
}

// Holds is false for a chord that has opened a cell which is closed here.
func (b *board) Holds(move engine.Move, on engine.Board) bool {
	if move.Cell < 0 || move.Cell >= len(b.faces) || b.faces[move.Cell] == grid.Closed {
		return false
	}
	if move.Action == Chord {
		for n := range b.grid.Around(move.Cell) {
			if grid.IsClosed(b.faces[n]) && !grid.IsClosed(on.(*board).faces[n]) {
				return false
			}
		}
	}
	return true
}
