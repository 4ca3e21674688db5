package maze

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/pace"
)

// Doubts lists the ways in which a finished run does not look human. A maze has few steps, so only the plainest signs tell.
func (game) Doubts(_ json.RawMessage, run engine.Run) (doubts []string) {
	const (
		// A person chooses among a few flags at each step, and looks at some for longer than at others.
		// These are judgements: there are no recordings of people to set them by.
		leastStepMs, leastSpread = 400, 1.25
	)
	var waits []int64
	for i := 1; i < len(run.At); i++ {
		waits = append(waits, run.At[i]-run.At[i-1])
	}
	if len(waits) > 0 && pace.Spread(waits) < leastSpread {
		doubts = append(doubts, "even")
	}
	if run.TimeMs < leastStepMs*int64(len(run.Moves)) {
		doubts = append(doubts, "record")
	}
	return doubts
}
