package room

import (
	"github.com/flagrace/flagrace/engine"
)

// A plan is what a room will play next, and when.
type plan struct {
	games  engine.Games
	solo   bool
	rules  rules
	series series
	// tally has the wins and points of all races in the room.
	tally scoreTable
	kept  kept
	// rounds counts those that have begun.
	rounds int
	// nextAt is when a round starts without the host, or 0.
	nextAt int64
	// order is nil unless the room was booked.
	order *Order
	duel  duel
}

// nextRules are those of the round that would start now.
func (p *plan) nextRules() rules {
	next := p.rules
	if next.alternate != nil && next.challenge == nil && p.series.running() && p.series.scores.Played%2 == 1 {
		pick := next.settings.Series.Alternate
		next.variant, next.settings.Game, next.settings.Puzzle = next.alternate, pick.Game, pick.Puzzle
	}
	return next
}
