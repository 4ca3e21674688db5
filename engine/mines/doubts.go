package mines

import (
	"encoding/json"
	"errors"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/pace"
	"github.com/flagrace/flagrace/engine/mines/internal/deduce"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/solver"
)

// Doubts lists the ways in which a won run does not look human: docs/admin.md explains each. It works from
// a [Solution], and the run must have its times. Each limit lies well beyond what real players' recorded games reach.
func (game) Doubts(raw json.RawMessage, run engine.Run) (doubts []string) {
	v, under, ok := readSolution(raw)
	if !ok || len(run.At) != len(run.Moves) {
		return nil
	}
	c := observe(newBoard(v, under), run)
	for name, holds := range map[string]bool{
		"travel": c.travelsFreely(), "order": c.followsReadingOrder(), "even": c.isEven(), "no_pause": c.neverPauses(),
		"luck": c.luck < leastLuck, "record": run.TimeMs < bestTimesMs[v.options.Mines],
	} {
		if holds {
			doubts = append(doubts, name)
		}
	}
	slices.Sort(doubts)
	return doubts
}

// bestTimesMs has, by a level's mines, a time a little under the best that a person is known to have played.
var bestTimesMs = map[int]int64{10: 400, 40: 5_500, 99: 24_000}

const (
	// leastLuck is the least chance of surviving all of a run's guesses that is believed.
	leastLuck = 1e-5
	// farCells is the distance from which a hand takes clearly longer to get to a cell than to a neighbour.
	farCells = 4
)

// A conduct is what a run's moves show, of those that changed the board.
type conduct struct {
	// waits has the time before each, near and far those after a short way and a long one, and hard those before a cell that takes more than two numbers to prove.
	waits, near, far, hard []int64
	// choices counts the openings at which several cells were proved safe, and inOrder those that took the next of them in reading order.
	choices, inOrder int
	luck             float64
}

func observe(b *board, run engine.Run) conduct {
	c, prover, work := conduct{luck: 1}, deduce.New(b.grid), guessWork
	// A program opens the first of the safe cells and looks again, or goes through the list that it last made.
	var safe, listed []int
	var since int64
	last := -1
	for i, move := range run.Moves {
		wait, begun := run.At[i]-since, b.opened > 0
		if move.Action == Reveal && b.canOpen(move.Cell) && begun {
			listed = c.noteChoice(move.Cell, safe, listed)
		}
		if risked := b.unproved(move, prover); begun && len(risked) > 0 && work > 0 {
			analysis, err := b.position().Solve()
			if work -= len(b.faces); errors.Is(err, solver.ErrBudget) {
				work = 0
			} else if err == nil && b.under[risked[0]] != grid.Mine {
				c.noteRisk(analysis, risked[0], wait)
			}
		}
		b.changed = b.changed[:0]
		if _, _ = b.Play(move); len(b.changed) == 0 {
			continue
		}
		if last >= 0 {
			c.noteWay(b.grid.Distance(last, move.Cell), wait)
		}
		for _, cell := range b.changed {
			prover.See(cell, b.faces[cell])
		}
		isOpen := func(cell int) bool { return !b.canOpen(cell) }
		safe, listed = slices.DeleteFunc(append(safe, prover.Prove()...), isOpen), slices.DeleteFunc(listed, isOpen)
		slices.Sort(safe)
		last, since = move.Cell, run.At[i]
	}
	return c
}

// noteChoice returns the list that a program would now be going through.
func (c *conduct) noteChoice(cell int, safe, listed []int) []int {
	if len(safe) >= 3 && slices.Contains(safe, cell) {
		if c.choices++; cell == safe[0] || len(listed) > 0 && cell == listed[0] {
			c.inOrder++
		}
	}
	if len(listed) == 0 || cell > listed[0] || len(safe) > 0 && cell == safe[0] && cell != listed[0] {
		listed = slices.DeleteFunc(slices.Clone(safe), func(other int) bool { return other < cell })
	}
	return listed
}

func (c *conduct) noteRisk(analysis solver.Analysis, cell int, wait int64) {
	if slices.Contains(analysis.Safe, cell) {
		c.hard = append(c.hard, wait)
	} else {
		c.luck *= 1 - analysis.Probability[cell]
	}
}

func (c *conduct) noteWay(cells int, wait int64) {
	if c.waits = append(c.waits, wait); cells <= 1 {
		c.near = append(c.near, wait)
	} else if cells >= farCells {
		c.far = append(c.far, wait)
	}
}

func median(waits []int64) float64 { return pace.Quantile(waits, 0.5) }

// travelsFreely is true where a long way takes no longer than a short one, again and again.
func (c *conduct) travelsFreely() bool {
	return len(c.far) >= 15 && len(c.near) >= 5 && median(c.far) < 1.2*median(c.near)
}

func (c *conduct) followsReadingOrder() bool { return c.choices >= 10 && 10*c.inOrder >= 8*c.choices }

func (c *conduct) isEven() bool { return len(c.waits) >= 8 && pace.Spread(c.waits) < 1.3 }

// neverPauses is true where what is hard takes no longer than what is easy, and nothing takes much longer than usual.
func (c *conduct) neverPauses() bool {
	return len(c.waits) >= 60 && pace.Quantile(c.waits, 0.97) < 2*median(c.waits) && (len(c.hard) == 0 || median(c.hard) < 1.5*median(c.waits))
}
