package server

import (
	"errors"
	"strconv"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func pageLimit(c *fiber.Ctx) (int, error) {
	limit, err := strconv.Atoi(c.Query("limit", strconv.Itoa(usualPage)))
	if err != nil || limit < 1 || limit > largestPage {
		return 0, badRequest("limit cannot be %.20q: choose from 1 to %d", c.Query("limit"), largestPage)
	}
	return limit, nil
}

func (s *server) table(c *fiber.Ctx, table storage.Table) (protocol.Table, error) {
	limit, err := pageLimit(c)
	if err != nil {
		return protocol.Table{}, err
	}
	own, err := uuid.Parse(c.Query("player", uuid.Nil.String()))
	if err != nil {
		return protocol.Table{}, badRequest("player cannot be %.60q: its id is a UUID", c.Query("player"))
	}
	page, err := s.Store.Page(table, c.Query("after"), limit, own)
	for i := range page.Rows {
		page.Rows[i].Name = s.publicName(page.Rows[i].Name)
	}
	if page.Own != nil {
		page.Own.Name = s.publicName(page.Own.Name)
	}
	return page, blameCursor(err)
}

func blameCursor(err error) error {
	if errors.Is(err, storage.ErrBadCursor) {
		return badRequest("%v", err)
	}
	return err
}

func (s *server) gameParam(c *fiber.Ctx) (engine.Game, error) {
	game, err := s.Games.Find(c.Params("game"))
	if err != nil {
		return nil, notFound("%v", err)
	}
	return game, nil
}

func (s *server) leaderboard(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	table, ok := storage.Leaderboard(game.Name(), c.Params("category"), c.Query("period", "all"), s.clock.Now())
	if !ok {
		return nil, badRequest("period cannot be %.20q: choose day, week or all", c.Query("period"))
	}
	if bots, err := strconv.ParseBool(c.Query("bots", "false")); err != nil {
		return nil, badRequest("bots cannot be %.20q: choose true or false", c.Query("bots"))
	} else if bots {
		table = table.OfBots()
	}
	noFlags, err := noFlagsQuery(c)
	if err != nil {
		return nil, err
	}
	if table, ok = table.By(c.Query("by", "time"), noFlags); !ok {
		return nil, badRequest("by cannot be %.20q: choose time, speed or efficiency", c.Query("by"))
	}
	return s.table(c, table)
}

func noFlagsQuery(c *fiber.Ctx) (bool, error) {
	noFlags, err := strconv.ParseBool(c.Query("noFlags", "false"))
	if err != nil {
		return false, badRequest("noFlags cannot be %.20q: choose true or false", c.Query("noFlags"))
	}
	return noFlags, nil
}

func (s *server) daily(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	day, err := time.Parse(time.DateOnly, c.Query("date", protocol.DailyOn(s.clock.Now()).Date))
	if err != nil {
		return nil, badRequest("date cannot be %.20q: write it like 2027-01-31", c.Query("date"))
	}
	daily := protocol.DailyOn(day)
	table, err := s.table(c, storage.DailyTries(game.Name(), daily.Date))
	if table.Tried { // what is left of an erased try is for its player alone
		table.Tried = s.identity().signs(bearerToken(c), c.Query("player"))
		table.Held = table.Held && table.Tried
	}
	return protocol.DailyTable{Date: daily.Date, Game: game.Name(), Puzzle: game.Daily(), OpensAt: daily.OpensAt, Table: table}, err
}

func (s *server) profile(c *fiber.Ctx) (any, error) {
	player, err := idParam(c, "player")
	if err != nil {
		return nil, err
	}
	profile, err := s.Store.Profile(player)
	if err == nil {
		profile.Ratings, err = s.ratingsOf(player.String())
	}
	if err != nil || s.reader(c) == player.String() {
		return profile, err
	}
	recent, err := s.publicHistory(player, "", max(len(profile.Recent), 1))
	if profile.Recent, profile.Name = recent.Results, ""; len(recent.Results) > 0 {
		profile.Name = recent.Results[0].Standing.Name
	}
	return profile, err
}

// historyFor returns the way to read a player's history that a request may use.
func (s *server) historyFor(c *fiber.Ctx, player uuid.UUID) historyReader {
	if s.reader(c) == player.String() {
		return s.Store.History
	}
	return s.publicHistory
}

type historyReader func(player uuid.UUID, after string, limit int) (protocol.History, error)

func (s *server) publicHistory(player uuid.UUID, after string, limit int) (protocol.History, error) {
	history, err := s.Store.PublicHistory(player, after, limit)
	for i := range history.Results {
		history.Results[i].Standing.Name = s.publicName(history.Results[i].Standing.Name)
	}
	return history, err
}

func (s *server) history(c *fiber.Ctx) (any, error) {
	player, err := idParam(c, "player")
	if err != nil {
		return nil, err
	}
	limit, err := pageLimit(c)
	if err != nil {
		return nil, err
	}
	history, err := s.historyFor(c, player)(player, c.Query("after"), limit)
	return history, blameCursor(err)
}
