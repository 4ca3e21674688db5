package storage

import (
	"cmp"
	"errors"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A Ban keeps a player out, and off every table. Erasing their data does not lift it.
type Ban struct {
	Player uuid.UUID `json:"player"`
	At     int64     `json:"at"`
	// BarUntil is the instant until which any address that they are seen at may make no new players, or 0.
	BarUntil int64 `json:"barUntil,omitempty"`
}

func readBan(player uuid.UUID, raw []byte) Ban {
	stored, _ := record.Decode[record.Ban](raw) // a damaged one still bans
	return Ban{player, stored.At, stored.BarUntil}
}

// Banned returns a player's ban. If the file cannot be read, nobody is banned.
func (s *Store) Banned(player string) (ban Ban, banned bool) {
	id, _ := uuid.Parse(player)
	_ = s.view(func(tx *bbolt.Tx) error {
		if raw := tx.Bucket(bansBucket).Get(id[:]); raw != nil {
			ban, banned = readBan(id, raw), true
		}
		return nil
	})
	return ban, banned
}

// Bans returns them all, newest first.
func (s *Store) Bans() (bans []Ban, err error) {
	bans = []Ban{}
	err = s.view(func(tx *bbolt.Tx) error {
		if tx.Bucket(bansBucket) == nil {
			return errors.New("the file's format is too old to be read as it is")
		}
		for key, raw := range disk.Under(tx.Bucket(bansBucket), nil) {
			bans = append(bans, readBan(uuid.UUID(key), raw))
		}
		return nil
	})
	slices.SortFunc(bans, func(a, b Ban) int { return cmp.Compare(b.At, a.At) })
	return bans, err
}
