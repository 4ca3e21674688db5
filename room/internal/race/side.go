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
	thawsAt int64
}

// Finished reports whether the side has solved the puzzle.
func (s *Side) Finished() bool { return s.status == protocol.Finished }

// Arrival is for the journal, since it does not follow from the side's own moves.
func (s *Side) Arrival() int { return s.arrival }

func (s *Side) take(move engine.Move, at int64) error {
	taken := protocol.TimedMove{At: at, Move: storable(move), Frozen: at < s.thawsAt}
	if !taken.Frozen {
		before := s.board.Progress()
		mines, err := s.board.Play(move)
		if err != nil {
			return err
		}
		if s.board.Progress() != before {
			s.steps, s.reachedAt = s.steps+1, at
		}
		s.pay(mines, at)
	}
	s.log = append(s.log, entry{taken, s.thawsAt})
	return nil
}

func (s *Side) pay(mines int, at int64) {
	if mines > 0 && s.onMine == protocol.OnMineOut {
		s.mines, s.status, s.timeMs = mines, protocol.Out, at
		return
	}
	for range mines {
		s.mines++
		s.thawsAt = max(s.thawsAt, at) + int64(s.mines)*penalty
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
	// n is how much of the log has been played, and thawsAt the side's as of then.
	n       int
	thawsAt int64
}

// follow plays what it lacks of a log.
func (f *follower) follow(log []entry) {
	for _, e := range log[f.n:] {
		if !e.Frozen {
			_, _ = f.board.Play(e.Move) // it was accepted on a board in the same state
		}
		f.n, f.thawsAt = f.n+1, e.thawsAt
	}
}
