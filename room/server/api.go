package server

import (
	"errors"
	"net/url"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func (s *server) health(c *fiber.Ctx) error {
	s.mu.Lock()
	connections := len(s.sessions)
	s.mu.Unlock()
	c.Set(fiber.HeaderCacheControl, "no-store")
	return c.JSON(fiber.Map{"status": "ok", "rooms": s.hub.Rooms(), "connections": connections})
}

func notFound(format string, args ...any) error {
	return apiError{fiber.StatusNotFound, protocol.Errorf(protocol.NotFound, format, args...)}
}

func (s *server) result(c *fiber.Ctx) error {
	id, err := uuid.Parse(c.Params("id"))
	if err != nil {
		return notFound("there is no result %.60q: a result's id is a UUID", c.Params("id"))
	}
	result, err := s.Store.Result(id)
	if errors.Is(err, storage.ErrNotFound) {
		return notFound("there is no result %s", id)
	} else if err != nil {
		return err
	}
	return c.JSON(result)
}

func (s *server) profile(c *fiber.Ctx) error {
	id, err := uuid.Parse(c.Params("id"))
	if err != nil {
		return notFound("there is no player %.60q: a player's id is a UUID", c.Params("id"))
	}
	profile, err := s.Store.Profile(id)
	if err != nil {
		return err
	}
	c.Set(fiber.HeaderCacheControl, "no-store")
	return c.JSON(profile)
}

// challenge says which game and options a code is for, and builds no puzzle.
func (s *server) challenge(c *fiber.Ctx) error {
	code, err := url.PathUnescape(c.Params("code"))
	if err != nil {
		code = c.Params("code")
	}
	recipe, err := s.Games.Challenge(code, nil)
	if err != nil {
		return apiError{fiber.StatusBadRequest, protocol.Errorf(protocol.BadChallenge, "%v", err)}
	}
	return c.JSON(protocol.Settings{Game: recipe.Game, Puzzle: recipe.Variant.Options()})
}
