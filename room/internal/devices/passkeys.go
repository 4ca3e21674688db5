package devices

import (
	"bytes"
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"net/url"
	"slices"
	"time"

	ceremony "github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
)

const (
	// mostPasskeys is how many a player keeps. The earliest makes way.
	mostPasskeys   = 10
	challengeLasts = 5 * time.Minute
)

func passkeysKey(player string) string { return document.Of(player) + "passkeys" }

// A keyring is a player's passkeys. It is stored.
type keyring struct {
	grant
	Keys []webauthn.Credential `json:"keys"`
	// Answered is when the latest challenge that has been answered was made. No earlier one is taken, so none is taken twice.
	Answered int64 `json:"answered,omitempty"`
}

func (k keyring) WebAuthnID() []byte {
	id := uuid.MustParse(k.Player)
	return id[:]
}
func (k keyring) WebAuthnName() string                       { return k.Name }
func (k keyring) WebAuthnDisplayName() string                { return k.Name }
func (k keyring) WebAuthnCredentials() []webauthn.Credential { return k.Keys }

// Passkeys returns how many a player has.
func (d Devices) Passkeys(player string) (int, error) {
	ring, err := document.Read[keyring](d.Signer.Store, passkeysKey(player))
	return len(ring.Keys), err
}

// Challenge returns what a browser is to sign. It is signed itself and not stored, so any node can check the answer.
func (d Devices) Challenge() string {
	text := fmt.Sprintf("%s%.10s", document.Instant(d.Clock.Millis()), rand.Text())
	return base64.RawURLEncoding.EncodeToString([]byte(text + d.seal(text)))
}

func (d Devices) seal(text string) string {
	return document.KeyedHash(d.Signer.Store.SigningKey(), "the challenge of a passkey "+text)
}

// madeAt returns when a challenge was made, or 0 if it is not this server's or has lapsed.
func (d Devices) madeAt(challenge string) (at int64) {
	raw, _ := base64.RawURLEncoding.DecodeString(challenge) // the seal refuses what is not
	cut := max(len(raw)-len(d.seal("")), 0)
	if _, err := fmt.Sscanf(string(raw), "%14d", &at); err != nil || !hmac.Equal(raw[cut:], []byte(d.seal(string(raw[:cut])))) || at+challengeLasts.Milliseconds() < d.Clock.Millis() {
		return 0
	}
	return at
}

func refusePasskey(cause error) error {
	return &protocol.Error{Code: protocol.NotAllowed, Reason: "bad_passkey", Message: fmt.Sprintf("this passkey is not one that this server knows, or its answer came too late (%.200v)", cause)}
}

var errLapsed = fmt.Errorf("a challenge is good once, and for %v", challengeLasts)

// partyAt is the server as the page at an origin knows it.
func partyAt(origin string) (*webauthn.WebAuthn, error) {
	address, err := url.Parse(origin)
	if err != nil {
		return nil, err
	}
	return webauthn.New(&webauthn.Config{RPID: address.Hostname(), RPDisplayName: "Flagrace", RPOrigins: []string{origin}})
}

// AddPasskey takes the answer of a page at an origin to a request to make one.
func (d Devices) AddPasskey(ctx context.Context, origin, player, name string, answer []byte) error {
	party, partyErr := partyAt(origin)
	parsed, err := ceremony.ParseCredentialCreationResponseBytes(answer)
	if err = cmp.Or(partyErr, err); err != nil {
		return refusePasskey(err)
	}
	owner, challenge := keyring{grant: grant{Player: player, Name: name}}, parsed.Response.CollectedClientData.Challenge
	if d.madeAt(challenge) == 0 {
		return refusePasskey(errLapsed)
	}
	session := webauthn.SessionData{Challenge: challenge, RelyingPartyID: party.Config.RPID, UserID: owner.WebAuthnID(), CredParams: webauthn.CredentialParametersDefault()}
	key, err := party.CreateCredential(owner, session, parsed)
	if err != nil {
		return refusePasskey(err)
	}
	key.Attestation = webauthn.CredentialAttestation{} // which could tell the make of the device
	return document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		ring, _ := document.Get[keyring](tx, passkeysKey(player))
		ring.grant, ring.Keys = owner.grant, append(ring.Keys[max(len(ring.Keys)+1-mostPasskeys, 0):], *key)
		tx.Put(passkeysKey(player), ring)
	})
}

// UsePasskey takes the answer of a page at an origin to a request to sign with one.
func (d Devices) UsePasskey(ctx context.Context, origin string, answer []byte) (Pass, error) {
	party, partyErr := partyAt(origin)
	parsed, err := ceremony.ParseCredentialRequestResponseBytes(answer)
	if err = cmp.Or(partyErr, err); err != nil {
		return Pass{}, refusePasskey(err)
	}
	player, _ := uuid.FromBytes(parsed.Response.UserHandle) // nobody has the nil id
	challenge := parsed.Response.CollectedClientData.Challenge
	var ring keyring
	err = document.Update(ctx, d.Signer.Store, func(tx *document.Tx) {
		ring, _ = document.Get[keyring](tx, passkeysKey(player.String()))
		ring.Player = player.String()
		key, err := party.ValidateLogin(ring, webauthn.SessionData{Challenge: challenge, RelyingPartyID: party.Config.RPID, UserID: player[:]}, parsed)
		if err == nil && d.madeAt(challenge) <= ring.Answered {
			err = errLapsed
		}
		if err != nil {
			tx.Refuse(refusePasskey(err))
			return
		}
		ring.Keys[slices.IndexFunc(ring.Keys, func(own webauthn.Credential) bool { return bytes.Equal(own.ID, key.ID) })] = *key
		ring.Answered = d.madeAt(challenge)
		tx.Put(passkeysKey(ring.Player), ring)
	})
	if err != nil {
		return Pass{}, err
	}
	return d.passFor(ring.grant), nil
}
