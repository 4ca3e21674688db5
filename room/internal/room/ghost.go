package room

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Setup is what a request refers to and a room cannot look up or draw.
type Setup struct {
	// Ghost and Daily go with settings whose challenge is their puzzle, and hold for one round.
	Ghost *Ghost
	Daily *protocol.Daily
	// Quick makes a new room one of strangers.
	Quick bool
	// Bot is the id for a bot that is being added.
	Bot string
}

// A Ghost is a recorded run, to be raced as a rival.
type Ghost struct {
	// Player is the ghost's own id, since people race their own ghosts.
	Player string
	From   protocol.Run
	// Standing and Start are the run's, from its result.
	Standing protocol.Standing
	Start    *engine.Move
	Moves    []protocol.TimedMove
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
func (ro *round) addGhost(recorded Ghost) {
	if recorded.Start != nil {
		recorded.Moves = slices.Insert(slices.Clone(recorded.Moves), 0, protocol.TimedMove{Move: *recorded.Start})
	}
	ro.racers = append(ro.racers, &racer{
		player: recorded.Player, name: recorded.Standing.Name, hints: recorded.Standing.Hints, ghost: &recorded,
		board: ro.puzzle.NewBoard(), onMine: ghostRule(recorded.Standing.Status), status: protocol.Playing,
		shown: shown{board: ro.puzzle.NewBoard(), status: protocol.Playing},
	})
}

// ghostAt is when a racer next acts by itself.
func (ro *round) ghostAt(rc *racer) int64 {
	switch {
	case rc.ghost == nil || rc.status != protocol.Playing:
		return never
	case len(rc.log) < len(rc.ghost.Moves):
		return ro.startsAt + rc.ghost.Moves[len(rc.log)].At
	}
	return ro.startsAt + rc.ghost.Standing.TimeMs
}

// runGhosts plays what ghosts did before an instant.
func (r *Room) runGhosts(before int64) {
	ro := r.round
	for _, rc := range ro.racers {
		for ro.ghostAt(rc) < before {
			if n := len(rc.log); n == len(rc.ghost.Moves) || r.judge(rc, rc.ghost.Moves[n].Move, rc.ghost.Moves[n].At) != nil {
				r.stop(rc, rc.ghost.Standing.Status, ro.startsAt+rc.ghost.Standing.TimeMs)
			}
		}
	}
}
