// Package identity makes and checks players' tokens, watch codes and organisers' keys. Each follows from one secret, so
// every node of a cluster can read them, and all that is stored of a player is how often they have signed their devices out.
package identity

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
)

// A Signer works with the data file's key, which a node of a cluster has only once it has joined.
type Signer struct {
	Store Store
}

// A Store has the key, and the documents.
type Store interface {
	document.Store
	SigningKey() []byte
}

// sign is safe for several uses only while their messages differ in length or in content. A token's is the 16 bytes of its player's id, and 4 more for any epoch but 0.
func (s Signer) sign(message []byte) []byte {
	mac := hmac.New(sha256.New, s.Store.SigningKey())
	mac.Write(message)
	return mac.Sum(nil)
}

// EpochPrefix begins the keys of the documents that count how often each player has signed their devices out.
const EpochPrefix = "epoch/"

// EpochKey does not name the player, since it must outlast their erasing.
func (s Signer) EpochKey(player string) string {
	return EpochPrefix + document.KeyedHash(s.Store.SigningKey(), "the epoch of "+player)
}

// Epoch is how often a player has signed their devices out. Tokens from before the last time are refused.
func (s Signer) Epoch(player string) uint32 {
	epoch, _ := document.Read[uint32](s.Store, s.EpochKey(player)) // a damaged one must not lock its player out for good
	return epoch
}

// SignOut ends all of a player's tokens, and returns the new one.
func (s Signer) SignOut(tx *document.Tx, player string) string {
	epoch, _ := document.Get[uint32](tx, s.EpochKey(player))
	tx.Put(s.EpochKey(player), epoch+1)
	return s.tokenAt(uuid.MustParse(player), epoch+1)
}

// Token is a player's id with the server's signature.
func (s Signer) Token(player uuid.UUID) string { return s.tokenAt(player, s.Epoch(player.String())) }

func (s Signer) tokenAt(player uuid.UUID, epoch uint32) string {
	message := player[:]
	if epoch > 0 {
		message = binary.BigEndian.AppendUint32(message, epoch)
	}
	return base64.RawURLEncoding.EncodeToString(append(message, s.sign(message)...))
}

var (
	errForeignToken = protocol.Errorf(protocol.BadToken, "this token is not from this server: say hello without one to be a new player")
	// ErrSignedOut refuses a token from an earlier epoch.
	ErrSignedOut = &protocol.Error{Code: protocol.BadToken, Reason: "signed_out", Message: "this token has been signed out from another device: get a code there, or say hello without one to be a new player"}
)

// Resolve returns the player that a token stands for, or a new one for no token.
func (s Signer) Resolve(token string) (player, signed string, refusal *protocol.Error) {
	claimed, epoch := uuid.New(), uint32(0)
	if token == "" {
		return claimed.String(), s.tokenAt(claimed, 0), nil
	}
	raw, _ := base64.RawURLEncoding.DecodeString(token) // the comparison refuses what is not
	if rest := raw[copy(claimed[:], raw):]; len(rest) > sha256.Size+3 {
		epoch = binary.BigEndian.Uint32(rest)
	}
	switch {
	case !hmac.Equal([]byte(token), []byte(s.tokenAt(claimed, epoch))):
		return "", "", errForeignToken
	case epoch < s.Epoch(claimed.String()): // a later one is from a node that is ahead of this
		return "", "", ErrSignedOut
	}
	return claimed.String(), token, nil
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

// SitePass stands for a private site's password, in a cookie or a link, and cannot be turned back into it.
func (s Signer) SitePass(password string) string {
	return base64.RawURLEncoding.EncodeToString(s.sign([]byte("the pass for the site's password " + password))[:18])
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
