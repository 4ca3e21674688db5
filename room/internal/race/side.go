package race

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// penalty is what the first mine costs. The second costs twice that, and so
// on, so that clicking at random never pays.
const penalty = 5 * second

// A Side is one board, the log of the moves on it, and what they have led to. Its times count from the race's start.
type Side struct {
	Racers []*Racer

	board  engine.Board
	onMine protocol.OnMine
	// lives is how many mines put the side out, if any do.
	lives  int
	status protocol.Status
	log    []entry
	// thawsAt is when the latest penalty ends, or 0.
	thawsAt int64
	mines   int
	// steps counts the moves that made progress, and reachedAt is the last of them.
	steps     int
	reachedAt int64
	// arrival orders sides that reach the same progress within one millisecond.
	arrival int
	// timeMs is when the side stopped.
	timeMs int64
	// ghost is nil for a side that is played now.
	ghost *Ghost
	shown shown
}

// An entry is a move with its side's state after it.
type entry struct {
	protocol.TimedMove
	by      *Racer
	thawsAt int64
	mines   int32
	// These say what the move did. Only a shared board notes whether it changed.
	changed, progressed, hit bool
}

// Finished reports whether the side has solved the puzzle.
func (s *Side) Finished() bool { return s.status == protocol.Finished }

// Arrival is for the journal, since it does not follow from the side's own moves.
func (s *Side) Arrival() int { return s.arrival }

// lastAt is the time of the latest move, or -1.
func (s *Side) lastAt() int64 {
	if len(s.log) == 0 {
		return -1
	}
	return s.log[len(s.log)-1].At
}

func (s *Side) pay(mines int, at int64) {
	for range mines {
		if s.mines++; s.onMine != protocol.OnMineOut {
			s.thawsAt = max(s.thawsAt, at) + int64(s.mines)*penalty
		}
	}
	if s.onMine == protocol.OnMineOut && s.mines >= max(s.lives, 1) {
		s.status, s.timeMs = protocol.Out, at
		return
	}
	if s.board.Progress() == 1 {
		s.status, s.timeMs = protocol.Finished, at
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

// A follower is a second board, on which a side's log is played later.
type follower struct {
	board engine.Board
	// n is how much of the log has been played, and the rest the side's as of then.
	n, mines int
	thawsAt  int64
}

// follow plays what it lacks of a log.
func (f *follower) follow(log []entry) {
	for _, e := range log[f.n:] {
		if !e.Frozen && !e.Crossed {
			_, _ = f.board.Play(e.Move) // it was accepted on a board in the same state
		}
		f.n, f.thawsAt, f.mines = f.n+1, e.thawsAt, int(e.mines)
	}
}
