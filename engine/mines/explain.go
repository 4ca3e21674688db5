package mines

import (
	"bytes"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/pattern"
)

// A Proof is a hint as a review draws it. Its numbers prove its cell only together with its Mines, so whoever shows one must show both.
type Proof struct {
	engine.Hint
	// Mines are the closed cells that the proof takes as mines. A single number proves each of them.
	Mines []int `json:"mines"`
	// MinesLeft is the total less Mines and the mines that were opened. It is set if the proof uses the total.
	MinesLeft int `json:"minesLeft,omitempty"`
}

// An explainer reasons about a position as a player does: it finds the mines that single numbers prove, and goes on from there.
type explainer struct {
	board *board
	// plain is the position without marks, and known is plain with those mines shown.
	plain, known pattern.Position
	// safe are the cells that single numbers prove safe, once those mines are known.
	safe []int
}

func newExplainer(b *board) explainer {
	e := explainer{board: b, plain: pattern.Of(b.grid, b.faces), known: pattern.Of(b.grid, b.faces)}
	e.safe = e.known.FindMines()
	return e
}

// isFound reports whether a cell is closed, and a single number proves it a mine.
func (e explainer) isFound(cell int) bool { return e.known.Faces[cell] != e.plain.Faces[cell] }

// wayOn returns the easiest proof of a safe cell, or else the best guess, with the lesson that teaches it.
func (e explainer) wayOn() (proof Proof, lesson string) {
	proof, lesson = e.proofOf(e.board.positionOf(e.known).Hint())
	if proof.Kind != engine.HintSafe {
		lesson = pattern.Guess
	}
	return proof, lesson
}

// settle returns the easiest proof of what one closed cell holds, with its lesson. The proof's kind is none if there is none.
func (e explainer) settle(cell int) (proof Proof, lesson string) {
	if e.isFound(cell) {
		hint := engine.Hint{Kind: engine.HintMine, Cell: &cell, Because: e.plain.SingleProof(cell)}
		return Proof{Hint: hint, Mines: []int{}}, pattern.Count
	}
	return e.proofOf(e.board.positionOf(e.known).HintAt(cell))
}

// proofOf takes a hint for the known position, and adds the found mines that it rests on: those beside its numbers,
// or all of them if it uses the total.
func (e explainer) proofOf(hint engine.Hint) (proof Proof, lesson string) {
	lesson, hint.Because = e.known.Name(hint)
	proof = Proof{Hint: hint, Mines: []int{}}
	for cell := range e.known.Faces {
		touches := func(clue int) bool { return e.known.Distance(cell, clue) == 1 }
		if e.isFound(cell) && (hint.UsesTotal || slices.ContainsFunc(hint.Because, touches)) {
			proof.Mines = append(proof.Mines, cell)
		}
	}
	if hint.UsesTotal {
		proof.MinesLeft = e.board.mines - bytes.Count(e.known.Faces, []byte{grid.Mine})
	}
	return proof, lesson
}

// hintOf returns a hint whose numbers are enough with no mine shown: the proof's own, and one for each of its mines.
func (e explainer) hintOf(proof Proof) engine.Hint {
	hint := proof.Hint
	hint.Because = slices.Clone(hint.Because)
	for _, mine := range proof.Mines {
		hint.Because = append(hint.Because, e.plain.SingleProof(mine)...)
	}
	slices.Sort(hint.Because)
	hint.Because = slices.Compact(hint.Because)
	return hint
}
