package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
)

// An identity is a UUID with the server's signature, so that nothing needs to be
// stored about a player who has only said hello.
type identity struct{ key []byte }

func (id identity) token(player uuid.UUID) string {
	mac := hmac.New(sha256.New, id.key)
	mac.Write(player[:])
	return base64.RawURLEncoding.EncodeToString(mac.Sum(player[:]))
}

// resolve returns the player that a token stands for, or a new one for no token.
func (id identity) resolve(token string) (player, signed string, ok bool) {
	claimed := uuid.New()
	if token != "" {
		raw, err := base64.RawURLEncoding.DecodeString(token)
		if err != nil || copy(claimed[:], raw) < len(claimed) || !hmac.Equal([]byte(token), []byte(id.token(claimed))) {
			return "", "", false
		}
	}
	return claimed.String(), id.token(claimed), true
}

// signs reports whether a token is that player's.
func (id identity) signs(token, player string) bool {
	owner, _, ok := id.resolve(token)
	return ok && token != "" && owner == player
}

// bearerToken is the token in a request's Authorization header, or "".
func bearerToken(c *fiber.Ctx) string {
	scheme, token, _ := strings.Cut(c.Get(fiber.HeaderAuthorization), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return ""
	}
	return token
}

// reader is the player whose token a request carries, or "".
func (s *server) reader(c *fiber.Ctx) string {
	if player, _, ok := s.identity().resolve(bearerToken(c)); ok && bearerToken(c) != "" {
		return player
	}
	return ""
}

// bearer returns the player whose token the request carries.
func (s *server) bearer(c *fiber.Ctx) (uuid.UUID, error) {
	token := bearerToken(c)
	player, _, ok := s.identity().resolve(token)
	if token == "" || !ok {
		c.Set(fiber.HeaderWWWAuthenticate, "Bearer")
		return uuid.Nil, refusal(fiber.StatusUnauthorized, protocol.BadToken, "this needs the header Authorization: Bearer TOKEN, with a token from this server")
	}
	return uuid.Parse(player)
}
