package race

import (
	"fmt"
	"iter"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A State is all of a race but its terms, its puzzle and its moves. It is stored, so its fields keep their names and meanings.
type State struct {
	Opened      bool         `json:"opened,omitempty"`
	StartsAt    int64        `json:"startsAt,omitempty"`
	EndsAt      int64        `json:"endsAt,omitempty"`
	Interrupted bool         `json:"interrupted,omitempty"`
	CutShort    bool         `json:"cutShort,omitempty"`
	Racers      []RacerState `json:"racers,omitempty"`
}

// A RacerState is what does not follow from a racer's moves.
type RacerState struct {
	Entrant
	Status protocol.Status `json:"status"`
	TimeMs int64           `json:"timeMs,omitempty"`
	Hints  int             `json:"hints,omitempty"`
	// Quit says that Status and TimeMs are the racer's own, and not their side's.
	Quit    bool `json:"quit,omitempty"`
	Removed bool `json:"removed,omitempty"`
}

// A Log is one racer's moves, with their side's [Side.Arrival] after the last.
type Log struct {
	Arrival int
	Moves   []protocol.TimedMove
}

// State returns what [Restore] needs.
func (r *Race) State() State {
	state := State{Opened: r.opening != nil, StartsAt: r.StartsAt, EndsAt: r.EndsAt, Interrupted: r.Interrupted, CutShort: r.CutShort}
	for _, rc := range r.Racers {
		state.Racers = append(state.Racers, RacerState{rc.Entrant, rc.Status(), rc.timeMs(), rc.hints, rc.quit != "", rc.Removed})
	}
	return state
}

// Restore rebuilds a race by judging its moves again. The logs are by the racers' indices.
func Restore(terms Terms, seed engine.Seed, puzzle engine.Puzzle, state State, logs map[int]Log) (*Race, error) {
	r := New(terms, seed, puzzle, state.StartsAt)
	r.EndsAt, r.Interrupted, r.CutShort = state.EndsAt, state.Interrupted, state.CutShort
	if state.Opened {
		r.open()
	}
	for _, was := range state.Racers {
		if r.Ghost != nil && r.Ghost.Player == was.Player {
			r.addGhost()
		} else {
			r.enter(was.Entrant)
		}
	}
	for _, side := range r.Sides {
		for rc, move := range inOrder(side.Racers, func(rc *Racer) []protocol.TimedMove { return logs[rc.Index].Moves }) {
			if err := rc.take(move.Move, move.At, move.Crossed); err != nil {
				return nil, fmt.Errorf("move %d of racer %d: %w", rc.N()+1, rc.Index+1, err)
			}
		}
		side.board.Change()
	}
	for i, was := range state.Racers {
		rc := r.Racers[i]
		if rc.hints, rc.Removed = was.Hints, was.Removed; was.Quit {
			rc.quit, rc.quitMs = was.Status, was.TimeMs
		} else {
			rc.Side.status, rc.Side.timeMs = was.Status, was.TimeMs
		}
		rc.Side.arrival = max(rc.Side.arrival, logs[i].Arrival)
		r.events = max(r.events, rc.Side.arrival)
	}
	r.common.stopped = slices.DeleteFunc(slices.Clone(r.Sides), func(side *Side) bool { return side.status == protocol.Playing })
	r.Keep(r.Milestones())
	return r, nil
}

// inOrder merges teammates' logs by time. Each keeps its own order.
func inOrder(racers []*Racer, logOf func(*Racer) []protocol.TimedMove) iter.Seq2[*Racer, protocol.TimedMove] {
	return func(yield func(*Racer, protocol.TimedMove) bool) {
		left := make([][]protocol.TimedMove, len(racers))
		for i, rc := range racers {
			left[i] = logOf(rc)
		}
		for {
			first := -1
			for i, log := range left {
				if len(log) > 0 && (first < 0 || log[0].At < left[first][0].At) {
					first = i
				}
			}
			if first < 0 || !yield(racers[first], left[first][0]) {
				return
			}
			left[first] = left[first][1:]
		}
	}
}
