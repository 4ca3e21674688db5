package race

import (
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A State is all of a race but its terms, its puzzle and its moves. It is stored, so its fields keep their names and meanings.
type State struct {
	Opened      bool         `json:"opened,omitempty"`
	StartsAt    int64        `json:"startsAt,omitempty"`
	EndsAt      int64        `json:"endsAt,omitempty"`
	Interrupted bool         `json:"interrupted,omitempty"`
	Racers      []RacerState `json:"racers,omitempty"`
}

// A RacerState is what does not follow from a racer's moves.
type RacerState struct {
	Entrant
	Status protocol.Status `json:"status"`
	TimeMs int64           `json:"timeMs,omitempty"`
	Hints  int             `json:"hints,omitempty"`
}

// A Log is one racer's moves, with their side's [Side.Arrival] after the last.
type Log struct {
	Arrival int
	Moves   []protocol.TimedMove
}

// State returns what [Restore] needs.
func (r *Race) State() State {
	state := State{Opened: r.opening != nil, StartsAt: r.StartsAt, EndsAt: r.EndsAt, Interrupted: r.Interrupted}
	for _, rc := range r.Racers {
		state.Racers = append(state.Racers, RacerState{rc.Entrant, rc.Status(), rc.Side.timeMs, rc.hints})
	}
	return state
}

// Restore rebuilds a race by judging its moves again. The logs are by the racers' indices.
func Restore(terms Terms, seed engine.Seed, puzzle engine.Puzzle, state State, logs map[int]Log) (*Race, error) {
	r := New(terms, seed, puzzle, state.StartsAt)
	r.EndsAt, r.Interrupted = state.EndsAt, state.Interrupted
	if state.Opened {
		r.open()
	}
	for i, was := range state.Racers {
		if r.Ghost != nil && r.Ghost.Player == was.Player {
			r.addGhost()
		} else {
			r.enter(was.Entrant)
		}
		rc := r.Racers[i]
		for n, move := range logs[i].Moves {
			if err := rc.take(move.Move, move.At); err != nil {
				return nil, fmt.Errorf("move %d of racer %d: %w", n+1, i+1, err)
			}
		}
		side := rc.Side
		side.board.Change()
		side.status, side.timeMs, side.arrival, rc.hints = was.Status, was.TimeMs, logs[i].Arrival, was.Hints
		r.events = max(r.events, side.arrival)
	}
	return r, nil
}
