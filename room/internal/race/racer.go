package race

import (
	"cmp"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// An Entrant is someone who is dealt in.
type Entrant struct {
	Player string `json:"player"`
	// Name is empty once the player has erased their data.
	Name string `json:"name"`
	Seat int    `json:"seat,omitempty"`
	Bot  bool   `json:"bot,omitempty"`
	// Entrants with the same Team share a side, unless it is 0.
	Team int `json:"team,omitempty"`
}

// A Racer is one player's part in a race. It outlives their seat: someone who leaves still has a standing.
type Racer struct {
	Entrant
	// Index is the racer's place in [Race.Racers].
	Index int
	Side  *Side
	// Removed says that the host has put the racer out.
	Removed bool
	// WantsAhead says that their connection has asked for faces to be sent ahead. The room sets it.
	WantsAhead bool

	// moves has the places of the racer's own moves in their side's log.
	moves        []int32
	hints, mines int
	// share is the progress that those moves have made.
	share float64
	// quit is how the racer gave up while teammates played on, and quitMs when. Otherwise it is "".
	quit   protocol.Status
	quitMs int64
	// told is a shared board as this racer has been sent it. It is nil for a board of their own.
	told *shown
	// lost is the count of moves on a board that the racer had seen, and that a crash has since taken back.
	lost int
}

// Status is where the racer stands.
func (rc *Racer) Status() protocol.Status { return cmp.Or(rc.quit, rc.Side.status) }

// timeMs is when the racer stopped.
func (rc *Racer) timeMs() int64 {
	if rc.quit != "" {
		return rc.quitMs
	}
	return rc.Side.timeMs
}

// Live reports whether a person or a bot is still playing.
func (rc *Racer) Live() bool { return rc.Status() == protocol.Playing && rc.Side.ghost == nil }

// N is how many of the racer's moves have been accepted.
func (rc *Racer) N() int { return len(rc.moves) }

// Move returns one of those, counted from 0.
func (rc *Racer) Move(i int) protocol.TimedMove { return rc.Side.log[rc.moves[i]].TimedMove }

// take judges a move. Live play, ghosts, restoring, replays and verification all come through here.
func (rc *Racer) take(move engine.Move, at int64, crossed bool) error {
	side := rc.Side
	taken := entry{by: rc, TimedMove: protocol.TimedMove{At: at, Move: storable(move), Frozen: at < side.thawsAt, Crossed: crossed}}
	if !taken.Frozen && !crossed {
		before := side.board.Progress()
		mines, err := side.board.Play(move)
		if err != nil {
			return err
		}
		if gained := side.board.Progress() - before; gained != 0 {
			side.steps, side.reachedAt, rc.share, taken.progressed = side.steps+1, at, rc.share+gained, true
		}
		if rc.told != nil { // nobody else asks this board for its changes
			taken.changed = side.board.Change() != nil
		}
		rc.mines, taken.hit = rc.mines+mines, mines > 0
		side.pay(mines, at)
	}
	taken.thawsAt, taken.mines = side.thawsAt, int32(side.mines)
	side.log, rc.moves = append(side.log, taken), append(rc.moves, int32(len(side.log)))
	return nil
}
