package httpapi

import (
	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func (a recordRoutes) ratingsOf(player string) (ratings []protocol.Rating, err error) {
	for _, game := range a.games {
		rating, err := a.ratings.Of(player, game.Name(), a.clock.Now())
		if err != nil {
			return nil, err
		}
		ratings = append(ratings, rating)
	}
	return ratings, nil
}

func (a recordRoutes) ratingTable(c *fiber.Ctx, game engine.Game) (any, error) {
	limit, err := pageLimit(c)
	if err != nil {
		return nil, err
	}
	rows, err := a.ratings.Table(game.Name(), limit, a.clock.Now(), func(player string) bool {
		_, banned := a.store.Banned(player)
		return !banned
	})
	for i := range rows {
		rows[i].Name = a.policy.Current().PublicName(rows[i].Name)
	}
	return fiber.Map{"rows": rows}, err
}

func (a recordRoutes) duels(c *fiber.Ctx, player uuid.UUID) (any, error) {
	game, err := gameParam(c, a.games)
	if err != nil {
		return nil, err
	}
	duels, err := a.ratings.Latest(player.String(), game.Name(), false)
	for i := range duels.Rivals {
		duels.Rivals[i].Name = a.policy.Current().PublicName(duels.Rivals[i].Name)
	}
	return duels, err
}

// nearGhost gives the settings for a race against a finished run of someone near the caller's rating, on a puzzle that is new to the caller.
func (a recordRoutes) nearGhost(c *fiber.Ctx, player uuid.UUID) (any, error) {
	game, err := gameParam(c, a.games)
	if err != nil {
		return nil, err
	}
	runs, err := a.ratings.RunsNear(player.String(), game.Name())
	if err != nil {
		return nil, err
	}
	for _, run := range runs {
		result, logs, err := a.store.ResultWithLogs(uuid.MustParse(run.Result))
		if _, banned := a.store.Banned(run.Player); banned || err != nil || logs[run.Player] == nil {
			continue
		}
		tries, err := a.store.Page(storage.Tries(result.Challenge), "", 1, player)
		if standing, _ := result.StandingOf(run.Player); err == nil && tries.Own == nil && standing.Status == protocol.Finished {
			return protocol.Settings{Game: game.Name(), Ghost: &run, OnMine: protocol.OnMinePenalty, Hints: new(false)}, nil
		}
	}
	return nil, protocol.Errorf(protocol.NoSuchGhost, "nobody near your rating has left a run that is new to you")
}
