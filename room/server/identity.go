package server

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"

	"github.com/google/uuid"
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
