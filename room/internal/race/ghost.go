package race

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Ghost is a recorded run, to be raced as a rival. It is stored with its room.
type Ghost struct {
	// Player is the ghost's own id, since people race their own ghosts.
	Player string       `json:"player"`
	From   protocol.Run `json:"from"`
	// Standing and Start are the run's, from its result.
	Standing protocol.Standing    `json:"standing"`
	Start    *engine.Move         `json:"start,omitempty"`
	Moves    []protocol.TimedMove `json:"moves"`
}

// ghostRule is the mine rule that a recorded run was played by, as far as it matters.
func ghostRule(status protocol.Status) protocol.OnMine {
	if status == protocol.Out {
		return protocol.OnMineOut
	}
	return protocol.OnMinePenalty
}

// addGhost starts a ghost on a closed board. If its round had an opening, that
// is its first move.
func (r *Race) addGhost() {
	recorded := *r.Ghost
	if recorded.Start != nil {
		recorded.Moves = slices.Insert(slices.Clone(recorded.Moves), 0, protocol.TimedMove{Move: *recorded.Start})
	}
	side := r.addSide(r.Puzzle.NewBoard, ghostRule(recorded.Standing.Status))
	side.ghost = &recorded
	r.addRacer(Entrant{Player: recorded.Player, Name: recorded.Standing.Name}, side).hints = recorded.Standing.Hints
}

// GhostAt is when a ghost next acts, or [Never].
func (r *Race) GhostAt() int64 {
	if r.Ghost == nil || len(r.Sides) == 0 {
		return Never
	}
	switch side := r.Sides[len(r.Sides)-1]; { // it is the last to enter
	case side.status != protocol.Playing:
		return Never
	case len(side.log) < len(side.ghost.Moves):
		return r.StartsAt + side.ghost.Moves[len(side.log)].At
	default:
		return r.StartsAt + side.ghost.Standing.TimeMs
	}
}

// RunGhosts plays what a ghost did before an instant.
func (r *Race) RunGhosts(before int64) {
	for r.GhostAt() < before {
		side := r.Sides[len(r.Sides)-1]
		moves, ended := side.ghost.Moves[len(side.log):], side.ghost.Standing
		if len(moves) == 0 || r.judge(side.Racers[0], moves[0].Move, moves[0].At, false) != nil {
			r.stop(side, ended.Status, r.StartsAt+ended.TimeMs)
		}
	}
}
