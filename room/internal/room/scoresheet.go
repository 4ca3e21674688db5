package room

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A Scoresheet is what a room has to tell those who keep ratings and events. It has one of its first three parts, or Group, or both.
// The room stays open until it has a [Receipt], and after a restart may give the same scoresheet again.
type Scoresheet struct {
	Number int               `json:"number"`
	Duel   *DuelScoresheet   `json:"duel,omitempty"`
	Heat   *HeatScoresheet   `json:"heat,omitempty"`
	Series *SeriesScoresheet `json:"series,omitempty"`
	Group  *GroupScoresheet  `json:"group,omitempty"`
}

// A DuelScoresheet is of a duel that has a winner. A guest with no name has erased their data.
type DuelScoresheet struct {
	ID      string         `json:"id"`
	Game    string         `json:"game"`
	Winner  protocol.Guest `json:"winner"`
	Loser   protocol.Guest `json:"loser"`
	Results []string       `json:"results"`
	// Unplayed says that it was lost before both had moved, so it is not rated.
	Unplayed bool `json:"unplayed,omitempty"`
}

// A HeatScoresheet is of the one round of an event's room.
type HeatScoresheet struct {
	Event string `json:"event"`
	Room  string `json:"room"`
	// Result is "" if it was not saved.
	Result    string              `json:"result,omitempty"`
	EndedAt   int64               `json:"endedAt"`
	Standings []protocol.Standing `json:"standings"`
	// Answers maps a classroom's racers to what their runs show that they know.
	Answers map[string]string `json:"answers,omitempty"`
	// Steps are as in [protocol.Pace], for a try at a group's daily puzzle.
	Steps []int64 `json:"steps,omitempty"`
}

// A SeriesScoresheet is all of a series so far.
type SeriesScoresheet struct {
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

// A Receipt answers a [Scoresheet].
type Receipt struct {
	Number int
	// Failed says that the scoresheet could not be stored.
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

// Scoresheet returns the one that waits for a receipt, or nil. It never changes.
func (r *Room) Scoresheet() *Scoresheet { return r.scoresheet }

// fileScoresheet says how things stand now, in place of any scoresheet that is waiting.
func (r *Room) fileScoresheet() {
	r.scoresheets++
	scoresheet := &Scoresheet{Number: r.scoresheets}
	switch series := r.plan.series; {
	case r.spec.Duel:
		scoresheet.Duel = r.duelScoresheet()
	case r.plan.order != nil:
		scoresheet.Heat = r.heatScoresheet()
	case series.scores != nil && len(series.rounds) > 0:
		scoresheet.Series = &SeriesScoresheet{series.settings, r.seating.classroom, *series.scores, series.rounds}
	default:
		scoresheet = nil
	}
	r.scoresheet, r.stale, r.out.Scoresheet = scoresheet, true, scoresheet != nil
}

// fileSettings adds a group's settings to what is waiting.
func (r *Room) fileSettings() {
	scoresheet := *cmp.Or(r.scoresheet, &Scoresheet{})
	r.scoresheets++
	scoresheet.Number, scoresheet.Group = r.scoresheets, &GroupScoresheet{r.spec.Group, r.plan.rules.settings}
	r.scoresheet, r.stale, r.out.Scoresheet = &scoresheet, true, true
}

func (r *Room) heatScoresheet() *HeatScoresheet {
	ro := r.judge.round
	scoresheet := &HeatScoresheet{Event: r.plan.order.Event, Room: r.seating.code, EndedAt: ro.result.EndedAt, Standings: ro.result.Standings}
	if ro.result.Saved {
		scoresheet.Result = ro.result.Result
	}
	if r.plan.order.Day != "" {
		scoresheet.Steps = ro.Pace()
	}
	if !r.seating.classroom {
		return scoresheet
	}
	if measure := race.Measure(r.plan.games, ro.Result(scoresheet.EndedAt)); measure != nil {
		scoresheet.Answers = map[string]string{}
		for player, moves := range ro.Moves() {
			_, scoresheet.Answers[player] = measure(moves)
		}
	}
	return scoresheet
}

func (r *Room) takeReceipt(receipt Receipt) {
	scoresheet := r.scoresheet
	if scoresheet == nil || scoresheet.Number != receipt.Number {
		return
	}
	r.scoresheet = nil
	r.snapshotsDue()
	if scoresheet.Duel != nil {
		r.rate(receipt)
	} else if rounds := r.plan.series.rounds; scoresheet.Series != nil && receipt.Event != "" && len(rounds) > 0 && rounds[0] == scoresheet.Series.Rounds[0] {
		r.plan.series.event = receipt.Event
	}
}
