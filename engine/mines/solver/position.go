// Package solver works out exactly what a Minesweeper position proves. It sees
// what a player sees and never the hidden mines.
package solver

import (
	"errors"
	"fmt"

	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// A Position is a board as a player sees it; the fields are those of a view.
type Position struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Mines  int    `json:"mines"`
	Faces  string `json:"faces"`
}

var (
	// ErrContradiction says that no layout fits the clues and the mine count.
	ErrContradiction = errors.New("no layout of the mines fits these clues")
	// ErrBudget says that the position needs more work than the solver may do.
	ErrBudget = errors.New("this position needs more work than the solver's budget allows")
)

// A TotalError is the [ErrContradiction] of a position whose clues fit each other, and not its number of mines.
type TotalError struct {
	// Mines is the position's number. Least and Most are those of the layouts that fit its clues.
	Mines, Least, Most int
}

func (e *TotalError) Unwrap() error { return ErrContradiction }

func (e *TotalError) Error() string {
	allowed := fmt.Sprintf("from %d to %d", e.Least, e.Most)
	if e.Least == e.Most {
		allowed = fmt.Sprintf("exactly %d", e.Least)
	} else if e.Least < e.Mines && e.Mines < e.Most {
		allowed = "some other numbers " + allowed
	}
	return fmt.Sprintf("the number of mines on the whole board cannot be %d: these clues allow %s", e.Mines, allowed)
}

const maxSide = 100

// A clue says that exactly need of its closed cells hold a mine.
type clue struct {
	at    int // the open cell that shows it
	need  int
	cells []int
}

// A problem is a position boiled down to its unknowns.
type problem struct {
	grid   grid.Grid
	closed []int
	mines  int // those still hidden
	clues  []clue
}

// problem reads the faces. Flags count as closed cells on purpose: a player's
// flag may be wrong, and a proof must not be.
func (pos Position) problem() (problem, error) {
	p := problem{grid: grid.Grid{Width: pos.Width, Height: pos.Height}, mines: pos.Mines}
	if min(pos.Width, pos.Height) < 1 || max(pos.Width, pos.Height) > maxSide {
		return p, fmt.Errorf("a position cannot be %d×%d: width and height must be from 1 to %d", pos.Width, pos.Height, maxSide)
	}
	if len(pos.Faces) != p.grid.Cells() {
		return p, fmt.Errorf("a %d×%d position needs %d faces, not %d", pos.Width, pos.Height, p.grid.Cells(), len(pos.Faces))
	}
	faces := []byte(pos.Faces)
	for cell, face := range faces {
		switch {
		case grid.IsClosed(face):
			p.closed = append(p.closed, cell)
		case face == grid.Mine:
			p.mines--
		case grid.IsClue(face):
			if cells, need := p.grid.Needs(faces, cell); len(cells) > 0 || need != 0 {
				p.clues = append(p.clues, clue{at: cell, need: need, cells: cells})
			}
		default:
			return p, fmt.Errorf("cell %d has the face %q: a face is #, F, ?, * or 0 to 8", cell, face)
		}
	}
	return p, nil
}

// cluesByCell lists for each cell the clues that count it.
func (p problem) cluesByCell() [][]int {
	touching := make([][]int, p.grid.Cells())
	for i, c := range p.clues {
		for _, cell := range c.cells {
			touching[cell] = append(touching[cell], i)
		}
	}
	return touching
}

// A budget is a number of steps, never a time, so that an answer does not
// depend on the machine.
type budget int

// spend reports whether the steps were there to be spent.
func (b *budget) spend(steps int) bool {
	*b -= budget(steps)
	return *b >= 0
}
