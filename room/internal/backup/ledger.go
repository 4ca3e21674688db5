package backup

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// A ledger has what a restore must not undo. It lies beside the backups, since the file that is replaced may be past reading.
// It is stored, so its fields keep their names and meanings.
type ledger struct {
	// Erased has the instants of erasures, and Epochs the counts of signings out, by the keys of their documents. Those name nobody.
	Erased map[string]int64 `json:"erased"`
	Epochs map[string]int64 `json:"epochs"`
	Bans   []storage.Ban    `json:"bans"`
	// Version is that of the site's settings, which each ban and each lifting raises.
	Version int `json:"version"`
}

// ledgerName differs between servers, so that one which starts afresh leaves the ledger of the old backups alone.
func ledgerName(desk moderation.Desk) string {
	return "ledger-" + document.KeyedHash(desk.Store.SigningKey(), "the name of the ledger")[:8] + ".json"
}

func ledgerOf(desk moderation.Desk) (l ledger, err error) {
	err = document.View(desk.Store, func(tx *document.Tx) {
		l.Erased = maps.Collect(document.All[int64](tx, storage.Span{Prefix: moderation.ErasedPrefix}))
		l.Epochs = maps.Collect(document.All[int64](tx, storage.Span{Prefix: identity.EpochPrefix}))
	})
	settings, _ := desk.Settings() // if they are damaged, bans err on the side of staying
	bans, bansErr := desk.Store.Bans()
	l.Bans, l.Version = bans, settings.Version
	return l, cmp.Or(err, bansErr)
}

func readLedger(desk moderation.Desk, backups storage.Backups) (l ledger, err error) {
	path := filepath.Join(backups.Dir, ledgerName(desk))
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return l, nil
	} else if err = cmp.Or(err, json.Unmarshal(text, &l)); err != nil {
		return l, fmt.Errorf("the list of erasures and bans in %s cannot be read: %w", path, err)
	}
	return l, nil
}

// NoteLedger brings the ledger up to date with a file. It loses nothing if the file is the older of the two.
func NoteLedger(desk moderation.Desk, backups storage.Backups) error {
	now, err := ledgerOf(desk)
	if err != nil {
		return err
	}
	before, _ := readLedger(desk, backups) // a broken one is replaced
	for key, at := range before.Erased {
		now.Erased[key] = max(now.Erased[key], at)
	}
	for key, epoch := range before.Epochs {
		now.Epochs[key] = max(now.Epochs[key], epoch)
	}
	now.Bans, now.Version = append(now.Bans, missedBans(now, before)...), max(now.Version, before.Version)
	if maps.Equal(now.Erased, before.Erased) && maps.Equal(now.Epochs, before.Epochs) && slices.Equal(now.Bans, before.Bans) {
		return nil
	}
	text, _ := json.Marshal(now) // it is plain data
	return backups.WriteBeside(ledgerName(desk), text)
}

// missedBans returns those that a file lacks, if it is older than the ledger. One that is not older has lifted them.
func missedBans(own, later ledger) []storage.Ban {
	return slices.DeleteFunc(slices.Clone(later.Bans), func(ban storage.Ban) bool {
		return own.Version >= later.Version || slices.ContainsFunc(own.Bans, func(has storage.Ban) bool { return has.Player == ban.Player })
	})
}

// Applied counts what [ApplyLedger] has done.
type Applied struct{ Erasures, Bans, SignOuts int }

func (a Applied) String() string {
	return fmt.Sprintf("erasures %d, bans %d, signed-out players %d", a.Erasures, a.Bans, a.SignOuts)
}

// ApplyLedger does to a file what the ledger has and the file lacks. Its rooms must not be running.
func ApplyLedger(ctx context.Context, desk moderation.Desk, backups storage.Backups) (done Applied, err error) {
	later, readErr := readLedger(desk, backups)
	own, err := ledgerOf(desk)
	if err = cmp.Or(readErr, err); err != nil {
		return done, err
	}
	maps.DeleteFunc(later.Erased, func(key string, at int64) bool { return at <= own.Erased[key] })
	maps.DeleteFunc(later.Epochs, func(key string, epoch int64) bool { return epoch <= own.Epochs[key] })
	if bans := missedBans(own, later); own.Version < later.Version {
		err, done.Bans = desk.BanAgain(ctx, bans, later.Version), len(bans)
	}
	if len(later.Erased)+len(later.Epochs) == 0 || err != nil {
		return done, err
	}
	players, err := playersOf(desk.Store)
	if err != nil {
		return done, err
	}
	ways := devices.Devices{Signer: identity.Signer{Store: desk.Store}, Clock: desk.Clock}
	for _, player := range players {
		if later.Erased[desk.ErasedKey(player.String())] > 0 {
			err, done.Erasures = cmp.Or(err, desk.Store.Erase(ctx, player)), done.Erasures+1
		}
		if later.Epochs[ways.Signer.EpochKey(player.String())] > 0 { // which has ended their passkeys too
			err = cmp.Or(err, ways.Erase(ctx, player.String()))
		}
	}
	if len(later.Erased) > 0 && err == nil {
		err = dropRooms(ctx, desk.Store)
	}
	if done.SignOuts = len(later.Epochs); err != nil {
		return done, err
	}
	// These come last, so that what is cut off is done again.
	return done, document.Update(ctx, desk.Store, func(tx *document.Tx) {
		for _, values := range []map[string]int64{later.Erased, later.Epochs} {
			for key, value := range values {
				tx.Put(key, value)
			}
		}
	})
}

func playersOf(store *storage.Store) ([]uuid.UUID, error) {
	players, err := store.Players()
	keys, keysErr := store.DocumentKeys(storage.Span{Prefix: document.OfPrefix}, nil)
	for _, key := range keys {
		id, _, _ := strings.Cut(strings.TrimPrefix(key, document.OfPrefix), "/")
		if player, err := uuid.Parse(id); err == nil {
			players = append(players, player)
		}
	}
	slices.SortFunc(players, func(a, b uuid.UUID) int { return slices.Compare(a[:], b[:]) })
	return slices.Compact(players), cmp.Or(err, keysErr)
}

// dropRooms closes those that were open at the backup, since they may have an erased name or line of chat.
func dropRooms(ctx context.Context, store *storage.Store) error {
	rooms, err := store.Rooms()
	for code := range rooms {
		err = cmp.Or(err, store.Journal(ctx, []storage.Entry{{Room: code, Whole: true}})[0])
	}
	return err
}
