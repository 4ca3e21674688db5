package moderation

import (
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/storage"
)

// topRows are the part of a leaderboard that a doubtful run may not enter without review.
const topRows = 10

// A Holder decides which runs wait for the operator before they enter a table.
type Holder struct {
	Games engine.Games
	Store *storage.Store
	// Off ranks every run at once, however little it looks human.
	Off bool
}

// Holds reports whether a solo run does not look human, and would be near the top of a table.
func (h Holder) Holds(result *protocol.Result) bool {
	run, wouldLead := result.Standings[0], h.wouldLead
	if result.Daily != nil && !result.Daily.Practice && run.Status == protocol.Finished && !run.Assisted {
		wouldLead = h.wouldLeadTheDay
	} else if !run.Ranked {
		return false
	}
	return !h.Off && !run.Bot && len(race.Doubts(h.Games, result)) > 0 && wouldLead(result)
}

// wouldLeadTheDay reports whether a finished daily try would be at the top of its table.
func (h Holder) wouldLeadTheDay(result *protocol.Result) bool {
	top, err := h.Store.Page(storage.DailyTries(result.Settings.Game, result.Daily.Date), "", topRows, uuid.Nil)
	if err != nil || len(top.Rows) < topRows {
		return true
	}
	last := top.Rows[topRows-1]
	return last.Status != protocol.Finished || last.Assisted || result.Standings[0].TimeMs <= last.TimeMs
}

// wouldLead reports whether a run would be at the top of one of today's leaderboards. It could not be at the top of a week's otherwise.
func (h Holder) wouldLead(result *protocol.Result) bool {
	run := protocol.Row{TimeMs: max(result.Standings[0].TimeMs, 1)}
	if measure := race.Measure(h.Games, result); measure != nil {
		if figures, _ := measure(result.Moves[result.Standings[0].Player]); figures != nil {
			run.Figures = protocol.FiguresOf(*figures, run.TimeMs)
		}
	}
	// In each of these, more is better.
	scores := map[string]func(protocol.Row) float64{"time": func(r protocol.Row) float64 { return -float64(r.TimeMs) }}
	if run.Figures != nil {
		scores["speed"] = func(r protocol.Row) float64 { return r.Figures.PerSecond }
		scores["efficiency"] = func(r protocol.Row) float64 { return r.Figures.Efficiency }
	}
	today, _ := storage.Leaderboard(result.Settings.Game, result.Category, "day", time.UnixMilli(result.EndedAt))
	for order, score := range scores {
		table, _ := today.By(order, run.Figures != nil && run.Figures.NoFlags) // whose top is the easier to enter
		top, err := h.Store.Page(table, "", topRows, uuid.Nil)
		if err != nil || len(top.Rows) < topRows || score(run) >= score(top.Rows[topRows-1]) {
			return true
		}
	}
	return false
}

// A HeldRun is one that waits for review, with the reasons.
type HeldRun struct {
	Result   string   `json:"result"`
	Player   string   `json:"player"`
	Name     string   `json:"name"`
	Game     string   `json:"game"`
	Category string   `json:"category"`
	TimeMs   int64    `json:"timeMs"`
	At       int64    `json:"at"`
	Doubts   []string `json:"doubts"`
}

func (d Desk) heldRuns() ([]HeldRun, error) {
	const ofOne = 3 // so that a script cannot bury other people's runs
	ids, err := d.Store.Held(shown, ofOne)
	runs := []HeldRun{}
	for _, id := range ids {
		result, err := d.Store.HeldResult(id)
		if errors.Is(err, storage.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		run, doubts := result.Standings[0], append([]string{}, race.Doubts(d.Games, result)...)
		runs = append(runs, HeldRun{id.String(), run.Player, run.Name, result.Settings.Game, result.Category, run.TimeMs, result.EndedAt, doubts})
	}
	return runs, err
}
