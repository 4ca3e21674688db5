package httpapi

import (
	"encoding/json"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// deviceRoutes let a player in on another device, and keep the others out.
type deviceRoutes struct {
	auth
	meter
	devices devices.Devices
	groups  group.Registry
	desk    moderation.Desk
}

// A deviceOffer has the name that the next device is to play under. With a passkey, it is the answer of the browser as WebAuthn writes it in JSON.
type deviceOffer struct {
	Name    string          `json:"name,omitempty"`
	Passkey json.RawMessage `json:"passkey,omitempty"`
}

// own reads a request that changes how its player gets in. A pupil's only way in is their card.
func (a deviceRoutes) own(c *fiber.Ctx) (player string, body deviceOffer, err error) {
	if player, body, err = readWrite[deviceOffer](a.auth, c); err != nil {
		return "", body, err
	} else if a.groups.IsPupil(player) {
		return "", body, group.ErrPupil
	}
	body.Name, _ = clean.Text(body.Name, clean.MaxName) // as a hello would leave it
	return player, body, orNil(a.quota.Spend(a.address(c), quota.DeviceChanges))
}

// A deviceCode is good once, until an instant. In a request, it may be in any case or spacing, or be a pupil's card.
type deviceCode struct {
	Code  string `json:"code"`
	Until int64  `json:"until,omitempty"`
}

func (a deviceRoutes) newCode(c *fiber.Ctx) (any, error) {
	player, body, err := a.own(c)
	if err != nil {
		return nil, err
	}
	code, until, err := a.devices.NewCode(a.stopping, player, body.Name)
	return deviceCode{code, until}, err
}

// redeem counts a wrong code as one for a room does. An address that has none left is not told if the next is right.
func (a deviceRoutes) redeem(c *fiber.Ctx, body deviceCode) (_ any, err error) {
	var pass devices.Pass
	a.quota.Guess(a.address(c), func(exhausted bool) (wrong bool) {
		code := hub.ParseCode(body.Code)
		if exhausted {
			err = quota.ErrGuessing
		} else if pupil := a.groups.Pupil(code); pupil != nil {
			// Their own name would go into rooms and tables outside the class.
			pass = devices.Pass{Player: pupil.Player, Token: a.signer.Token(uuid.MustParse(pupil.Player)), Name: identity.Alias(pupil.Player, c.Query("language")), Pupil: pupil.Name}
		} else {
			pass, err = a.devices.Redeem(a.stopping, code)
		}
		return err == devices.ErrWrongCode //nolint:errorlint // it is never wrapped
	})
	return a.completed(pass), err
}

func (a deviceRoutes) completed(pass devices.Pass) devices.Pass {
	pass.ErasedAt = a.desk.ErasedAt(pass.Player)
	return pass
}

func (a deviceRoutes) signOut(c *fiber.Ctx) (any, error) {
	player, _, err := a.own(c)
	if err != nil {
		return nil, err
	}
	token, err := a.devices.SignOut(a.stopping, player)
	return a.completed(devices.Pass{Player: player, Token: token}), err
}

func (a deviceRoutes) challenge(*fiber.Ctx) (any, error) {
	return fiber.Map{"challenge": a.devices.Challenge()}, nil
}

func (a deviceRoutes) addPasskey(c *fiber.Ctx) error {
	player, body, err := a.own(c)
	if err == nil {
		err = a.devices.AddPasskey(a.stopping, c.Get(fiber.HeaderOrigin), player, body.Name, body.Passkey)
	}
	if err != nil {
		return err
	}
	return c.SendStatus(fiber.StatusNoContent)
}

func (a deviceRoutes) usePasskey(c *fiber.Ctx, body deviceOffer) (any, error) {
	pass, err := a.devices.UsePasskey(a.stopping, c.Get(fiber.HeaderOrigin), body.Passkey)
	return a.completed(pass), err
}

// ownDevices say how else a player can get in.
type ownDevices struct {
	Passkeys int `json:"passkeys"`
	// Pupil says that their card is the only way.
	Pupil bool `json:"pupil,omitempty"`
}

func (a deviceRoutes) ways(_ *fiber.Ctx, player uuid.UUID) (any, error) {
	passkeys, err := a.devices.Passkeys(player.String())
	return ownDevices{passkeys, a.groups.IsPupil(player.String())}, err
}
