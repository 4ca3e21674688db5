package mines

import (
	"encoding/json"
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/engine/internal/wire"
)

// View is a board as its player sees it.
type View struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Mines is how many there are in all.
	Mines int `json:"mines"`
	// Faces has one character a cell: '#' closed, '0' to '8', 'F' flagged,
	// '?' question-marked or '*' an opened mine.
	Faces string `json:"faces"`
}

// Change gives the new face of each cell that has changed.
type Change struct {
	Cells []int  `json:"cells"`
	Faces string `json:"faces"`
}

// Apply brings a view up to date. It ignores cells that the view does not have.
func (v *View) Apply(change Change) {
	faces := []byte(v.Faces)
	for i, cell := range change.Cells {
		if 0 <= cell && cell < len(faces) && i < len(change.Faces) {
			faces[cell] = change.Faces[i]
		}
	}
	v.Faces = string(faces)
}

func (b *board) View() json.RawMessage {
	return wire.JSON(View{Width: b.grid.Width, Height: b.grid.Height, Mines: b.mines, Faces: string(b.faces)})
}

func (b *board) Change() json.RawMessage {
	if len(b.changed) == 0 {
		return nil
	}
	slices.Sort(b.changed)
	cells := slices.Compact(b.changed)
	// It is a [Change], written by hand since every move makes one. No face needs escaping.
	change := append(make([]byte, 0, 24+6*len(cells)), `{"cells":[`...)
	for _, cell := range cells {
		change = append(strconv.AppendInt(change, int64(cell), 10), ',')
	}
	change = append(change[:len(change)-1], `],"faces":"`...)
	for _, cell := range cells {
		change = append(change, b.faces[cell])
	}
	b.changed = b.changed[:0]
	return append(change, `"}`...)
}
