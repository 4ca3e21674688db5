package race

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// quickestStep is the least mean time between moves that get somewhere, in a
// ranked run. The best players make about half of these 20 a second.
const quickestStep = second / 20

// assisted reports whether a run had help. A ghost's is what it had when it was recorded.
func (rc *Racer) assisted(variant engine.Variant) bool {
	if rc.Side.ghost != nil {
		return rc.hints > 0 || rc.Side.ghost.Standing.Assisted
	}
	return rc.hints > 0 || variant.Assists()
}

// rank reports whether a run counts for the leaderboards and, if it was finished and does not, why.
func (r *Race) rank(rc *Racer) (ranked bool, why string) {
	switch side := rc.Side; {
	case rc.Status() != protocol.Finished:
		return false, ""
	case !r.Solo: // a second identity could scout the puzzle
		return false, "race"
	case r.Daily != nil:
		return false, "daily"
	case r.Challenged: // its solution may be known
		return false, "challenge"
	case rc.hints > 0:
		return false, "hint"
	case rc.assisted(r.Variant):
		return false, "names"
	case !r.Variant.Standard():
		return false, "custom"
	case r.Interrupted: // an outage is time to think
		return false, "interrupted"
	case side.mines > 0:
		return false, "mine"
	case side.steps <= 1: // that is luck, not a run
		return false, "one_click"
	case !rc.Bot && side.timeMs < int64(side.steps-1)*quickestStep:
		return false, "too_fast"
	}
	return true, ""
}
