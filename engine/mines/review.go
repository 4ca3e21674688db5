package mines

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// Review is how a run went, in the community's figures.
type Review struct {
	// ThreeBV is the board's openings, plus the numbers that touch none.
	ThreeBV int `json:"threeBV"`
	// Cleared is how much of it the run opened.
	Cleared   int     `json:"cleared"`
	PerSecond float64 `json:"perSecond"`
	// Clicks counts every move, with an opening that the server made as one.
	Clicks int `json:"clicks"`
	// Efficiency is Cleared over Clicks.
	Efficiency float64 `json:"efficiency"`
	// Loss is about the last mine that was hit, if any.
	Loss *Loss `json:"loss,omitempty"`
}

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
}

func (p *puzzle) Review(run engine.Run) json.RawMessage {
	b, lastHit := newBoard(p.variant, p.under), -1
	for i, move := range run.Moves {
		if mines, _ := b.Play(move); mines > 0 {
			lastHit = i
		}
	}
	review := Review{Clicks: len(run.Moves)}
	review.ThreeBV, review.Cleared = b.threeBV()
	if run.TimeMs > 0 {
		review.PerSecond = float64(review.Cleared) * 1000 / float64(run.TimeMs)
	}
	if review.Clicks > 0 {
		review.Efficiency = float64(review.Cleared) / float64(review.Clicks)
	}
	if lastHit >= 0 {
		review.Loss = p.loss(run.Moves[:lastHit], run.Moves[lastHit])
	}
	return wire.JSON(review)
}

// threeBV counts the fewest clicks that clear the board without chords, and how
// many of those have been done.
func (b *board) threeBV() (total, cleared int) {
	ideal := &board{grid: b.grid, under: b.under, faces: slices.Repeat([]byte{grid.Closed}, len(b.under))}
	click := func(cell int) {
		ideal.changed = ideal.changed[:0]
		ideal.reveal(cell)
		total++
		// An opening is done when all its zeros are: a flag may have held one back.
		if !slices.ContainsFunc(ideal.changed, func(c int) bool { return (c == cell || b.under[c] == '0') && grid.IsClosed(b.faces[c]) }) {
			cleared++
		}
	}
	for _, zeros := range []bool{true, false} {
		for cell, face := range b.under {
			if face != grid.Mine && (face == '0') == zeros && ideal.canOpen(cell) {
				click(cell)
			}
		}
	}
	return total, cleared
}

func (p *puzzle) loss(earlier []engine.Move, fatal engine.Move) *Loss {
	b := newBoard(p.variant, p.under)
	for _, move := range earlier {
		_, _ = b.Play(move) // each was accepted once
	}
	before := b.position()
	b.changed = nil
	_, _ = b.Play(fatal)
	hit := b.changed[slices.IndexFunc(b.changed, func(cell int) bool { return b.faces[cell] == grid.Mine })]
	loss := &Loss{Cell: hit, Faces: before.Faces, Verdict: "unknown", Hint: before.Hint()}
	analysis, err := before.Solve()
	if loss.Hint.Kind == engine.HintSafe || slices.Contains(analysis.Mines, hit) {
		loss.Verdict = "mistake"
	} else if err == nil {
		loss.Verdict = "forced"
	}
	for _, chance := range analysis.Probability {
		if 0 < chance && chance < 1 { // rounding must not make a guess look certain
			chance = min(max(math.Round(chance*1e4), 1), 9999) / 1e4
		}
		loss.Probability = append(loss.Probability, chance)
	}
	return loss
}
