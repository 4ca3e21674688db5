package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// quickestStep is the least mean time between moves that get somewhere, in a
// ranked run. The best players make about half of these 20 a second.
const quickestStep = second / 20

// An assisting variant has options that help the player, as a maze's names do.
type assisting interface{ Assists() bool }

// assisted reports whether a run had help. A ghost's is what it had when it was recorded.
func (rc *racer) assisted(variant engine.Variant) bool {
	if rc.ghost != nil {
		return rc.hints > 0 || rc.ghost.Standing.Assisted
	}
	options, ok := variant.(assisting)
	return rc.hints > 0 || ok && options.Assists()
}

// terms are what decides whether a round counts for the leaderboards.
type terms struct {
	solo, daily, challenged, interrupted bool
	variant                              engine.Variant
}

// rank reports whether a run counts for the leaderboards and, if it was finished and does not, why.
func (t terms) rank(rc *racer) (ranked bool, why string) {
	switch {
	case rc.status != protocol.Finished:
		return false, ""
	case !t.solo: // a second identity could scout the puzzle
		return false, "race"
	case t.daily:
		return false, "daily"
	case t.challenged: // its solution may be known
		return false, "challenge"
	case rc.hints > 0:
		return false, "hint"
	case rc.assisted(t.variant):
		return false, "names"
	case !t.variant.Standard():
		return false, "custom"
	case t.interrupted: // an outage is time to think
		return false, "interrupted"
	case rc.mines > 0:
		return false, "mine"
	case rc.steps <= 1: // that is luck, not a run
		return false, "one_click"
	case rc.timeMs < int64(rc.steps-1)*quickestStep:
		return false, "too_fast"
	}
	return true, ""
}
