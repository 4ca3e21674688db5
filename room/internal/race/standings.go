package race

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// compareSides ranks by progress and then by who got there first, which for finishers is their time.
func compareSides(a, b *Side) int {
	return cmp.Or(cmp.Compare(b.board.Progress(), a.board.Progress()), cmp.Compare(a.arrival, b.arrival))
}

// Beats is the ranking without its last resort, the order of the seats.
func (s *Side) Beats(rival *Side) bool { return compareSides(s, rival) < 0 }

// Standings leaves sides that never got anywhere in the order of their seats.
func (r *Race) Standings() (standings []protocol.Standing) {
	for i, side := range slices.SortedStableFunc(slices.Values(r.Sides), compareSides) {
		for _, rc := range side.Racers {
			standing := protocol.Standing{
				Player: rc.Player, Name: rc.Name, Seat: rc.Seat, Rank: i + 1, Status: rc.Status(),
				TimeMs: side.timeMs, Progress: side.board.Progress(), Mines: side.mines, Hints: rc.hints,
				Assisted: rc.assisted(r.Variant), Ghost: side.ghost != nil, Bot: rc.Bot, Erased: rc.Name == "",
			}
			standing.Ranked, standing.Unranked = r.rank(rc)
			standings = append(standings, standing)
		}
	}
	return standings
}

// Result is that of a race that is over, without its moves, its round's number or an id.
func (r *Race) Result(endedAt int64) *protocol.Result {
	r.RunGhosts(Never)
	result := &protocol.Result{
		Ended: protocol.Ended{
			Standings: r.Standings(), Interrupted: r.Interrupted,
			Seed: r.Seed.String(), Challenge: r.Puzzle.Challenge(), Solution: r.Puzzle.Solution(),
		},
		Solo: r.Solo, Settings: r.Settings, Category: r.Variant.Category(),
		Commitment: r.Seed.Commitment(), StartsAt: r.StartsAt, EndedAt: endedAt, Start: r.opening,
		Challenged: r.Challenged, Daily: r.Daily,
	}
	if r.Ghost != nil {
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
