package mines

import (
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/pattern"
)

// The reasons for which a mine is opened.
const (
	// forcedGuess is when no cell was provably safe, and this one not provably a mine.
	forcedGuess = "forced"
	// wrongFlag is when a flag on a safe cell made a number beside the mine look satisfied.
	wrongFlag = "flag"
	// misread is when one number proved the mine, and missed when it took several, or the total.
	misread = "misread"
	missed  = "missed"
	// needlessGuess is when the mine could not be proved, but another cell was provably safe.
	needlessGuess = "needless"
	// unknown is when the solver's budget ran out.
	unknown = "unknown"
)

// A Loss is what could be known just before a mine was opened.
type Loss struct {
	Cell int `json:"cell"`
	// Faces is the board as it stood.
	Faces string `json:"faces"`
	// Verdict is "forced" if no cell was provably safe, and this one not provably a
	// mine; else "mistake"; or "unknown" if the solver's budget ran out.
	Verdict string `json:"verdict"`
	// Probability is each cell's chance of holding a mine.
	Probability []float64 `json:"probability,omitempty"`
	// Hint is the one that would have been given.
	Hint engine.Hint `json:"hint"`
	// At is when the position came about.
	At int64 `json:"at"`
	// WentOn says that later moves opened more cells, so the run's last board is no picture of this position.
	WentOn bool `json:"wentOn,omitempty"`
	// Reason is "forced", "flag", "misread", "missed", "needless" or "unknown".
	Reason string `json:"reason"`
	// Flag is the wrong flag, if that is the reason.
	Flag *int `json:"flag,omitempty"`
	// Proof shows that the wrong flag's cell was safe, or else that Cell was a mine, or else the way on that there was.
	Proof Proof `json:"proof"`
	// Pattern names the lesson that would have helped, unless the reason is unknown.
	Pattern string `json:"pattern,omitempty"`
}

// loss explains the run's move with that index, which opened a mine.
func (p *puzzle) loss(run engine.Run, fatal int) *Loss {
	loss := &Loss{Verdict: unknown}
	before := newBoard(p.variant, p.under)
	for i, move := range run.Moves[:fatal] {
		before.changed = before.changed[:0]
		_, _ = before.Play(move) // each was accepted once
		if len(before.changed) > 0 && i < len(run.At) {
			loss.At = run.At[i]
		}
	}
	loss.Cell, loss.WentOn = before.outcomeOf(run.Moves[fatal:])

	position := before.position()
	loss.Faces, loss.Hint = position.Faces, position.Hint()
	analysis, err := position.Solve()
	for _, chance := range analysis.Probability {
		loss.Probability = append(loss.Probability, rounded(chance))
	}
	if err == nil && len(analysis.Safe) == 0 && !slices.Contains(analysis.Mines, loss.Cell) {
		loss.Verdict, loss.Reason, loss.Pattern = "forced", forcedGuess, pattern.Guess
		loss.Proof = Proof{Hint: loss.Hint, Mines: []int{}}
		return loss
	}
	loss.blame(newExplainer(before), before.misleadingFlags(run.Moves[fatal], loss.Cell))
	if err == nil || loss.Hint.Kind == engine.HintSafe || loss.Reason != unknown {
		loss.Verdict = "mistake"
	}
	return loss
}

// outcomeOf plays moves on a copy of the board. It returns the mine that the first one hits, and whether the others open any cell.
func (b *board) outcomeOf(moves []engine.Move) (hit int, wentOn bool) {
	after := &board{grid: b.grid, mines: b.mines, under: b.under, faces: slices.Clone(b.faces)}
	_, _ = after.Play(moves[0])
	hit = after.changed[slices.IndexFunc(after.changed, func(cell int) bool { return after.faces[cell] == grid.Mine })]
	opened := after.opened
	for _, move := range moves[1:] {
		_, _ = after.Play(move)
	}
	return hit, after.opened > opened
}

// misleadingFlags returns the flags on safe cells that made a mine look safe: those around the number that was
// chorded, or after a plain click around any number beside the mine that had all its flags.
func (b *board) misleadingFlags(move engine.Move, mine int) (flags []int) {
	for number := range b.grid.Around(mine) {
		if !b.canChord(number) || move.Action == Chord && number != move.Cell {
			continue
		}
		for cell := range b.grid.Around(number) {
			if b.faces[cell] == grid.Flag && b.under[cell] != grid.Mine && !slices.Contains(flags, cell) {
				flags = append(flags, cell)
			}
		}
	}
	return flags
}

// blame finds the reason, the proof and the lesson of a loss that was not forced. It takes the proof that is nearest to the player's error.
func (loss *Loss) blame(e explainer, flags []int) {
	for _, flag := range flags {
		if proof, lesson := e.settle(flag); proof.Kind == engine.HintSafe {
			loss.Reason, loss.Flag, loss.Proof, loss.Pattern = wrongFlag, &flag, proof, lesson
			return
		}
	}
	loss.Reason = missed
	loss.Proof, loss.Pattern = e.settle(loss.Cell)
	if loss.Pattern == pattern.Count {
		loss.Reason = misread
	}
	if loss.Proof.Kind == engine.HintNone {
		loss.Reason = needlessGuess
		loss.Proof, loss.Pattern = e.wayOn()
	}
	switch {
	case loss.Pattern == pattern.Guess:
		loss.Reason, loss.Pattern = unknown, ""
	case len(flags) > 0:
		loss.Reason, loss.Flag = wrongFlag, &flags[0]
	}
}

// rounded keeps four decimals of a chance, and never makes a guess look certain.
func rounded(chance float64) float64 {
	if chance <= 0 || chance >= 1 {
		return chance
	}
	return min(max(math.Round(chance*1e4), 1), 9999) / 1e4
}
