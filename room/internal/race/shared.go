package race

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
)

// On a shared board, a teammate's move may be judged between the sending of a move and its arrival.
// The move could then do what its sender never meant: chord on a flag that they had not seen, or step
// on from a cell that the group has left. Such a move is logged as crossed, and does nothing.

// A risky move is ignored if it was chosen over mostUnseen moves ago, which is several seconds of a whole team's play.
const mostUnseen = 256

// crosses reports whether a racer's move crosses one that came after those that they had seen.
func (rc *Racer) crosses(move engine.Move, claimed *int) bool {
	side, seen := rc.Side, rc.told.n
	board := side.board.Features().Crossing
	knows := board != nil
	if claimed != nil {
		seen = min(seen, *claimed)
		if *claimed > len(side.log) {
			rc.lost = *claimed
		}
	}
	if len(side.Racers) == 1 {
		return false
	}
	if unknown := claimed != nil && rc.lost > 0 && *claimed == rc.lost || len(side.log)-seen > mostUnseen; unknown && (!knows || board.Risky(move)) {
		return true
	}
	var own []engine.Move
	for _, e := range slices.Backward(side.log[max(seen, len(side.log)-mostUnseen, 0):]) {
		// What the sender has since done to the same cell has replaced it.
		same := func(later engine.Move) bool { return later.Action == e.Action && later.Cell == e.Cell }
		switch {
		case e.Frozen || e.Crossed:
		case e.by == rc:
			own = append(own, e.Move)
		case !knows && e.progressed, knows && e.changed && !slices.ContainsFunc(own, same) && board.Crosses(move, e.Move, e.hit):
			return true
		}
	}
	return false
}

// Behind reports whether a racer has yet to be told of something on their shared board.
func (rc *Racer) Behind() bool {
	return rc.told != nil && (rc.told.n < len(rc.Side.log) || rc.told.status != rc.Status())
}
