package mines

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/solver"
)

func (b *board) Hint() func() engine.Hint {
	if b.under == nil {
		// The first cell is safe wherever it is; the middle opens the most.
		middle := b.grid.Middle()
		return func() engine.Hint { return engine.Hint{Kind: engine.HintSafe, Cell: &middle, Because: []int{}} }
	}
	return b.position().Hint
}

func (b *board) position() solver.Position { return b.view().Position() }

// Position is the view as the solver takes it.
func (v View) Position() solver.Position {
	return solver.Position{Width: v.Width, Height: v.Height, Mines: v.Mines, Faces: v.Faces}
}
