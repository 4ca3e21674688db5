package httpapi

import (
	"slices"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/backup"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/service"
)

// lobbyRoutes say what is open on this server, to anyone.
type lobbyRoutes struct {
	signer identity.Signer
	rooms  service.Service
	desk   moderation.Desk
	policy *moderation.Watcher
	nodes  *nodes.Nodes
}

func (a lobbyRoutes) listings(*fiber.Ctx) (any, error) {
	rooms := slices.Clone(a.rooms.Listings())
	for i := range rooms {
		rooms[i].Host = a.policy.Current().PublicName(rooms[i].Host) // it may be one that a host gave before the room was listed
	}
	return fiber.Map{"rooms": rooms}, nil
}

// watchCode answers whether or not there is such a room, so that it is no way to guess codes.
func (a lobbyRoutes) watchCode(c *fiber.Ctx) (any, error) {
	code := hub.ParseCode(c.Params("code"))
	if !hub.IsCode(code) {
		return nil, notFound("%.40q is not a room's code", c.Params("code"))
	}
	return fiber.Map{"code": a.signer.WatchCode(code)}, nil
}

// A seat says whether a room is waiting for a player.
type seat struct {
	// Waits is true if they have a seat there or own it. Alone, they must be in the middle of a game.
	Waits bool `json:"waits"`
	Solo  bool `json:"solo"`
}

// seat answers alike for someone else's room and for none.
func (a lobbyRoutes) seat(c *fiber.Ctx, player uuid.UUID) (any, error) {
	glance := a.nodes.Glance(hub.ParseCode(c.Params("code")), player.String())
	return seat{glance.Waits, glance.Waits && glance.Solo}, nil
}

func (a lobbyRoutes) notice(*fiber.Ctx) (any, error) {
	settings, err := a.desk.Settings()
	return fiber.Map{"name": settings.Name, "notice": settings.Notice}, err
}

func (a lobbyRoutes) backups(*fiber.Ctx) (any, error) {
	return fiber.Map{"holdMs": backup.Holds(a.desk.Store.Backups()).Milliseconds()}, nil
}
