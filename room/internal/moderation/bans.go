package moderation

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

const (
	banPrefix, barPrefix = "banned/", "barred/"
	// withdrawPrefix is that of a note for the director, which only a running server has.
	withdrawPrefix = "todo/withdraw/"
	// longestBar is in hours. An address soon becomes someone else's.
	longestBar = 30 * 24
)

// A Ban keeps a player out. It is not under their other documents, or erasing would lift it.
type Ban struct {
	Player string `json:"player"`
	At     int64  `json:"at"`
	// BarUntil is how long any address that they are seen at may make no new players, or 0.
	BarUntil int64 `json:"barUntil,omitempty"`
}

func (d Desk) ban(ctx context.Context, player uuid.UUID, hours int) error {
	if hours < 0 || hours > longestBar {
		return refuse("an address cannot be barred for %d hours: choose from 0 to %d", hours, longestBar)
	}
	if _, _, err := d.Store.ResultWithLogs(player); err == nil {
		return refuse("%s is a result, not a player: take the id from the address of the player's page", player)
	}
	ban := Ban{Player: player.String(), At: d.Clock.Now().UnixMilli()}
	if hours > 0 {
		ban.BarUntil = ban.At + (time.Duration(hours) * time.Hour).Milliseconds()
	}
	return d.editSite(ctx, func(tx *document.Tx, _ *Settings) error {
		tx.Put(banPrefix+ban.Player, ban)
		tx.Put(withdrawPrefix+ban.Player, true)
		return nil
	})
}

func (d Desk) unban(ctx context.Context, player string) error {
	return d.editSite(ctx, func(tx *document.Tx, _ *Settings) error {
		if tx.Raw(banPrefix+player) == nil {
			return notFound("player %s is not banned", player)
		}
		tx.Delete(banPrefix + player)
		tx.Delete(withdrawPrefix + player)
		dropBars(tx, func(bar Ban) bool { return bar.Player == player })
		return nil
	})
}

func dropBars(tx *document.Tx, which func(Ban) bool) {
	for _, found := range tx.Span(storage.Span{Prefix: barPrefix}) {
		if which(document.Decode[Ban](tx, found)) {
			tx.Delete(found.Key)
		}
	}
}

// Banned returns a player's ban. If the store cannot be read, nobody is banned.
func (d Desk) Banned(player string) (ban Ban, banned bool) {
	_ = document.View(d.Store, func(tx *document.Tx) { ban, banned = document.Get[Ban](tx, banPrefix+player) })
	return ban, banned
}

// AllBanned returns the players who are banned.
func (d Desk) AllBanned() (map[string]bool, error) {
	bans, err := d.Store.Documents(storage.Span{Prefix: banPrefix})
	players := map[string]bool{}
	for _, ban := range bans {
		players[lastPart(ban.Key)] = true
	}
	return players, err
}

// Bans returns the latest, newest first.
func (d Desk) Bans() ([]Ban, error) {
	bans, err := latest[Ban](d, banPrefix, 0)
	slices.SortFunc(bans, func(a, b Ban) int { return int(b.At - a.At) })
	return bans[:min(len(bans), shown)], err
}

// barKey has a keyed hash, so that no address is stored in the clear.
func (d Desk) barKey(network string) string {
	return barPrefix + document.KeyedHash(d.Store.SigningKey(), "the bar on the address "+network)
}

// Bar notes an address that a banned player has been seen at, if their ban asks for that.
func (d Desk) Bar(ctx context.Context, ban Ban, network string) error {
	if ban.BarUntil < d.Clock.Now().UnixMilli() || d.Barred(network) {
		return nil
	}
	return d.update(ctx, func(tx *document.Tx) error {
		tx.Put(d.barKey(network), ban)
		return nil
	})
}

// Barred reports whether an address may make no new players just now.
func (d Desk) Barred(network string) bool {
	var bar Ban
	_ = document.View(d.Store, func(tx *document.Tx) { bar, _ = document.Get[Ban](tx, d.barKey(network)) }) // as for a ban
	return bar.BarUntil >= d.Clock.Now().UnixMilli()
}
