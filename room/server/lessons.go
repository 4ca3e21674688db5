package server

import (
	"encoding/json"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/engine"
)

// A tutor is a game that has lessons.
type tutor interface {
	Exercise(lesson string, seed engine.Seed) (json.RawMessage, error)
}

// exercise comes with its answers: nothing is kept of a lesson, so there is nothing to cheat at.
func (s *server) exercise(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	lessons, ok := game.(tutor)
	if !ok {
		return nil, notFound("this game has no lessons")
	}
	seed := engine.NewSeed()
	if text := c.Query("seed"); text != "" {
		if seed, err = engine.ParseSeed(text); err != nil {
			return nil, badRequest("%v", err)
		}
	}
	exercise, err := lessons.Exercise(c.Params("lesson"), seed)
	if err != nil {
		return nil, notFound("%v", err)
	}
	return exercise, nil
}
