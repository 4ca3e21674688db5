// Package grid is the geometry and the faces of a Minesweeper board.
package grid

import "iter"

// The faces of a cell, beside the digits '0' to '8'.
const (
	Closed   = '#'
	Flag     = 'F'
	Question = '?'
	Mine     = '*'
)

// IsClosed reports whether a face hides what is under it, marked or not.
func IsClosed(face byte) bool { return face == Closed || face == Flag || face == Question }

// IsClue reports whether a face is a number.
func IsClue(face byte) bool { return '0' <= face && face <= '8' }

// A Grid numbers its cells y*Width + x.
type Grid struct{ Width, Height int }

// Cells is the number of cells.
func (g Grid) Cells() int { return g.Width * g.Height }

// Around yields the up to eight neighbours of a cell, in rising order.
func (g Grid) Around(cell int) iter.Seq[int] {
	return func(yield func(int) bool) {
		x, y := cell%g.Width, cell/g.Width
		for ny := max(y-1, 0); ny <= min(y+1, g.Height-1); ny++ {
			for nx := max(x-1, 0); nx <= min(x+1, g.Width-1); nx++ {
				if n := ny*g.Width + nx; n != cell && !yield(n) {
					return
				}
			}
		}
	}
}

// Needs returns a number's closed neighbours, marked or not, and how many of them are mines. A face that is no number needs nothing.
func (g Grid) Needs(faces []byte, clue int) (cells []int, mines int) {
	if !IsClue(faces[clue]) {
		return nil, 0
	}
	closed := make([]int, 0, 8) // on the stack, since most numbers have none
	mines = int(faces[clue] - '0')
	for n := range g.Around(clue) {
		if faces[n] == Mine {
			mines--
		} else if IsClosed(faces[n]) {
			closed = append(closed, n)
		}
	}
	return append(cells, closed...), mines
}

// Distance is the number of king's moves between two cells.
func (g Grid) Distance(a, b int) int {
	dx, dy := a%g.Width-b%g.Width, a/g.Width-b/g.Width
	return max(dx, -dx, dy, -dy)
}

// Middle is the cell in the middle, or just right of and below it.
func (g Grid) Middle() int { return g.Height/2*g.Width + g.Width/2 }

// Pack returns a bit for each cell, the highest of a byte first, which is set for those that are given.
func (g Grid) Pack(cells []int) []byte {
	bits := make([]byte, (g.Cells()+7)/8)
	for _, cell := range cells {
		bits[cell/8] |= 0x80 >> (cell % 8)
	}
	return bits
}

// Unpack undoes [Grid.Pack]. It ignores bits past the last cell, and takes missing ones as clear.
func (g Grid) Unpack(bits []byte) (cells []int) {
	for cell := range min(g.Cells(), 8*len(bits)) {
		if bits[cell/8]&(0x80>>(cell%8)) != 0 {
			cells = append(cells, cell)
		}
	}
	return cells
}
