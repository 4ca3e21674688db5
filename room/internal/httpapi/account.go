package httpapi

import (
	"context"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/storage"
)

// accountRoutes say who a token is, keep its spare copy, and erase its player.
type accountRoutes struct {
	auth
	desk     moderation.Desk
	rooms    service.Service
	stopping context.Context
}

func (a accountRoutes) me(c *fiber.Ctx) (any, error) {
	player, err := a.bearer(c)
	return fiber.Map{"player": player}, err
}

func (a accountRoutes) erase(c *fiber.Ctx) error {
	player, err := a.bearer(c)
	if err == nil && a.remembers(player) {
		err = a.desk.NoteErasure(a.stopping, player.String())
	}
	if err == nil { // rooms come first, so that none stores a result afterwards
		err = a.rooms.Erase(player.String())
	}
	if err == nil {
		err = a.store.Erase(a.stopping, player)
	}
	if err != nil {
		return err
	}
	return c.SendStatus(fiber.StatusNoContent)
}

// remembers reports whether a player has a result or a document, under a name. Anyone can make players, so nothing is noted of one who has neither.
func (a accountRoutes) remembers(player uuid.UUID) bool {
	kept, _ := a.store.DocumentKeys(storage.Span{Prefix: document.Of(player.String()), Limit: 1}, nil) // as if there were none
	history, err := a.store.History(player, "", 1)
	return err != nil || len(history.Results)+len(kept) > 0
}
