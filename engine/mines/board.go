package mines

import (
	"bytes"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// The actions of a move.
const (
	Reveal = "reveal"
	Chord  = "chord"
	Mark   = "mark"
)

var markFaces = map[string]byte{"flag": grid.Flag, "question": grid.Question, "none": grid.Closed}

type board struct {
	grid  grid.Grid
	mines int
	// under is the puzzle's, shared and read-only. It is nil on a blank board.
	under   []byte
	faces   []byte
	opened  int   // safe cells only
	changed []int // since the last Change
	// preview is nil unless faces are being sent ahead.
	preview *preview
}

func newBoard(v variant, under []byte) *board {
	g := v.grid()
	return &board{grid: g, mines: v.options.Mines, under: under, faces: bytes.Repeat([]byte{grid.Closed}, g.Cells())}
}

func (b *board) Features() engine.BoardFeatures {
	return engine.BoardFeatures{Hints: b, Ahead: b, Crossing: b, Steps: len(b.faces) - b.mines}
}

func (b *board) Progress() float64 {
	return float64(b.opened) / float64(len(b.faces)-b.mines)
}

func (b *board) Play(move engine.Move) (int, error) {
	if move.Cell < 0 || move.Cell >= len(b.faces) {
		return 0, fmt.Errorf("cell %d is off the board: cells are 0 to %d", move.Cell, len(b.faces)-1)
	}
	switch move.Action {
	case Reveal:
		if b.under == nil && b.canOpen(move.Cell) {
			return 0, engine.ErrNeedsPuzzle
		}
		return b.reveal(move.Cell), nil
	case Chord:
		return b.chord(move.Cell), nil
	case Mark:
		return 0, b.mark(move.Cell, move.Mark)
	}
	return 0, fmt.Errorf("there is no action %.40q in Minesweeper: choose reveal, chord or mark", move.Action)
}

func (b *board) canOpen(cell int) bool {
	return b.faces[cell] == grid.Closed || b.faces[cell] == grid.Question
}

func (b *board) show(cell int, face byte) {
	b.faces[cell] = face
	b.changed = append(b.changed, cell)
}

// reveal opens a cell, and outward from a 0. It returns the mines hit.
func (b *board) reveal(cell int) int {
	if !b.canOpen(cell) {
		return 0
	}
	// The cells just shown are also the queue of the cascade.
	next := len(b.changed)
	b.show(cell, b.under[cell])
	if b.under[cell] == grid.Mine {
		return 1
	}
	for ; next < len(b.changed); next++ {
		b.opened++
		if from := b.changed[next]; b.faces[from] == '0' {
			for n := range b.grid.Around(from) {
				if b.canOpen(n) {
					b.show(n, b.under[n])
				}
			}
		}
	}
	return 0
}

// canChord checks only the count of flags, not where they are. A mine that was
// hit earlier counts as a flag.
func (b *board) canChord(cell int) bool {
	if !grid.IsClue(b.faces[cell]) {
		return false
	}
	flags := 0
	for n := range b.grid.Around(cell) {
		if b.faces[n] == grid.Flag || b.faces[n] == grid.Mine {
			flags++
		}
	}
	return flags == int(b.faces[cell]-'0')
}

func (b *board) chord(cell int) (mines int) {
	if !b.canChord(cell) {
		return 0
	}
	for n := range b.grid.Around(cell) {
		mines += b.reveal(n)
	}
	return mines
}

// Risky reports whether a move relies on flags.
func (*board) Risky(move engine.Move) bool { return move.Action == Chord }

// Crosses reports whether a move might not do what its sender meant, because of a teammate's move
// that they had not seen. That one has changed the board, and hit says whether it hit a mine.
func (b *board) Crosses(move, unseen engine.Move, hit bool) bool {
	switch {
	case move.Action == Reveal: // it may have taken away a flag that the sender knew to be in the way
		return unseen.Action == Mark && unseen.Cell == move.Cell
	case move.Action != Chord || move.Cell < 0 || move.Cell >= len(b.faces):
		return false
	}
	for n := range b.grid.Around(move.Cell) {
		if unseen.Action == Mark && unseen.Cell == n || hit && b.faces[n] == grid.Mine {
			return true
		}
	}
	return false
}

func (b *board) mark(cell int, mark string) error {
	face, ok := markFaces[mark]
	if !ok {
		return fmt.Errorf("there is no mark %.40q: choose flag, question or none", mark)
	}
	if grid.IsClosed(b.faces[cell]) && b.faces[cell] != face {
		b.show(cell, face)
	}
	return nil
}
