package race

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// compareSides ranks by progress and then by who got there first, which for finishers is their time.
// A side all of whose racers were removed comes last.
func compareSides(a, b *Side) int {
	switch {
	case a.Removed() && !b.Removed():
		return 1
	case b.Removed() && !a.Removed():
		return -1
	}
	return cmp.Or(cmp.Compare(b.board.Progress(), a.board.Progress()), cmp.Compare(a.reachedAt, b.reachedAt), cmp.Compare(a.arrival, b.arrival))
}

// Beats is the ranking without its last resort, the order of the seats.
func (s *Side) Beats(rival *Side) bool { return compareSides(s, rival) < 0 }

// Removed reports whether the host has put out all of the side's racers.
func (s *Side) Removed() bool {
	return !slices.ContainsFunc(s.Racers, func(rc *Racer) bool { return !rc.Removed })
}

// Standings leaves sides that never got anywhere in the order of their seats. Those who were removed follow all the rest.
func (r *Race) Standings() []protocol.Standing {
	var standings, removed []protocol.Standing
	rank := 0
	sides := slices.SortedStableFunc(slices.Values(r.Sides), compareSides)
	for i, side := range sides {
		if !side.Removed() {
			rank++
		}
		for _, rc := range side.Racers {
			if rc.Removed {
				removed = append(removed, r.standing(rc, 0))
			} else {
				standing := r.standing(rc, rank)
				standing.Level = i > 0 && !sides[i-1].Beats(side)
				standings = append(standings, standing)
			}
		}
	}
	for i := range removed {
		removed[i].Rank = rank + 1 + i
	}
	return append(standings, removed...)
}

func (r *Race) standing(rc *Racer, rank int) protocol.Standing {
	standing := protocol.Standing{
		Player: rc.Player, Name: rc.Name, Seat: rc.Seat, Rank: rank, Status: rc.Status(),
		TimeMs: rc.timeMs(), Progress: rc.Side.board.Progress(), Mines: rc.mines, Hints: rc.hints,
		Assisted: rc.assisted(r.Variant), Ghost: rc.Side.ghost != nil, Bot: rc.Bot, Erased: rc.Name == "", Removed: rc.Removed,
	}
	if standing.Ranked, standing.Unranked = r.rank(rc); rc.Team != 0 {
		standing.Team, standing.Share = rc.Team, rc.share
	}
	return standing
}

// Result is that of a race that is over, without its moves, its round's number or an id.
func (r *Race) Result(endedAt int64) *protocol.Result {
	r.RunGhosts(Never)
	result := &protocol.Result{
		Ended: protocol.Ended{
			Standings: r.Standings(), Interrupted: r.Interrupted, Exposed: r.exposed(),
			Seed: r.Seed.String(), Challenge: r.Puzzle.Challenge(), Solution: r.Puzzle.Solution(),
		},
		Solo: r.Solo, Settings: r.Settings, Category: r.Variant.Category(),
		Commitment: r.Seed.Commitment(), StartsAt: r.StartsAt, EndedAt: endedAt, Start: r.opening,
		Challenged: r.Challenged, Daily: r.Daily,
	}
	if r.Ghost != nil && r.Ghost.From.Result != "" { // or else it is from a file
		result.Ghost = &r.Ghost.From
	}
	return result
}

// Moves returns a copy of each racer's moves.
func (r *Race) Moves() map[string][]protocol.TimedMove {
	logs := map[string][]protocol.TimedMove{}
	for _, rc := range r.Racers {
		moves := make([]protocol.TimedMove, rc.N())
		for i := range moves {
			moves[i] = rc.Move(i)
		}
		logs[rc.Player] = moves
	}
	return logs
}
