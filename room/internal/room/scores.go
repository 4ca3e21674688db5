package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// longestTally bounds the table of a room through which many people pass.
const longestTally = 2 * maxPlayers

// A scoreTable has a line for each player or team, in rank order. One that has been sent is shared, so each change makes a new one.
type scoreTable []protocol.Score

func lineOf(player string) func(protocol.Score) bool {
	return func(line protocol.Score) bool { return line.Player == player }
}

func (t scoreTable) has(player string) bool { return slices.ContainsFunc(t, lineOf(player)) }

func (t scoreTable) without(player string) scoreTable {
	return slices.DeleteFunc(slices.Clone(t), lineOf(player))
}

// relabelled gives a player's line another id and name.
func (t scoreTable) relabelled(player, id, name string) scoreTable {
	t = slices.Clone(t)
	if i := slices.IndexFunc(t, lineOf(player)); i >= 0 {
		t[i].Player, t[i].Name = id, name
	}
	return t
}

// credit adds what a side has earned in a race to someone's line, and renews the line's name and seat. The table must not have been sent.
func (t *scoreTable) credit(who protocol.Score, side *race.Side, ended *race.Race) {
	i := slices.IndexFunc(*t, lineOf(who.Player))
	if i < 0 {
		i, *t = len(*t), append(*t, protocol.Score{})
	}
	beaten := 0
	for _, rival := range ended.Sides {
		if side.Beats(rival) {
			beaten++
		}
	}
	who.Wins, who.Points, who.Races = (*t)[i].Wins, (*t)[i].Points+beaten, (*t)[i].Races+who.Races
	if side.Finished() {
		who.Points++
	}
	if beaten == len(ended.Sides)-1 && (beaten > 0 || side.Finished()) {
		who.Wins++
	}
	(*t)[i] = who
}

func (t scoreTable) rank(byWins bool) {
	order := func(a, b protocol.Score) int {
		if byWins {
			return cmp.Or(b.Wins-a.Wins, b.Points-a.Points)
		}
		return cmp.Or(b.Points-a.Points, b.Wins-a.Wins)
	}
	slices.SortStableFunc(t, order)
	for i := range t {
		if t[i].Rank = i + 1; i > 0 && order(t[i-1], t[i]) == 0 {
			t[i].Rank = t[i-1].Rank
		}
	}
}

func scoreOf(entrant race.Entrant) protocol.Score {
	return protocol.Score{Player: entrant.Player, Name: entrant.Name, Seat: entrant.Seat, Bot: entrant.Bot}
}

// tallied returns a room's tally with one more race. Teams change in an evening, so each of a team's racers is credited.
// A round with no rival counts for nothing, and a ghost has no line.
func (t scoreTable) tallied(ended *race.Race, banned func(player string) bool) scoreTable {
	if len(ended.Sides) < 2 {
		return t
	}
	t = slices.Clone(t)
	for _, side := range ended.Sides {
		for _, rc := range side.Racers {
			if !side.Removed() && !ended.Public(rc).Ghost && !banned(rc.Player) {
				line := scoreOf(rc.Entrant)
				line.Races = 1
				t.credit(line, side, ended)
			}
		}
	}
	t.rank(true)
	// The lowest of those who were not in this race make room.
	for i := len(t) - 1; len(t) > longestTally; i-- {
		if !slices.ContainsFunc(ended.Racers, func(rc *race.Racer) bool { return rc.Player == t[i].Player }) {
			t = slices.Delete(t, i, i+1)
		}
	}
	return t
}
