package event

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// series is the format of an event that only keeps the table of a room's series. Nobody enters it, and it has no organiser.
type series struct{}

// longestSeries is how long one with no further round takes to end by itself.
const longestSeries = day

func (series) traits() traits { return traits{kept: true, figure: "wins"} }

func (series) check(plan *protocol.EventPlan, _ int64) *protocol.Error { return errFormat(plan.Format) }

func (series) refusesEntry(*Event, bool, int64) *protocol.Error { return errOver }

func (series) refusesStart(*Event, int64) *protocol.Error { return errOver }

func (series) begin(*Event, Supply) error { return nil }

func (series) dueAt(e *Event) int64 { return e.ChangedAt + longestSeries }

func (f series) advance(e *Event, now int64, _ Supply) error {
	if now >= f.dueAt(e) {
		e.finish(now)
	}
	return nil
}

func (series) refusesAmending(*Event, *Heat, string) *protocol.Error { return errOver }

func (series) racesAgain(*Event, *Heat) bool { return false }

// A Score is as a [protocol.Score]. A series is scored by its room, and its event only keeps the table.
type Score struct {
	Rank   int  `json:"rank"`
	Wins   int  `json:"wins"`
	Points int  `json:"points"`
	Team   int  `json:"team,omitempty"`
	Bot    bool `json:"bot,omitempty"`
}

// IsPerson is false of a team's line and a bot's.
func (s *Score) IsPerson() bool { return s.Team == 0 && !s.Bot }

// KeepSeries returns the event that shows a series as it stands.
func KeepSeries(id string, scoresheet *room.SeriesScoresheet, createdAt, now int64) *Event {
	plan := protocol.EventPlan{Format: protocol.FormatSeries, Settings: scoresheet.Settings, Rounds: scoresheet.Scores.Played, Classroom: scoresheet.Classroom}
	e := &Event{Head: Head{EventSummary: protocol.EventSummary{ID: id, EventPlan: plan, State: protocol.EventRunning, CreatedAt: createdAt}, Round: len(scoresheet.Rounds), ChangedAt: now}}
	for i, s := range scoresheet.Scores.Table {
		e.Entrants = append(e.Entrants, Entrant{Player: s.Player, Name: s.Name, Status: checkedIn, Seed: i + 1, Score: &Score{s.Rank, s.Wins, s.Points, s.Team, s.Bot}})
	}
	for i, round := range scoresheet.Rounds {
		h := &Heat{Round: i + 1, Result: round.Result}
		if winner := slices.IndexFunc(scoresheet.Scores.Table, func(s protocol.Score) bool { return s.Seat == round.Winner }); winner >= 0 {
			h.Players, h.Places = []int{winner}, []entrantPlace{{Entrant: winner, Rank: 1, Status: protocol.Finished}}
		}
		e.Heats = append(e.Heats, h)
	}
	if scoresheet.Scores.Over {
		e.finish(now)
	}
	return e
}

func (series) score(e *Event, lines []line) {
	for index, en := range e.Entrants {
		l := &lines[index]
		l.Points, l.Wins, l.Team, l.merit[0] = float64(en.Score.Points), en.Score.Wins, en.Score.Team, -float64(en.Score.Rank)
	}
}
