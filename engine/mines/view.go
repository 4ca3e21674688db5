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
	// Ahead has the faces of closed cells that are proved safe, for a racer who has asked for them.
	Ahead *Change `json:"ahead,omitempty"`
}

// Change gives the new face of each cell that has changed.
type Change struct {
	Cells []int  `json:"cells"`
	Faces string `json:"faces"`
	// Ahead has those that have newly been proved safe, as in a [View].
	Ahead *Change `json:"ahead,omitempty"`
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

func (b *board) view() View {
	return View{Width: b.grid.Width, Height: b.grid.Height, Mines: b.mines, Faces: string(b.faces)}
}

func (b *board) View() json.RawMessage { return wire.JSON(b.view()) }

func (b *board) Change() json.RawMessage {
	b.preview = nil // it would miss this change, and it is large
	if len(b.changed) == 0 {
		return nil
	}
	return append(b.takeChange(0), '}')
}

// takeChange returns a [Change] without its closing brace, with room for that many cells more.
// It is written by hand, since every move makes one.
func (b *board) takeChange(more int) []byte {
	slices.Sort(b.changed)
	cells := slices.Compact(b.changed)
	b.changed = b.changed[:0]
	return appendFaces(make([]byte, 0, 56+6*(len(cells)+more)), cells, b.faces)
}

// appendFaces opens an object with some cells, at least one, and their faces on a board. No face needs escaping.
func appendFaces(to []byte, cells []int, board []byte) []byte {
	to = append(to, `{"cells":[`...)
	for _, cell := range cells {
		to = append(strconv.AppendInt(to, int64(cell), 10), ',')
	}
	to = append(to[:len(to)-1], `],"faces":"`...)
	for _, cell := range cells {
		to = append(to, board[cell])
	}
	return append(to, '"')
}
