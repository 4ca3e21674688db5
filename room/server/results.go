package server

import (
	"errors"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

// idParam reads the UUID of a result or a player.
func idParam(c *fiber.Ctx, name string) (uuid.UUID, error) {
	id, err := uuid.Parse(c.Params(name))
	if err != nil {
		return id, notFound("there is no %s %.60q: its id is a UUID", name, c.Params(name))
	}
	return id, nil
}

func (s *server) findResult(c *fiber.Ctx) (*protocol.Result, error) {
	id, err := idParam(c, "result")
	if err != nil {
		return nil, err
	}
	result, err := s.Store.Result(id)
	if errors.Is(err, storage.ErrNotFound) {
		return nil, notFound("there is no result %s", id)
	}
	return result, err
}

// findOpenResult refuses a result whose moves cannot be had.
func (s *server) findOpenResult(c *fiber.Ctx) (*protocol.Result, error) {
	result, err := s.findResult(c)
	if err == nil && result.Challenge == "" {
		opens := time.UnixMilli(result.Daily.OpensAt).UTC().Format(time.RFC3339)
		err = refusal(fiber.StatusForbidden, protocol.Closed, "a daily puzzle stays closed until its day is over, at %s", opens)
	} else if err == nil && result.Moves == nil {
		err = refusal(fiber.StatusGone, protocol.Expired, "this server no longer keeps the moves of a result so old")
	}
	return result, err
}

func (s *server) result(c *fiber.Ctx) (any, error) { return s.findResult(c) }

func (s *server) replay(c *fiber.Ctx) (any, error) {
	result, err := s.findOpenResult(c)
	if err != nil {
		return nil, err
	}
	return room.Replay(s.Games, result)
}

func (s *server) review(c *fiber.Ctx) (any, error) {
	result, err := s.findOpenResult(c)
	if err != nil {
		return nil, err
	}
	standing, found := result.StandingOf(c.Params("player"))
	if !found {
		return nil, notFound("player %.60q did not race in this result", c.Params("player"))
	}
	return room.Review(s.Games, result, standing)
}
