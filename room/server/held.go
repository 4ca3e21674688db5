package server

import (
	"errors"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/storage"
)

// topRows are the part of a leaderboard that a doubtful run may not enter without review.
const topRows = 10

// doubted reports whether a solo run is to be held for review.
func (s *server) doubted(result *protocol.Result) bool {
	run, wouldLead := result.Standings[0], s.wouldLead
	if result.Daily != nil && !result.Daily.Practice && run.Status == protocol.Finished && !run.Assisted {
		wouldLead = s.wouldLeadTheDay
	} else if !run.Ranked {
		return false
	}
	return !s.NoHolding && !run.Bot && len(race.Doubts(s.Games, result)) > 0 && wouldLead(result)
}

// wouldLeadTheDay reports whether a finished daily try would be at the top of its table.
func (s *server) wouldLeadTheDay(result *protocol.Result) bool {
	top, err := s.Store.Page(storage.DailyTries(result.Settings.Game, result.Daily.Date), "", topRows, uuid.Nil)
	if err != nil || len(top.Rows) < topRows {
		return true
	}
	last := top.Rows[topRows-1]
	return last.Status != protocol.Finished || last.Assisted || result.Standings[0].TimeMs <= last.TimeMs
}

// wouldLead reports whether a run would be at the top of one of today's leaderboards. It could not be at the top of a week's otherwise.
func (s *server) wouldLead(result *protocol.Result) bool {
	run := protocol.Row{TimeMs: max(result.Standings[0].TimeMs, 1)}
	if measure := race.Measure(s.Games, result); measure != nil {
		run.Figures, _ = measure(result.Moves[result.Standings[0].Player])
	}
	// Each is the greater the better.
	scores := map[string]func(protocol.Row) float64{"time": func(r protocol.Row) float64 { return -float64(r.TimeMs) }}
	if run.Figures != nil {
		scores["speed"] = func(r protocol.Row) float64 { return float64(r.Figures.Cleared) / float64(max(r.TimeMs, 1)) }
		scores["efficiency"] = func(r protocol.Row) float64 { return float64(r.Figures.Cleared) / float64(max(r.Figures.Clicks, 1)) }
	}
	today, _ := storage.Leaderboard(result.Settings.Game, result.Category, "day", time.UnixMilli(result.EndedAt))
	for order, score := range scores {
		table, _ := today.By(order, run.Figures != nil && run.Figures.NoFlags) // whose top is the easier to enter
		top, err := s.Store.Page(table, "", topRows, uuid.Nil)
		if err != nil || len(top.Rows) < topRows || score(run) >= score(top.Rows[topRows-1]) {
			return true
		}
	}
	return false
}

// A heldRun is one that waits for review, with the reasons.
type heldRun struct {
	Result   string   `json:"result"`
	Player   string   `json:"player"`
	Name     string   `json:"name"`
	Game     string   `json:"game"`
	Category string   `json:"category"`
	TimeMs   int64    `json:"timeMs"`
	At       int64    `json:"at"`
	Doubts   []string `json:"doubts"`
}

func heldRuns(desk moderation.Desk, games engine.Games) ([]heldRun, error) {
	ids, err := desk.Held()
	runs := []heldRun{}
	for _, id := range ids {
		result, err := desk.Store.HeldResult(uuid.MustParse(id))
		if errors.Is(err, storage.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		run, doubts := result.Standings[0], append([]string{}, race.Doubts(games, result)...)
		runs = append(runs, heldRun{id, run.Player, run.Name, result.Settings.Game, result.Category, run.TimeMs, result.EndedAt, doubts})
	}
	return runs, err
}

// heldReplay gives the operator a held run's replay and review. A daily try's are closed to everyone else until its day is over.
func (s *server) heldReplay(c *fiber.Ctx, _ moderation.SignIn) (any, error) {
	id, err := idParam(c, "result")
	if err != nil {
		return nil, err
	}
	result, err := s.Store.HeldResult(id)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil, notFound("result %s does not wait for review", id)
	case err != nil:
		return nil, err
	case result.Moves == nil:
		return nil, errNoMoves
	}
	recording, err := race.Rebuild(s.Games, result)
	if err != nil {
		return nil, err
	}
	lineup := race.Lineup{Standings: result.Standings[:1], Moves: result.Moves}
	track, err := recording.Track(lineup)
	if err != nil {
		return nil, err
	}
	replay := protocol.Replay{Result: *result, Tracks: map[string]protocol.Track{result.Standings[0].Player: track}}
	replay.Result.Moves, replay.Result.Readers = nil, nil
	return fiber.Map{"replay": replay, "review": recording.Review(lineup)}, nil
}
