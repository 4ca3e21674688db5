package httpapi

import (
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// auth tells which player a request is from.
type auth struct {
	signer identity.Signer
	store  *storage.Store
}

// tokenHeader is where the page sends its token, since a proxy's Basic auth may need Authorization for itself.
const tokenHeader = "X-Flagrace-Token"

// bearerToken is the token in either of a request's two headers, or "".
func bearerToken(c *fiber.Ctx) string {
	scheme, token, _ := strings.Cut(c.Get(fiber.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return c.Get(tokenHeader)
	}
	return token
}

// reader is the player whose token a request carries, or "".
func (a auth) reader(c *fiber.Ctx) string { return a.signer.PlayerOf(bearerToken(c)) }

// bearer is [auth.reader] for a route that needs a player.
func (a auth) bearer(c *fiber.Ctx) (uuid.UUID, error) {
	player := a.reader(c)
	if player == "" {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
		return uuid.Nil, protocol.Errorf(protocol.BadToken, "this needs the header Authorization: Bearer TOKEN, with a token from this server")
	}
	return uuid.Parse(player)
}

// readWrite returns the player who asks to write something, and the body of their request. It refuses a banned player.
func readWrite[Body any](a auth, c *fiber.Ctx) (player string, body Body, err error) {
	id, err := a.bearer(c)
	if err != nil {
		return "", body, err
	}
	if _, banned := a.store.Banned(id.String()); banned {
		return "", body, moderation.ErrBanned
	}
	body, err = readBody[Body](c)
	return id.String(), body, err
}
