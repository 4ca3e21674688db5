package record

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// placeOf reports whether a run had a rival, and whether it won as the result's screen says:
// its side came first, by solving the puzzle or by getting further than the next.
func (r *Result) placeOf(run Racer) (raced, won bool) {
	if run.Rank == 0 {
		return r.placeByOrder(run)
	}
	raced = slices.ContainsFunc(r.Racers, run.isAgainst)
	tied := protocol.Status(run.Status) != protocol.Finished &&
		slices.ContainsFunc(r.Racers, func(other Racer) bool { return other.Rank == 2 && other.Level })
	return raced, raced && run.Rank == 1 && !run.Removed && !tied
}

// placeByOrder is for a result that expired under an earlier release. That dropped the ranks but kept the racers
// in their order. It also dropped the teams of those who have no records, so a team's race that one of them led is left out.
func (r *Result) placeByOrder(run Racer) (raced, won bool) {
	leader := r.Racers[0]
	if run.Team == 0 {
		raced = len(r.Racers) > 1
	} else if leader.Team != 0 {
		raced = slices.ContainsFunc(r.Racers, func(other Racer) bool { return other.Team > 1 }) // in co-op all are team 1
	}
	return raced, raced && !run.isAgainst(leader)
}

// isAgainst reports whether another racer of the same result is on another side.
func (r Racer) isAgainst(other Racer) bool {
	return other.Player != r.Player && (r.Team == 0 || other.Team != r.Team)
}
