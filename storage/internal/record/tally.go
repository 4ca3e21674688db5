package record

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// A Tally is what a player has earned in a group's races.
type Tally struct {
	Races  int `cbor:"1,keyasint,omitempty"`
	Wins   int `cbor:"2,keyasint,omitempty"`
	Points int `cbor:"3,keyasint,omitempty"`
}

// Add adds another tally so many times, which is -1 to take it away.
func (t *Tally) Add(other Tally, times int) {
	t.Races, t.Wins, t.Points = t.Races+times*other.Races, t.Wins+times*other.Wins, t.Points+times*other.Points
}

// A GroupTry is how a try at a group's daily puzzle ended.
type GroupTry struct {
	Status   string  `cbor:"1,keyasint,omitempty"`
	TimeMs   int64   `cbor:"2,keyasint,omitempty"`
	Progress float64 `cbor:"3,keyasint,omitempty"`
}

// Beats reports whether one racer's side has ended ahead of another's.
func (r *Result) Beats(a, b Racer) bool {
	if a.Removed || b.Removed {
		return !a.Removed
	}
	// They are level only if every side from the one to the other is level with the one before it.
	return slices.ContainsFunc(r.Racers, func(between Racer) bool { return a.Rank < between.Rank && between.Rank <= b.Rank && !between.Level })
}

// TallyOf scores a run as a series does, but only against sides that have a person. With none of those it counts for nothing.
func (r *Result) TallyOf(run Racer) (t Tally) {
	beaten := map[int]bool{} // by the rival side's rank
	for _, rival := range r.Racers {
		if !rival.Bot && !rival.Ghost && rival.Rank != run.Rank {
			beaten[rival.Rank] = r.Beats(run, rival)
		}
	}
	if len(beaten) == 0 || run.Removed {
		return t
	}
	t.Races = 1
	for _, is := range beaten {
		if is {
			t.Points++
		}
	}
	if t.Points == len(beaten) {
		t.Wins = 1
	}
	finished := func(mate Racer) bool {
		return mate.Rank == run.Rank && protocol.Status(mate.Status) == protocol.Finished
	}
	if slices.ContainsFunc(r.Racers, finished) {
		t.Points++
	}
	return t
}
