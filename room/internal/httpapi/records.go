package httpapi

import (
	"cmp"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// recordRoutes give tables, profiles, histories and ratings.
type recordRoutes struct {
	auth
	games   engine.Games
	clock   *clock.Clock
	policy  *moderation.Watcher
	ratings duel.Ratings
}

func (a recordRoutes) table(c *fiber.Ctx, table storage.Table) (protocol.Table, error) {
	limit, err := pageLimit(c)
	if err != nil {
		return protocol.Table{}, err
	}
	own, err := uuid.Parse(c.Query("player", uuid.Nil.String()))
	if err != nil {
		return protocol.Table{}, badRequest("player cannot be %.60q: its id is a UUID", c.Query("player"))
	}
	page, err := a.store.Page(table, c.Query("after"), limit, own)
	for i := range page.Rows {
		page.Rows[i].Name = a.policy.Current().PublicName(page.Rows[i].Name)
	}
	if page.Own != nil {
		page.Own.Name = a.policy.Current().PublicName(page.Own.Name)
	}
	return page, err
}

func (a recordRoutes) leaderboard(c *fiber.Ctx, game engine.Game) (any, error) {
	table, ok := storage.Leaderboard(game.Name(), c.Params("category"), c.Query("period", "all"), a.clock.Now())
	if !ok {
		return nil, badRequest("period cannot be %.20q: choose day, week or all", c.Query("period"))
	}
	bots, err := boolQuery(c, "bots")
	noFlags, badFlags := boolQuery(c, "noFlags")
	if err = cmp.Or(err, badFlags); err != nil {
		return nil, err
	} else if bots {
		table = table.OfBots()
	}
	if table, ok = table.By(c.Query("by", "time"), noFlags); !ok {
		return nil, badRequest("by cannot be %.20q: choose time, speed or efficiency", c.Query("by"))
	}
	return a.table(c, table)
}

func (a recordRoutes) daily(c *fiber.Ctx, game engine.Game) (any, error) {
	day, err := time.Parse(time.DateOnly, c.Query("date", protocol.DailyOn(a.clock.Now()).Date))
	if err != nil {
		return nil, badRequest("date cannot be %.20q: write it like 2027-01-31", c.Query("date"))
	}
	daily := protocol.DailyOn(day)
	table, err := a.table(c, storage.DailyTries(game.Name(), daily.Date))
	if table.Tried { // what is left of an erased try is for its player alone
		table.Tried = a.reader(c) == c.Query("player")
		table.Held = table.Held && table.Tried
	}
	return protocol.DailyTable{Date: daily.Date, Game: game.Name(), Puzzle: game.Daily(), OpensAt: daily.OpensAt, Table: table}, err
}

func (a recordRoutes) versus(c *fiber.Ctx, player uuid.UUID) (any, error) {
	rival, err := idParam(c, "player")
	if err != nil {
		return nil, err
	}
	return a.store.Versus(player, rival)
}

func (a recordRoutes) days(_ *fiber.Ctx, player uuid.UUID) (any, error) {
	return a.store.Days(player, a.clock.Now())
}

func (a recordRoutes) profile(c *fiber.Ctx, player uuid.UUID) (any, error) {
	profile, err := a.store.Profile(player)
	if err == nil {
		profile.Ratings, err = a.ratingsOf(player.String())
	}
	if err != nil || a.reader(c) == player.String() {
		return profile, err
	}
	recent, err := a.publicHistory(player, "", max(len(profile.Recent), 1))
	if profile.Recent, profile.Name = recent.Results, ""; len(recent.Results) > 0 {
		profile.Name = recent.Results[0].Standing.Name
	}
	return profile, err
}

// historyFor returns the way to read a player's history that a request may use.
func (a recordRoutes) historyFor(c *fiber.Ctx, player uuid.UUID) historyReader {
	if a.reader(c) == player.String() {
		return a.store.History
	}
	return a.publicHistory
}

type historyReader func(player uuid.UUID, after string, limit int) (protocol.History, error)

func (a recordRoutes) publicHistory(player uuid.UUID, after string, limit int) (protocol.History, error) {
	history, err := a.store.PublicHistory(player, after, limit)
	for i := range history.Results {
		history.Results[i].Standing.Name = a.policy.Current().PublicName(history.Results[i].Standing.Name)
	}
	return history, err
}

func (a recordRoutes) history(c *fiber.Ctx, player uuid.UUID) (any, error) {
	limit, err := pageLimit(c)
	if err != nil {
		return nil, err
	}
	return a.historyFor(c, player)(player, c.Query("after"), limit)
}

func (a recordRoutes) tries(c *fiber.Ctx) (any, error) {
	puzzle, err := a.games.Puzzle(challengeParam(c))
	if err != nil {
		return nil, badChallenge(err)
	}
	return a.table(c, storage.Tries(puzzle.Challenge()).SeenBy(a.reader(c)))
}
