package mines

import (
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/deduce"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// What lies under a cell that the visible numbers prove safe is no secret, since anyone could open
// it at no risk. Its face can therefore be sent ahead, and the player's click drawn with no wait.
//
// The prover alone chooses these cells, and it is shown only open faces. A face that has been sent
// ahead is never used to prove more. The layout is read only to say what the chosen cells hold, and
// to follow the opening behind a 0, all of which one click on that cell would show.

// A preview is what has been sent ahead of one board.
type preview struct {
	prover *deduce.Prover
	sent   []bool
	added  []int
}

// lookAhead brings the preview up to the board, and returns the cells that are new to it, in order.
// They are good until the next call.
func (b *board) lookAhead() []int {
	if b.preview == nil {
		b.preview = &preview{prover: deduce.New(b.grid), sent: make([]bool, len(b.faces))}
		for cell, face := range b.faces {
			b.preview.prover.See(cell, face)
		}
	}
	p := b.preview
	for _, cell := range b.changed {
		p.prover.See(cell, b.faces[cell])
	}
	p.added = p.added[:0]
	add := func(cell int) {
		if !p.sent[cell] && grid.IsClosed(b.faces[cell]) {
			p.sent[cell], p.added = true, append(p.added, cell)
		}
	}
	for _, cell := range p.prover.Prove() {
		add(cell)
	}
	for next := 0; next < len(p.added); next++ {
		if from := p.added[next]; b.under[from] == '0' {
			for n := range b.grid.Around(from) {
				add(n)
			}
		}
	}
	slices.Sort(p.added)
	return p.added
}

// ViewAhead is View, with the faces of all closed cells that are proved safe.
func (b *board) ViewAhead() json.RawMessage {
	b.lookAhead()
	cells, faces := []int{}, []byte{}
	for cell, sent := range b.preview.sent {
		if sent && grid.IsClosed(b.faces[cell]) {
			cells, faces = append(cells, cell), append(faces, b.under[cell])
		}
	}
	view := b.view()
	view.Ahead = &Change{Cells: cells, Faces: string(faces)}
	return wire.JSON(view)
}

// ChangeAhead is Change, with the faces of the cells that have been proved safe since this or ViewAhead was last called.
func (b *board) ChangeAhead() json.RawMessage {
	if len(b.changed) == 0 {
		return nil
	}
	added := b.lookAhead()
	change := b.takeChange(len(added))
	if len(added) > 0 {
		change = append(appendFaces(append(change, `,"ahead":`...), added, b.under), '}')
	}
	return append(change, '}')
}
