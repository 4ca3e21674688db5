package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// penalty is what the first mine costs. The second costs twice that, and so
// on, so that clicking at random never pays.
const penalty = 5 * second

// A racer is one board and what its moves have led to. It outlives its member:
// someone who leaves still has a standing. Its times count from the round's start.
type racer struct {
	player string
	// name is empty once the player has erased their data.
	name   string
	seat   int
	bot    bool
	board  engine.Board
	onMine protocol.OnMine
	status protocol.Status
	log    []logged
	// paged is how much of the log has been put in a page, and durable how much is on disk.
	paged, durable int
	// thawsAt is when the latest penalty ends, or 0.
	thawsAt int64
	mines   int
	hints   int
	// steps counts the moves that made progress, and reachedAt is the last of them.
	steps     int
	reachedAt int64
	// arrival orders racers who reach the same progress within one millisecond.
	arrival int
	// timeMs is when the racer stopped.
	timeMs int64
	// ghost is nil for a live racer.
	ghost *Ghost
	shown shown
	// watching is set by the racer's first snapshot after they have stopped.
	watching bool
}

// logged is a move with the racer's state after it. Its n is its place in the log.
type logged struct {
	protocol.TimedMove
	thawsAt int64
}

// take judges a move. Live play, ghosts, replays and verification all come through here.
func (rc *racer) take(move engine.Move, at int64) error {
	entry := protocol.TimedMove{At: at, Move: storable(move), Frozen: at < rc.thawsAt}
	if !entry.Frozen {
		before := rc.board.Progress()
		mines, err := rc.board.Play(move)
		if err != nil {
			return err
		}
		if rc.board.Progress() != before {
			rc.steps, rc.reachedAt = rc.steps+1, at
		}
		rc.pay(mines, at)
	}
	rc.log = append(rc.log, logged{entry, rc.thawsAt})
	return nil
}

func (rc *racer) pay(mines int, at int64) {
	if mines > 0 && rc.onMine == protocol.OnMineOut {
		rc.mines, rc.status, rc.timeMs = mines, protocol.Out, at
		return
	}
	for range mines {
		rc.mines++
		rc.thawsAt = max(rc.thawsAt, at) + int64(rc.mines)*penalty
	}
	if rc.board.Progress() == 1 {
		rc.status, rc.timeMs = protocol.Finished, at
	}
}

// storable drops words that no game could mean. A move that did nothing is
// logged without having been read, and must not carry kilobytes to disk.
func storable(move engine.Move) engine.Move {
	const longestWord = 16
	if len(move.Action) > longestWord {
		move.Action = ""
	}
	if len(move.Mark) > longestWord {
		move.Mark = ""
	}
	return move
}

// live reports whether a person is still playing this board.
func (rc *racer) live() bool { return rc.status == protocol.Playing && rc.ghost == nil }
