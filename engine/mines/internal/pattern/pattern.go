// Package pattern names the kinds of deduction that players learn. It sees only what a player does.
package pattern

import (
	"bytes"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// The patterns. Each is also the name of the lesson that drills it.
const (
	// Count is a number with as many closed neighbours as it says.
	Count = "count"
	// Clear is a number whose mines have all been found.
	Clear = "clear"
	// These three are numbers side by side, with no known mine beside them.
	OneOne    = "1-1"
	OneTwo    = "1-2"
	OneTwoOne = "1-2-1"
	// Reduction is any other two numbers together.
	Reduction = "reduction"
	// Chain is three numbers or more.
	Chain = "chain"
	// Total needs the number of mines that are left.
	Total = "total"
	// Guess is for a position that proves no cell safe.
	Guess = "guess"
)

// A Position is a board's faces without the player's marks. A mine that is known has the face of an opened one.
type Position struct {
	grid.Grid
	Faces []byte
}

// Of copies a board's faces, less their marks.
func Of(g grid.Grid, faces []byte) Position {
	return Position{g, bytes.Map(func(face rune) rune {
		if grid.IsClosed(byte(face)) {
			return grid.Closed
		}
		return face
	}, faces)}
}

// FindMines shows the mines that single numbers prove, and returns the cells that single numbers then prove safe.
func (p Position) FindMines() (safe []int) {
	for clue := range p.Faces {
		if cells, mines := p.Needs(p.Faces, clue); mines == len(cells) {
			for _, cell := range cells {
				p.Faces[cell] = grid.Mine
			}
		}
	}
	for clue := range p.Faces {
		if cells, mines := p.Needs(p.Faces, clue); mines == 0 {
			safe = append(safe, cells...)
		}
	}
	return safe
}

// Name returns the pattern of a solver's proof, and the numbers that make it up.
func (p Position) Name(proof engine.Hint) (name string, clues []int) {
	switch {
	case proof.UsesTotal:
		return Total, proof.Because
	case len(proof.Because) == 0:
		return Guess, proof.Because
	case len(proof.Because) == 1 && proof.Kind == engine.HintMine:
		return Count, proof.Because
	case len(proof.Because) == 1:
		return Clear, proof.Because
	}
	for _, clue := range proof.Because {
		row := p.oneTwoOneAt(clue)
		if row != nil && !slices.ContainsFunc(proof.Because, func(other int) bool { return !slices.Contains(row, other) }) {
			return OneTwoOne, row
		}
	}
	if len(proof.Because) > 2 {
		return Chain, proof.Because
	}
	return p.pairName(proof.Because[0], proof.Because[1]), proof.Because
}

// MayShow is false if a pattern is one of numbers side by side, and the position has no such numbers. It is far cheaper than a proof.
func (p Position) MayShow(name string) bool {
	if name != OneOne && name != OneTwo && name != OneTwoOne {
		return true
	}
	for a, face := range p.Faces {
		if face != '1' && face != '2' {
			continue
		}
		if name == OneTwoOne && p.oneTwoOneAt(a) != nil {
			return true
		}
		for b := range p.Around(a) {
			if name != OneTwoOne && p.Faces[b] == '1' && p.pairName(a, b) == name {
				return true
			}
		}
	}
	return false
}

// isPlain reports whether a cell shows that number, with no known mine beside it.
func (p Position) isPlain(clue, number int) bool {
	_, mines := p.Needs(p.Faces, clue)
	return mines == number && int(p.Faces[clue]-'0') == number
}

func (p Position) pairName(a, b int) string {
	inLine := p.Distance(a, b) == 1 && (a/p.Width == b/p.Width || a%p.Width == b%p.Width)
	switch {
	case inLine && p.isPlain(a, 1) && p.isPlain(b, 1):
		return OneOne
	case inLine && (p.isPlain(a, 1) && p.isPlain(b, 2) || p.isPlain(a, 2) && p.isPlain(b, 1)):
		return OneTwo
	}
	return Reduction
}

// oneTwoOneAt returns a 2 with the 1s on either side of it, if it faces a straight wall of three closed cells.
func (p Position) oneTwoOneAt(two int) []int {
	wall, _ := p.Needs(p.Faces, two)
	if len(wall) != 3 || !p.isPlain(two, 2) || wall[1]-wall[0] != wall[2]-wall[1] {
		return nil
	}
	if step := wall[1] - wall[0]; (step == 1 || step == p.Width) && p.isPlain(two-step, 1) && p.isPlain(two+step, 1) {
		return []int{two - step, two, two + step}
	}
	return nil
}

// PairNear names the nearest two numbers that prove something together, within two cells of a cell, or returns "".
func (p Position) PairNear(cell int) (name string) {
	const reach = 2
	var near []int
	for clue := max(cell-reach*(p.Width+1), 0); clue < min(cell+reach*(p.Width+1)+1, len(p.Faces)); clue++ {
		if p.Distance(cell, clue) <= reach && grid.IsClue(p.Faces[clue]) {
			near = append(near, clue)
		}
	}
	nearest := 2*reach + 1
	for _, a := range near {
		for _, b := range near {
			if distance := p.Distance(cell, a) + p.Distance(cell, b); distance < nearest && p.provesBeside(a, b) {
				nearest = distance
				name, _ = p.Name(engine.Hint{Because: []int{a, b}})
			}
		}
	}
	return name
}

// provesBeside reports whether a needs as many more mines than b as it has cells of its own, which settles the cells that they do not share.
func (p Position) provesBeside(a, b int) bool {
	cellsA, minesA := p.Needs(p.Faces, a)
	cellsB, minesB := p.Needs(p.Faces, b)
	own := slices.DeleteFunc(slices.Clone(cellsA), func(cell int) bool { return slices.Contains(cellsB, cell) })
	return len(own) < len(cellsA) && !slices.Equal(cellsA, cellsB) && minesA-minesB == len(own)
}

// SingleProof returns one number that settles a cell by itself, or none.
func (p Position) SingleProof(cell int) []int {
	for clue := range p.Around(cell) {
		if p.Settles([]int{clue}, cell) {
			return []int{clue}
		}
	}
	return nil
}

// Settles reports whether a few numbers leave a closed cell only one way to be.
func (p Position) Settles(clues []int, cell int) bool {
	return !p.allows(clues, cell, grid.Mine) || !p.allows(clues, cell, opened)
}

// opened stands for a safe cell whose number is not known.
const opened = ' '

// allows reports whether some numbers can all be right if a closed cell has that face. It tries every way, so they must be few.
func (p Position) allows(clues []int, cell int, face byte) bool {
	p.Faces[cell] = face
	defer func() { p.Faces[cell] = grid.Closed }()
	next := -1
	for _, clue := range clues {
		cells, mines := p.Needs(p.Faces, clue)
		if mines < 0 || mines > len(cells) {
			return false
		} else if len(cells) > 0 {
			next = cells[0]
		}
	}
	return next < 0 || p.allows(clues, next, grid.Mine) || p.allows(clues, next, opened)
}
