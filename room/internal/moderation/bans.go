package moderation

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

const (
	barPrefix = "barred/"
	// longestBar is in hours. An address soon becomes someone else's.
	longestBar = 30 * 24
)

// ErrBanned refuses a banned player.
var ErrBanned = protocol.Errorf(protocol.Banned, "the operator has banned you from this server")

func (d Desk) ban(ctx context.Context, player uuid.UUID, hours int) error {
	if hours < 0 || hours > longestBar {
		return refuse("an address cannot be barred for %d hours: choose from 0 to %d", hours, longestBar)
	}
	if _, _, err := d.Store.ResultWithLogs(player); err == nil {
		return refuse("%s is a result, not a player: take the id from the address of the player's page", player)
	}
	ban := storage.Ban{Player: player, At: d.Clock.Now().UnixMilli()}
	if hours > 0 {
		ban.BarUntil = ban.At + (time.Duration(hours) * time.Hour).Milliseconds()
	}
	return d.editSite(ctx, func(tx *document.Tx, _ *Settings) { tx.Ban, tx.Queue = []storage.Ban{ban}, withdrawal(player) })
}

// BanAgain stores bans that were made up to a later version of the settings than this file has, and takes that version.
func (d Desk) BanAgain(ctx context.Context, bans []storage.Ban, version int) error {
	return d.editSite(ctx, func(tx *document.Tx, settings *Settings) {
		tx.Ban, settings.Version = bans, max(settings.Version, version)
		for _, ban := range bans {
			tx.Queue = append(tx.Queue, withdrawal(ban.Player)...)
		}
	})
}

func withdrawal(player uuid.UUID) []storage.FollowUp {
	return []storage.FollowUp{{Kind: storage.Withdraw, ID: player.String()}}
}

func (d Desk) unban(ctx context.Context, player uuid.UUID) error {
	return d.editSite(ctx, func(tx *document.Tx, _ *Settings) {
		if _, banned := d.Store.Banned(player.String()); !banned {
			tx.Refuse(notFound("player %s is not banned", player))
			return
		}
		tx.Unban, tx.Drop = []uuid.UUID{player}, withdrawal(player)
		deleteFunc(tx, barPrefix, func(bar storage.Ban) bool { return bar.Player == player })
	})
}

// barKey has a keyed hash, so that no address is stored in the clear.
func (d Desk) barKey(network string) string {
	return barPrefix + document.KeyedHash(d.Store.SigningKey(), "the bar on the address "+network)
}

// Bar notes an address that a banned player has been seen at, if their ban asks for that.
func (d Desk) Bar(ctx context.Context, ban storage.Ban, network string) error {
	if ban.BarUntil < d.Clock.Now().UnixMilli() || d.Barred(network) {
		return nil
	}
	return document.Update(ctx, d.Store, func(tx *document.Tx) { tx.Put(d.barKey(network), ban) })
}

// Barred reports whether an address may make no new players just now.
func (d Desk) Barred(network string) bool {
	bar, _ := document.Read[storage.Ban](d.Store, d.barKey(network)) // if the store cannot be read, no address is barred
	return bar.BarUntil >= d.Clock.Now().UnixMilli()
}
