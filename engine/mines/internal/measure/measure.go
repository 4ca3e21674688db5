// Package measure works out the figures by which players compare boards. It is given every cell's face.
package measure

import "github.com/flagrace/flagrace/engine/mines/internal/grid"

// A Board knows which click of the ideal game opens each cell.
type Board struct {
	grid.Grid
	under []byte
	// Openings has the cells of each: the zeros that are joined, and the numbers around them.
	Openings [][]int
	// Lone lists the numbers that touch no opening, and so take a click each.
	Lone []int
	// opening is one more than the index of a zero's opening, or of the last to reach a number.
	opening []int
}

// Of takes a board with every cell open.
func Of(g grid.Grid, under []byte) *Board {
	b := &Board{Grid: g, under: under, opening: make([]int, len(under))}
	for first, face := range under {
		if face != '0' || b.opening[first] != 0 {
			continue
		}
		cells, id := []int{first}, len(b.Openings)+1
		b.opening[first] = id
		for i := 0; i < len(cells); i++ {
			if under[cells[i]] != '0' {
				continue
			}
			for n := range g.Around(cells[i]) {
				if b.opening[n] != id {
					b.opening[n], cells = id, append(cells, n)
				}
			}
		}
		b.Openings = append(b.Openings, cells)
	}
	for cell := range under {
		if b.isLone(cell) {
			b.Lone = append(b.Lone, cell)
		}
	}
	return b
}

func (b *Board) isLone(cell int) bool { return b.opening[cell] == 0 && b.under[cell] != grid.Mine }

// ThreeBV is the fewest clicks that clear the board without chords.
func (b *Board) ThreeBV() int { return len(b.Openings) + len(b.Lone) }

// Cleared is how much of the 3BV is open. An opening counts once all its zeros are: a flag may have held one back.
func (b *Board) Cleared(faces []byte) int {
	cleared := b.ThreeBV()
	for _, cell := range b.Lone {
		if grid.IsClosed(faces[cell]) {
			cleared--
		}
	}
	for _, cells := range b.Openings {
		for _, cell := range cells {
			if b.under[cell] == '0' && grid.IsClosed(faces[cell]) {
				cleared--
				break
			}
		}
	}
	return cleared
}

// Islands counts the groups of lone numbers that touch each other.
func (b *Board) Islands() (count int) {
	seen := make([]bool, len(b.under))
	for _, first := range b.Lone {
		if seen[first] {
			continue
		}
		count++
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			for n := range b.Around(queue[0]) {
				if b.isLone(n) && !seen[n] {
					seen[n], queue = true, append(queue, n)
				}
			}
		}
	}
	return count
}
