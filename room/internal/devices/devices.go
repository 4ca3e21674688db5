// Package devices lets a player outlast a browser: a code adds a device, a passkey brings them back with none at hand, and
// signing out ends all others.
package devices

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/storage"
)

// Devices is safe for concurrent use.
type Devices struct {
	Signer identity.Signer
	Clock  *clock.Clock
}

// A Pass makes a device a player.
type Pass struct {
	Player string `json:"player"`
	Token  string `json:"token"`
	// Name is the one that they had on the device that let this one in, if it said.
	Name string `json:"name,omitempty"`
	// Pupil is the name on a class's roster, for the device to show its own user. Name is then a made-up one.
	Pupil string `json:"pupil,omitempty"`
	// ErasedAt is as in the socket's welcome.
	ErasedAt int64 `json:"erasedAt,omitempty"`
}

const (
	// CodeLength gives 25 billion codes. An address that guesses as fast as it may hits a given one once in 60 million times.
	CodeLength = 8
	codeLasts  = 5 * time.Minute
	codePrefix = "code/"
)

// A grant is a code's or a passkey's player.
type grant struct {
	Player string `json:"player"`
	Name   string `json:"name,omitempty"`
	// Until is when a code lapses.
	Until int64 `json:"until,omitempty"`
}

// ownCodeKey leads from a player to the key of their one code.
func ownCodeKey(player string) string { return document.Of(player) + "code" }

func (d Devices) codeKey(code string) string {
	return codePrefix + document.KeyedHash(d.Signer.Store.SigningKey(), "the code of a device "+code)
}

func (d Devices) passFor(g grant) Pass {
	return Pass{Player: g.Player, Token: d.Signer.Token(uuid.MustParse(g.Player)), Name: g.Name}
}

func dropCode(tx *document.Tx, player string) {
	if key, found := document.Get[string](tx, ownCodeKey(player)); found {
		tx.Delete(key)
		tx.Delete(ownCodeKey(player))
	}
}

// NewCode returns one that is good once, and the instant at which it lapses. It replaces the player's last.
func (d Devices) NewCode(ctx context.Context, player, name string) (code string, until int64, err error) {
	code, until = hub.NewCode(CodeLength), d.Clock.Now().Add(codeLasts).UnixMilli()
	return code, until, document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		dropCode(tx, player)
		tx.Put(d.codeKey(code), grant{player, name, until})
		tx.Put(ownCodeKey(player), d.codeKey(code))
	})
}

// ErrWrongCode is the same for a code that never was, has been used, or has lapsed.
var ErrWrongCode = &protocol.Error{Code: protocol.NotFound, Reason: "wrong_code", Message: "that code is wrong, has been used, or is over five minutes old: get a new one"}

// Redeem uses up a code, as [hub.ParseCode] reads it.
func (d Devices) Redeem(ctx context.Context, code string) (Pass, error) {
	var g grant
	err := document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		if g, _ = document.Get[grant](tx, d.codeKey(code)); g.Until <= d.Clock.Millis() {
			tx.Refuse(ErrWrongCode)
			return
		}
		dropCode(tx, g.Player)
	})
	if err != nil {
		return Pass{}, err
	}
	return d.passFor(g), nil
}

// SignOut ends a player's tokens, and returns the new one. Their code and their passkeys go too, since whoever had a token could have made those.
func (d Devices) SignOut(ctx context.Context, player string) (token string, err error) {
	err = document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		forget(tx, player)
		token = d.Signer.SignOut(tx, player)
	})
	return token, err
}

// Erase deletes a player's code and passkeys.
func (d Devices) Erase(ctx context.Context, player string) error {
	return document.Update(ctx, d.Signer.Store, func(tx *document.Tx) { forget(tx, player) })
}

func forget(tx *document.Tx, player string) {
	dropCode(tx, player)
	if tx.Raw(passkeysKey(player)) != nil {
		tx.Delete(passkeysKey(player))
	}
}

// Tidy deletes the codes that have lapsed.
func (d Devices) Tidy(ctx context.Context) error {
	return document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		for _, g := range document.All[grant](tx, storage.Span{Prefix: codePrefix, Limit: 1000}) {
			if key, _ := document.Get[string](tx, ownCodeKey(g.Player)); key != "" {
				if latest, _ := document.Get[grant](tx, key); latest.Until <= d.Clock.Millis() {
					dropCode(tx, g.Player)
				}
			}
		}
	})
}
