package server

import (
	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func (s *server) ratingsOf(player string) (ratings []protocol.Rating, err error) {
	for _, game := range s.Games {
		rating, err := s.ratings.Of(player, game.Name(), s.clock.Now())
		if err != nil {
			return nil, err
		}
		ratings = append(ratings, rating)
	}
	return ratings, nil
}

func (s *server) ratingTable(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	limit, err := pageLimit(c)
	if err != nil {
		return nil, err
	}
	rows, err := s.ratings.Table(game.Name(), limit, s.clock.Now(), func(player string) bool {
		_, banned := s.desk.Banned(player)
		return !banned
	})
	for i := range rows {
		rows[i].Name = s.publicName(rows[i].Name)
	}
	return fiber.Map{"rows": rows}, err
}

func (s *server) duels(c *fiber.Ctx) (any, error) {
	player, err := idParam(c, "player")
	if err != nil {
		return nil, err
	}
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	duels, err := s.ratings.Latest(player.String(), game.Name(), false)
	for i := range duels.Rivals {
		duels.Rivals[i].Name = s.publicName(duels.Rivals[i].Name)
	}
	return duels, err
}

// nearGhost gives the settings for a race against a finished run of someone near the caller's rating, on a puzzle that is new to the caller.
func (s *server) nearGhost(c *fiber.Ctx) (any, error) {
	player, err := s.bearer(c)
	if err != nil {
		return nil, err
	}
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	runs, err := s.ratings.RunsNear(player.String(), game.Name())
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		result, logs, err := s.Store.ResultWithLogs(uuid.MustParse(run.Result))
		if _, banned := s.desk.Banned(run.Player); banned || err != nil || logs[run.Player] == nil {
			continue
		}
		tries, err := s.Store.Page(storage.Tries(result.Challenge), "", 1, player)
		if standing, _ := result.StandingOf(run.Player); err == nil && tries.Own == nil && standing.Status == protocol.Finished {
			return protocol.Settings{Game: game.Name(), Ghost: &run, OnMine: protocol.OnMinePenalty, Hints: new(false)}, nil
		}
	}
	return nil, refusal(fiber.StatusNotFound, protocol.NoSuchGhost, "nobody near your rating has left a run that is new to you")
}
