package mines

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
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
	Loss     *Loss `json:"loss,omitempty"`
	Openings int   `json:"openings"`
	Islands  int   `json:"islands"`
	ZiNi     int   `json:"zini"`
	// Opens, Marks and Chords add up to the clicks. Wasted counts those that changed nothing.
	Opens   int  `json:"opens"`
	Marks   int  `json:"marks"`
	Chords  int  `json:"chords"`
	Wasted  int  `json:"wasted"`
	NoFlags bool `json:"noFlags"`
	moments
}

func (p *puzzle) Review(run engine.Run) json.RawMessage {
	b, lastHit, ideal := newBoard(p.variant, p.under), -1, measure.Of(p.grid(), p.under)
	review := Review{Openings: len(ideal.Openings), Islands: ideal.Islands(), ZiNi: ideal.ZiNi(), moments: p.moments(run)}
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
	review.Opens, review.Marks, review.Chords = kinds[Reveal], kinds[Mark], kinds[Chord]
	figures := figuresOf(ideal, b, run.Moves)
	review.ThreeBV, review.Cleared, review.Clicks, review.NoFlags = figures.Needed, figures.Cleared, figures.Clicks, figures.NoFlags
	review.PerSecond, review.Efficiency = figures.Speed(run.TimeMs).Float(), figures.Efficiency().Float()
	if lastHit >= 0 {
		review.Loss = p.loss(run, lastHit)
	}
	return wire.JSON(review)
}
