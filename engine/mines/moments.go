package mines

import (
	"cmp"
	"errors"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/deduce"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/pattern"
	"github.com/flagrace/flagrace/engine/mines/solver"
)

const (
	// A review lists this many of each kind of moment.
	mostGuesses, mostPauses = 5, 3
	// A pause lasts a second, and three times as long as is usual between the run's moves.
	leastPauseMs, pauseFactor = 1000, 3
	// guessWork bounds the search for guesses, in cells of the positions that are solved. That is 100 Expert positions.
	guessWork = 48_000
)

// A moment is a position in a run that is worth another look.
type moment struct {
	// At is when the position stood, and Ms how long it was until the next move that changed it.
	At int64 `json:"at"`
	Ms int64 `json:"ms"`
	// Cell is that move's, or for a guess the cell that it opened.
	Cell int `json:"cell"`
	// Chance is a guessed cell's of holding a mine.
	Chance float64 `json:"chance,omitempty"`
	// Faces is the position, and Move the one that ended it.
	Faces string      `json:"faces"`
	Move  engine.Move `json:"move"`
	// Pattern names the lesson that would have helped.
	Pattern string `json:"pattern"`
	// Proof is the easiest way on. Hint is the same step, with all the numbers that it takes when no mine is shown.
	Proof Proof       `json:"proof"`
	Hint  engine.Hint `json:"hint"`
	// moves is how many had been made.
	moves int
}

type moments struct {
	// Guesses are the first at which a cell was provably safe. GuessCount counts all that were found.
	Guesses    []moment `json:"guesses"`
	GuessCount int      `json:"guessCount"`
	// Pauses are the longest, longest first.
	Pauses []moment `json:"pauses"`
}

func (p *puzzle) moments(run engine.Run) (found moments) {
	found.Guesses = []moment{}
	if len(run.At) != len(run.Moves) {
		return moments{Guesses: []moment{}, Pauses: []moment{}}
	}
	b, prover, work := newBoard(p.variant, p.under), deduce.New(p.grid()), guessWork
	var waits []moment
	since, frozen := int64(0), false
	for i, move := range run.Moves {
		here, begun := moment{At: since, Ms: run.At[i] - since, Cell: move.Cell, Move: move, moves: i}, b.opened > 0
		if risked := b.unproved(move, prover); begun && len(risked) > 0 && work > 0 {
			work -= len(b.faces)
			analysis, err := b.position().Solve()
			if errors.Is(err, solver.ErrBudget) {
				work = 0
			}
			// To open a cell that is provably a mine is a slip, and no guess.
			risked = slices.DeleteFunc(risked, func(cell int) bool {
				return slices.Contains(analysis.Safe, cell) || slices.Contains(analysis.Mines, cell)
			})
			if len(analysis.Safe) > 0 && len(risked) > 0 {
				guess := here
				guess.Cell, guess.Chance = risked[0], rounded(analysis.Probability[risked[0]])
				found.Guesses = append(found.Guesses, guess)
			}
		}
		b.changed = b.changed[:0]
		mines, _ := b.Play(move) // it was accepted once
		if len(b.changed) == 0 {
			continue
		}
		if begun && !frozen { // the time after a mine may have been a penalty
			waits = append(waits, here)
		}
		for _, cell := range b.changed {
			prover.See(cell, b.faces[cell])
		}
		prover.Prove()
		since, frozen = run.At[i], mines > 0
	}
	found.GuessCount = len(found.Guesses)
	found.Guesses, found.Pauses = found.Guesses[:min(found.GuessCount, mostGuesses)], longestPauses(waits)
	for i := range found.Guesses {
		p.explain(&found.Guesses[i], run, false)
	}
	for i := range found.Pauses {
		p.explain(&found.Pauses[i], run, true)
	}
	return found
}

// unproved returns the cells that a move would open, and that one or two numbers do not prove safe.
func (b *board) unproved(move engine.Move, prover *deduce.Prover) (cells []int) {
	switch {
	case move.Action == Reveal:
		cells = []int{move.Cell}
	case move.Action == Chord && b.canChord(move.Cell):
		cells = slices.Collect(b.grid.Around(move.Cell))
	}
	return slices.DeleteFunc(cells, func(cell int) bool { return !b.canOpen(cell) || prover.Safe(cell) })
}

func longestPauses(waits []moment) []moment {
	if len(waits) == 0 {
		return []moment{}
	}
	slices.SortStableFunc(waits, func(a, b moment) int { return cmp.Compare(b.Ms, a.Ms) })
	least := max(leastPauseMs, pauseFactor*waits[len(waits)/2].Ms)
	return slices.DeleteFunc(waits[:min(len(waits), mostPauses)], func(m moment) bool { return m.Ms < least })
}

// explain names the easiest way on from a moment's position. After a pause it is rather the way that the player then took.
func (p *puzzle) explain(m *moment, run engine.Run, isPause bool) {
	b := newBoard(p.variant, p.under)
	for _, move := range run.Moves[:m.moves] {
		_, _ = b.Play(move)
	}
	e := newExplainer(b)
	m.Proof, m.Pattern = e.wayOn()
	m.Faces, m.Hint = string(b.faces), e.hintOf(m.Proof)
	if !isPause || m.Pattern == pattern.Guess {
		return
	}
	switch isNear := func(cell int) bool { return b.grid.Distance(cell, m.Cell) <= 1 }; {
	case e.known.Faces[m.Cell] == grid.Mine:
		m.Pattern = pattern.Count
	case slices.Contains(e.safe, m.Cell), grid.IsClue(e.known.Faces[m.Cell]) && slices.ContainsFunc(e.safe, isNear):
		m.Pattern = pattern.Clear
	default:
		m.Pattern = cmp.Or(e.known.PairNear(m.Cell), m.Pattern)
	}
}
