// Package identity makes and checks players' tokens, watch codes and organisers' keys. Each follows from one
// secret, so nothing needs to be stored and every node of a cluster can read them.
package identity

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash/crc32"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client/web"
)

// A Signer works with the data file's key, which a node of a cluster has only once it has joined.
type Signer struct {
	Store interface{ SigningKey() []byte }
}

// sign is safe for several uses only while their messages differ in length or in content. A token's is the 16 bytes of its player's id.
func (s Signer) sign(message []byte) []byte {
	mac := hmac.New(sha256.New, s.Store.SigningKey())
	mac.Write(message)
	return mac.Sum(nil)
}

// Token is a player's id with the server's signature.
func (s Signer) Token(player uuid.UUID) string {
	return base64.RawURLEncoding.EncodeToString(append(player[:], s.sign(player[:])...))
}

// Resolve returns the player that a token stands for, or a new one for no token.
func (s Signer) Resolve(token string) (player, signed string, ok bool) {
	claimed := uuid.New()
	if token != "" {
		raw, err := base64.RawURLEncoding.DecodeString(token)
		if err != nil || copy(claimed[:], raw) < len(claimed) || !hmac.Equal([]byte(token), []byte(s.Token(claimed))) {
			return "", "", false
		}
	}
	return claimed.String(), s.Token(claimed), true
}

// PlayerOf returns the player whose token this is, or "".
func (s Signer) PlayerOf(token string) string {
	if token == "" {
		return ""
	}
	player, _, _ := s.Resolve(token)
	return player
}

// OrganiserKey makes its holder an organiser of an event.
func (s Signer) OrganiserKey(event string) string {
	return base64.RawURLEncoding.EncodeToString(s.sign([]byte("the key of the event " + event))[:18])
}

// CookieName differs between servers, since browsers share cookies among a host's ports.
func (s Signer) CookieName() string {
	sum := sha256.Sum256(append([]byte("cookie name"), s.Store.SigningKey()...))
	return fmt.Sprintf("flagrace-%x", sum[:4])
}

// Alias makes up a name for a player, which is always the same in one language.
func Alias(player, language string) string {
	words, sum := web.Nicknames(language), crc32.ChecksumIEEE([]byte(player))
	return fmt.Sprint(words[sum%uint32(len(words))], " ", 10+sum/uint32(len(words))%90)
}
