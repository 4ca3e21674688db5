package race

import (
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
}

// A Racer is one player's part in a race. It outlives their seat: someone who leaves still has a standing.
type Racer struct {
	Entrant
	// Index is the racer's place in [Race.Racers].
	Index int
	Side  *Side

	// moves has the places of the racer's own moves in their side's log.
	moves []int32
	hints int
}

// Status is where the racer stands.
func (rc *Racer) Status() protocol.Status { return rc.Side.status }

// Live reports whether a person or a bot is still playing.
func (rc *Racer) Live() bool { return rc.Status() == protocol.Playing && rc.Side.ghost == nil }

// N is how many of the racer's moves have been accepted.
func (rc *Racer) N() int { return len(rc.moves) }

// Move returns one of those, counted from 0.
func (rc *Racer) Move(i int) protocol.TimedMove { return rc.Side.log[rc.moves[i]].TimedMove }

// Unname leaves the racer with another id and no name.
func (rc *Racer) Unname(alias string) { rc.Player, rc.Name = alias, "" }

// take judges a move. Live play, ghosts, restoring, replays and verification all come through here.
func (rc *Racer) take(move engine.Move, at int64) error {
	if err := rc.Side.take(move, at); err != nil {
		return err
	}
	rc.moves = append(rc.moves, int32(len(rc.Side.log)-1))
	return nil
}
