package mines

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/pattern"
	"github.com/flagrace/flagrace/engine/mines/solver"
)

// lessons are in the order in which they are taught.
var lessons = []string{
	pattern.Count, pattern.Clear, pattern.OneOne, pattern.OneTwo, pattern.OneTwoOne, pattern.Reduction, pattern.Chain, pattern.Total, pattern.Guess,
}

// lessonBoard is small enough to take in at a glance, and to fit a phone.
var lessonBoard = variant{Options{Level: custom, Width: 7, Height: 6, Mines: 7}}

// mostLessonGames bounds the search for an exercise.
const mostLessonGames = 5000

// An exercise is a position from a random game at which one pattern is the easiest way on.
type exercise struct {
	// View has flags on the mines that are taken as known.
	View View `json:"view"`
	// Proof is the solver's hint, with the pattern's numbers as its clues.
	Proof engine.Hint `json:"proof"`
	// Answers are the cells that are right to open, or in the first lesson to flag. Faces has what each then shows, but for a guess.
	Answers []int  `json:"answers"`
	Faces   string `json:"faces"`
	// Because has for each answer the numbers that prove it.
	Because [][]int `json:"because"`
	// Probability is each cell's chance of holding a mine.
	Probability []float64 `json:"probability"`
}

func (game) Exercise(lesson string, seed engine.Seed) (json.RawMessage, error) {
	if !slices.Contains(lessons, lesson) {
		return nil, fmt.Errorf("there is no lesson %.40q: choose %s", lesson, strings.Join(lessons, ", "))
	}
	for range mostLessonGames {
		p, err := lessonBoard.Generate(seed, engine.AnyStart)
		if err != nil {
			return nil, err
		}
		if found := findExercise(engine.OpenedBoard(p).(*board), lesson); found != nil {
			return wire.JSON(found), nil
		}
		seed = seed.Next()
	}
	return nil, fmt.Errorf("this seed gives no position for the lesson %s: try another", lesson)
}

// findExercise plays a game by logic, until it meets the lesson's pattern or must guess.
func findExercise(b *board, lesson string) *exercise {
	for b.Progress() < 1 {
		known := pattern.Of(b.grid, b.faces)
		safe := known.FindMines()
		if lesson == pattern.Count { // which is about the mines that the others start from
			if len(safe) > 0 {
				return nil
			}
			known = pattern.Of(b.grid, b.faces)
		}
		if len(safe) == 0 || lesson == pattern.Clear {
			analysis, err := b.positionOf(known).Solve()
			if err != nil {
				return nil
			}
			if found := b.exerciseAt(known, analysis, lesson); found != nil || lesson == pattern.Count {
				return found
			}
			if len(safe) == 0 {
				safe = analysis.Safe
			}
		}
		if len(safe) == 0 {
			return nil
		}
		for _, cell := range safe {
			b.reveal(cell)
		}
	}
	return nil
}

func (b *board) positionOf(known pattern.Position) solver.Position {
	position := b.position()
	position.Faces = string(known.Faces)
	return position
}

// answersTo returns the cells that a lesson would ask for at a position, or none if it is not of the lesson's kind.
func answersTo(lesson string, known pattern.Position, analysis solver.Analysis) []int {
	switch {
	case lesson != pattern.Count && lesson != pattern.Guess:
		return analysis.Safe
	case len(analysis.Safe) > 0:
		return nil
	case lesson == pattern.Count:
		return analysis.Mines
	}
	return safestCells(known, analysis.Probability)
}

// exerciseAt returns nil unless the position is a clear example of the lesson. A hint costs far more than the other tests, so it comes after them.
func (b *board) exerciseAt(known pattern.Position, analysis solver.Analysis, lesson string) *exercise {
	answers, closed := answersTo(lesson, known, analysis), bytes.Count(known.Faces, []byte{grid.Closed})
	// With many answers, a click anywhere would do.
	if len(answers) == 0 || len(answers) > 3 || 2*len(answers) > closed || !known.MayShow(lesson) {
		return nil
	}
	position := b.positionOf(known)
	e := &exercise{View: b.view(), Proof: position.Hint(), Answers: answers, Probability: analysis.Probability}
	name, clues := known.Name(e.Proof)
	if e.Proof.Because = clues; lesson == pattern.Count {
		e.Proof.Guess = nil
	}
	best := e.Proof.Guess
	if name != lesson || len(clues) > 4 || lesson == pattern.Guess && (best == nil || !slices.Contains(answers, best.Cell)) {
		return nil
	}
	for _, cell := range e.Answers {
		because := clues
		if lesson == pattern.Total { // each answer may need other numbers beside the total
			because = position.HintAt(cell).Because
		} else if len(clues) == 1 && lesson != pattern.Guess {
			because = known.SingleProof(cell)
		}
		// An answer that takes another pattern would be explained wrongly.
		if lesson != pattern.Guess && lesson != pattern.Total && !known.Settles(because, cell) {
			return nil
		}
		if e.Because = append(e.Because, because); lesson != pattern.Guess {
			e.Faces += string(b.under[cell])
		}
	}
	e.View.Faces, e.Faces = strings.ReplaceAll(position.Faces, "*", "F"), strings.ReplaceAll(e.Faces, "*", "F")
	return e
}

// safestCells returns those with the least chance of a mine, if all others are plainly worse.
func safestCells(known pattern.Position, chances []float64) (cells []int) {
	const same, plainly = 1e-9, 0.08
	least := 1.0
	for cell, chance := range chances {
		if known.Faces[cell] == grid.Closed {
			least = min(least, chance)
		}
	}
	for cell, chance := range chances {
		switch {
		case known.Faces[cell] != grid.Closed, chance > least+plainly:
		case chance > least+same:
			return nil
		default:
			cells = append(cells, cell)
		}
	}
	return cells
}
