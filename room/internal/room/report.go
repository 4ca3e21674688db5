package room

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A Report is what a room has to tell those who keep ratings and events. It has one of its three parts.
// The room stays open until it has a [Receipt], and after a restart may give the same report again.
type Report struct {
	Number int           `json:"number"`
	Duel   *DuelReport   `json:"duel,omitempty"`
	Heat   *HeatReport   `json:"heat,omitempty"`
	Series *SeriesReport `json:"series,omitempty"`
}

// A DuelReport is of a duel that has a winner. A guest with no name has erased their data.
type DuelReport struct {
	ID      string         `json:"id"`
	Game    string         `json:"game"`
	Winner  protocol.Guest `json:"winner"`
	Loser   protocol.Guest `json:"loser"`
	Results []string       `json:"results"`
	// Unplayed says that it was lost before both had moved, so it is not rated.
	Unplayed bool `json:"unplayed,omitempty"`
}

// A HeatReport is of the one round of an event's room.
type HeatReport struct {
	Event string `json:"event"`
	Room  string `json:"room"`
	// Result is "" if it was not saved.
	Result    string              `json:"result,omitempty"`
	EndedAt   int64               `json:"endedAt"`
	Standings []protocol.Standing `json:"standings"`
	// Answers maps a classroom's racers to what their runs show that they know.
	Answers map[string]string `json:"answers,omitempty"`
}

// A SeriesReport is all of a series so far.
type SeriesReport struct {
	Settings  protocol.Settings `json:"settings"`
	Classroom bool              `json:"classroom,omitempty"`
	Scores    protocol.Scores   `json:"scores"`
	Rounds    []SeriesRound     `json:"rounds"`
}

// A SeriesRound is one that was saved. Winner is the seat of a line in the table, or 0.
type SeriesRound struct {
	Result string `json:"result"`
	Winner int    `json:"winner,omitempty"`
}

// A Receipt answers a [Report].
type Receipt struct {
	Number int
	// Failed says that the report could not be stored.
	Failed bool
	// Event keeps the series.
	Event string
	// The rest is for a duel, as in [protocol.DuelOutcome], with the players' new ratings.
	Changes   map[string]int
	Ratings   map[string]protocol.Rating
	Unrated   string
	LastToday bool
}

func (Receipt) command() {}

// Report returns the one that waits for a receipt, or nil. It never changes.
func (r *Room) Report() *Report { return r.report }

// fileReport says how things stand now, in place of any report that is waiting.
func (r *Room) fileReport() {
	r.reports++
	report := &Report{Number: r.reports}
	switch series := r.plan.series; {
	case r.spec.Duel:
		report.Duel = r.duelReport()
	case r.plan.order != nil:
		report.Heat = r.heatReport()
	case series.scores != nil && len(series.rounds) > 0:
		report.Series = &SeriesReport{series.settings, r.seating.classroom, *series.scores, series.rounds}
	default:
		report = nil
	}
	r.report, r.stale, r.out.Report = report, true, report != nil
}

func (r *Room) heatReport() *HeatReport {
	ro := r.judge.round
	report := &HeatReport{Event: r.plan.order.Event, Room: r.seating.code, EndedAt: ro.result.EndedAt, Standings: ro.result.Standings}
	if ro.result.Saved {
		report.Result = ro.result.Result
	}
	if !r.seating.classroom {
		return report
	}
	if measure := race.Measure(r.plan.games, ro.Result(report.EndedAt)); measure != nil {
		report.Answers = map[string]string{}
		for player, moves := range ro.Moves() {
			_, report.Answers[player] = measure(moves)
		}
	}
	return report
}

func (r *Room) takeReceipt(receipt Receipt) {
	report := r.report
	if report == nil || report.Number != receipt.Number {
		return
	}
	r.report = nil
	r.snapshotsDue()
	if report.Duel != nil {
		r.rate(receipt)
	} else if rounds := r.plan.series.rounds; report.Series != nil && receipt.Event != "" && len(rounds) > 0 && rounds[0] == report.Series.Rounds[0] {
		r.plan.series.event = receipt.Event
	}
}
