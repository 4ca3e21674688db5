package room

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

const (
	longestSeries = 25
	// mostPlayOffs ends a series that stays tied.
	mostPlayOffs = 3
)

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

// A series keeps the table. Scores that have been sent are shared, so each change makes new ones.
type series struct {
	// scores is nil outside a series.
	scores *protocol.Scores
	// paused keeps the next round from starting by itself.
	paused bool
	// rounds are those that were saved, and event is where they are kept, once they are.
	rounds []SeriesRound
	event  string
	// settings are the room's as of its latest round.
	settings protocol.Settings
}

func (s *series) running() bool { return s.scores != nil && !s.scores.Over }

// mostKeptRounds bounds the list of a series that nobody wins.
const mostKeptRounds = 200

// note adds a round that has ended to the list.
func (s *series) note(ended *protocol.Ended) {
	if !ended.Saved || len(s.rounds) >= mostKeptRounds {
		return
	}
	first := ended.Standings[0]
	round := SeriesRound{Result: ended.Result, Winner: cmp.Or(first.Team, first.Seat)}
	if slices.ContainsFunc(ended.Standings, func(s protocol.Standing) bool { return s.Rank == 2 && s.Level }) {
		round.Winner = 0
	}
	s.rounds = append(slices.Clip(s.rounds), round)
}

// has reports whether someone's line matches.
func (s *series) has(matches func(protocol.Score) bool) bool {
	return s.scores != nil && slices.ContainsFunc(s.scores.Table, matches)
}

// takenByOther reports whether the line of another player in a running series matches, even of one who has left. They keep their name and seat there.
func (s *series) takenByOther(player string, matches func(protocol.Score) bool) bool {
	return s.running() && s.has(func(line protocol.Score) bool { return line.Player != player && matches(line) })
}

// relabel gives a player's line another id and name, in a copy of the table.
func (s *series) relabel(player, id, name string) {
	if s.scores == nil {
		return
	}
	next := *s.scores
	next.Table, s.scores = scoreTable(next.Table).relabelled(player, id, name), &next
}

// scorerOf is whose line in the table a racer plays for.
func scorerOf(entrant race.Entrant) string {
	if entrant.Team != 0 {
		return "team-" + strconv.Itoa(entrant.Team)
	}
	return entrant.Player
}

// inPlayOff reports whether a play-off is due, and an entrant is among those who are tied for it.
func (s *series) inPlayOff(entrant race.Entrant) bool {
	return s.running() && s.scores.PlayOff && s.has(func(line protocol.Score) bool { return line.Rank == 1 && line.Player == scorerOf(entrant) })
}

// score adds a race that has ended. A side that was removed is beaten by all, and gets no line.
func (s *series) score(ended *race.Race, settings protocol.Settings, banned func(player string) bool) {
	s.settings = settings
	table := scoreTable(slices.Clone(s.scores.Table))
	for _, side := range ended.Sides {
		first := side.Racers[0].Entrant
		if side.Removed() || banned(scorerOf(first)) { // the latter while the result was being saved
			continue
		}
		who := scoreOf(first)
		if first.Team != 0 {
			who = protocol.Score{Player: scorerOf(first), Name: "Team " + strconv.Itoa(first.Team), Seat: first.Team, Team: first.Team}
		}
		table.credit(who, side, ended)
	}
	s.settle(s.scores.Played+1, table)
}

// drop takes a player's line out of the table, unless the series is over. It reports whether it has.
func (s *series) drop(player string) bool {
	if !s.running() || !s.has(lineOf(player)) {
		return false
	}
	s.settle(s.scores.Played, scoreTable(s.scores.Table).without(player))
	return true
}

// settle ranks a table, and says whether the series is decided. A tie at no points is no contest, and is not played off.
func (s *series) settle(played int, table scoreTable) {
	length := s.settings.Series
	table.rank(length.Wins > 0)
	ended := length.Rounds > 0 && played >= length.Rounds || length.Wins > 0 && len(table) > 0 && table[0].Wins >= length.Wins
	playOff := ended && len(table) > 1 && table[1].Rank == 1 && table[0].Points > 0 && played < length.Rounds+mostPlayOffs
	s.paused = s.paused && (!ended || playOff)
	s.scores = &protocol.Scores{Played: played, Table: table, Over: ended && !playOff, PlayOff: playOff, Series: length, Play: s.settings.Play}
}
