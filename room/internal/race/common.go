package race

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// common is the board that is watched under [protocol.WatchFair]: what every side that still races has itself uncovered.
// A side that has stopped holds it back until its stop is on disk, since a crash before then would put it back in the race.
// Nor does it grow before "go" is on disk, since a crash before then could deal in someone who has watched.
type common struct {
	// board is nil until it is first shown.
	board engine.Board
	// stopped has the sides that have stopped, in that order.
	stopped []*Side
	// kept is how many of the [Race.Milestones] are on disk.
	kept int
	// staleSince is when, on the race's clock, the first thing happened that the board lacks, or [Never].
	staleSince int64
	// movedAt is the time of the latest move on any board, and shownAt that as of the latest showing.
	movedAt, shownAt int64
	// n counts the changes that have been shown.
	n int
	// last has the cell of each racer's latest move, or -1 where that is not on the board.
	last []int
}

// Fair reports whether watchers get the common board, and no side's.
func (t *Terms) Fair() bool { return t.Settings.Watch == protocol.WatchFair }

// Milestones counts "go", and the sides that have stopped since.
func (r *Race) Milestones() int { return min(len(r.Sides), 1) + len(r.common.stopped) }

// Keep says that a count from [Race.Milestones] has reached the disk.
func (r *Race) Keep(milestones int) {
	if c := &r.common; milestones > c.kept {
		c.kept, c.staleSince = milestones, 0
	}
}

// Unkept reports whether the common board waits for the disk.
func (r *Race) Unkept() bool { return r.Fair() && r.common.kept < r.Milestones() }

// CommonDue reports whether the common board should be shown now, so that the latest move lands on it by itself. Unlike a side's, it has no log to be played later.
func (r *Race) CommonDue() bool { return r.Fair() && r.common.movedAt >= r.common.shownAt+ShownApart }

// CommonBoard is the common board as of the latest [Race.Show].
func (r *Race) CommonBoard() protocol.Board {
	c := &r.common
	return protocol.Board{Status: protocol.Playing, N: c.n, Progress: c.board.Progress(), View: c.board.View(), Last: c.last}
}

// showCommon brings the common board up to date, and returns what has changed, or nil.
func (r *Race) showCommon() *protocol.Moved {
	c := &r.common
	if c.staleSince == Never {
		return nil
	}
	first := c.board == nil
	if first {
		c.board = r.newBoard()
	}
	var racing []engine.Board
	for _, side := range r.Sides {
		if c.kept > 0 && side.ghost == nil && !slices.Contains(c.stopped[:c.kept-1], side) {
			racing = append(racing, side.board)
		}
	}
	if c.staleSince, c.shownAt = Never, c.movedAt; len(racing) > 0 {
		c.board.Meet(racing)
	}
	last := make([]int, len(r.Racers))
	for i, rc := range r.Racers {
		last[i] = c.latestOf(rc)
	}
	moved := &protocol.Moved{
		Player: protocol.Common, N: c.n + 1, Status: protocol.Playing, Progress: c.board.Progress(), Change: c.board.Change(), At: c.movedAt, Steps: r.steps,
	}
	if !slices.Equal(last, c.last) {
		c.last, moved.Last = last, last
	} else if moved.Change == nil {
		return nil
	}
	if first { // it is made for a snapshot, so nobody has it yet
		return nil
	}
	c.n++
	return moved
}

func (c *common) latestOf(rc *Racer) int {
	if rc.N() > 0 {
		if move := rc.Move(rc.N() - 1); !move.Frozen && !move.Crossed && c.board.Holds(move.Move, rc.Side.board) {
			return move.Cell
		}
	}
	return -1
}
