package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

const longestSeries = 25

// checkSeries fills in a series' settings, and finds its second game if it has one.
func (ru *rules) checkSeries(games engine.Games, s *protocol.Settings, solo bool) *protocol.Error {
	if s.Series == nil {
		return nil
	}
	series := *s.Series
	s.Series, series.BreakMs = &series, cmp.Or(series.BreakMs, new(12*second))
	switch length := max(series.Wins, series.Rounds); {
	case solo:
		return protocol.Errorf(protocol.BadSettings, "a solo game has no series")
	case length < 1 || length > longestSeries || min(series.Wins, series.Rounds) != 0:
		return protocol.Errorf(protocol.BadSettings, "a series needs either wins or rounds, from 1 to %d", longestSeries)
	case *series.BreakMs < second || *series.BreakMs > 10*minute:
		return protocol.Errorf(protocol.BadSettings, "series.breakMs cannot be %d: choose from %d to %d", *series.BreakMs, second, 10*minute)
	case series.Alternate == nil:
		return nil
	}
	var err *protocol.Error
	if ru.alternate, err = findVariant(games, series.Alternate.Game, series.Alternate.Puzzle); err != nil {
		return err
	}
	series.Alternate = &protocol.Pick{Game: series.Alternate.Game, Puzzle: ru.alternate.Options()}
	return nil
}

func (r *Room) inSeries() bool { return r.scores != nil && !r.scores.Over }

// nextRules are those of the round that would start now.
func (r *Room) nextRules() rules {
	next := r.rules
	if next.alternate != nil && r.inSeries() && r.scores.Played%2 == 1 {
		pick := next.settings.Series.Alternate
		next.variant, next.settings.Game, next.settings.Puzzle = next.alternate, pick.Game, pick.Puzzle
	}
	return next
}

// beats is the ranking without its last resort, the order of the seats.
func (rc *racer) beats(rival *racer) bool { return compareRacers(rc, rival) < 0 }

// score adds the round that has just ended to the series. Scores that have been
// sent are shared, so it makes new ones.
func (r *Room) score() {
	if !r.inSeries() {
		return
	}
	series, table := r.rules.settings.Series, slices.Clone(r.scores.Table)
	for _, rc := range r.round.racers {
		i := slices.IndexFunc(table, func(s protocol.Score) bool { return s.Player == rc.player })
		if i < 0 {
			i, table = len(table), append(table, protocol.Score{Player: rc.player, Bot: rc.bot})
		}
		beaten := 0
		for _, rival := range r.round.racers {
			if rc.beats(rival) {
				beaten++
			}
		}
		line := &table[i]
		line.Name, line.Seat, line.Points = rc.name, rc.seat, line.Points+beaten
		if rc.status == protocol.Finished {
			line.Points++
		}
		if beaten == len(r.round.racers)-1 && (beaten > 0 || rc.status == protocol.Finished) {
			line.Wins++
		}
	}
	rankScores(table, series.Wins > 0)
	played := r.scores.Played + 1
	r.scores = &protocol.Scores{Played: played, Table: table, Over: played == series.Rounds || series.Wins > 0 && table[0].Wins >= series.Wins}
}

func rankScores(table []protocol.Score, byWins bool) {
	order := func(a, b protocol.Score) int {
		if byWins {
			return cmp.Or(b.Wins-a.Wins, b.Points-a.Points)
		}
		return cmp.Or(b.Points-a.Points, b.Wins-a.Wins)
	}
	slices.SortStableFunc(table, order)
	for i := range table {
		if table[i].Rank = i + 1; i > 0 && order(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
}
