package mines

import (
	"encoding/json"
	"math"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/measure"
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

// A fullReview is what is sent. Its further fields are not in [Review], so that programs can go on comparing those.
type fullReview struct {
	Review
	Openings int `json:"openings"`
	Islands  int `json:"islands"`
	ZiNi     int `json:"zini"`
	// Opens, Marks and Chords add up to the clicks. Wasted counts those that changed nothing.
	Opens   int  `json:"opens"`
	Marks   int  `json:"marks"`
	Chords  int  `json:"chords"`
	Wasted  int  `json:"wasted"`
	NoFlags bool `json:"noFlags"`
	moments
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
	b, lastHit, ideal := newBoard(p.variant, p.under), -1, measure.Of(p.grid(), p.under)
	review := fullReview{Openings: len(ideal.Openings), Islands: ideal.Islands(), ZiNi: ideal.ZiNi(), NoFlags: !placesFlag(run.Moves), moments: p.moments(run)}
	kinds := map[string]int{}
	for i, move := range run.Moves {
		b.changed = b.changed[:0]
		if mines, _ := b.Play(move); mines > 0 {
			lastHit = i
		}
		if kinds[move.Action]++; len(b.changed) == 0 {
			review.Wasted++
		}
	}
	review.Clicks, review.Opens, review.Marks, review.Chords = len(run.Moves), kinds[Reveal], kinds[Mark], kinds[Chord]
	review.ThreeBV, review.Cleared = ideal.ThreeBV(), ideal.Cleared(b.faces)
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
		loss.Probability = append(loss.Probability, rounded(chance))
	}
	return loss
}

// rounded keeps four decimals of a chance, and never makes a guess look certain.
func rounded(chance float64) float64 {
	if chance <= 0 || chance >= 1 {
		return chance
	}
	return min(max(math.Round(chance*1e4), 1), 9999) / 1e4
}
