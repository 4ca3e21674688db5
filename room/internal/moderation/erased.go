package moderation

import (
	"context"

	"github.com/flagrace/flagrace/room/internal/document"
)

// A player's name is kept by their devices, not by the server. So that the others do not bring it back after
// one has erased, the instant of the erasure is kept, under a keyed hash that only the player's id leads to.

// ErasedPrefix begins the keys of those documents.
const ErasedPrefix = "erased/"

// ErasedKey is that of a player's.
func (d Desk) ErasedKey(player string) string {
	return ErasedPrefix + document.KeyedHash(d.Store.SigningKey(), "the erasure of "+player)
}

// NoteErasure keeps the instant at which a player has erased their data.
func (d Desk) NoteErasure(ctx context.Context, player string) error {
	return document.Update(ctx, d.Store, func(tx *document.Tx) { tx.Put(d.ErasedKey(player), d.Clock.Millis()) })
}

// ErasedAt returns the latest such instant, or 0.
func (d Desk) ErasedAt(player string) int64 {
	at, _ := document.Read[int64](d.Store, d.ErasedKey(player)) // as if there were none
	return at
}
