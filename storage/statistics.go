package storage

import (
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

const (
	recentResults = 20
	// maxStats bounds a profile: every custom size is a category of its own.
	maxStats = 500
)

// statistics has each player's figures: player, game, a zero byte, category → [record.Stats].
var statistics = projection{
	name: "statistics", version: 3,
	add: countRun,
	remove: func(rows *bbolt.Bucket, r run) error {
		return rows.Delete(statsKey(r.player, r.result.Game, r.result.Category))
	},
	expire: func(*bbolt.Bucket, run) error { return nil },
	check: func(_ *bbolt.Tx, _, value []byte) error {
		_, err := record.Decode[record.Stats](value)
		return err
	},
}

func statsKey(player uuid.UUID, game, category string) []byte {
	return append(player[:], game+"\x00"+category...)
}

func countRun(rows *bbolt.Bucket, r run) error {
	key := statsKey(r.player, r.result.Game, r.result.Category)
	stats, err := disk.GetRecord[record.Stats](rows, key)
	if disk.IsDamage(err) { // which must not keep this run, or its rivals', from being saved
		return errors.Join(rows.Delete(key), queueRecount(rows.Tx(), r.player, r.result))
	} else if stats == nil {
		stats = new(record.Stats)
	}
	stats.Count(r.result, *r.racer())
	return putStats(rows, key, stats)
}

func putStats(rows *bbolt.Bucket, key []byte, stats *record.Stats) error {
	if stats.Played == 0 {
		return rows.Delete(key)
	}
	return disk.PutRecord(rows, key, stats)
}

// Profile returns a player's statistics and latest results. For someone who has
// never finished a round both are empty.
func (s *Store) Profile(player uuid.UUID) (protocol.Profile, error) {
	recent, err := s.History(player, "", recentResults)
	if err != nil {
		return protocol.Profile{}, err
	}
	profile := protocol.Profile{Recent: recent.Results, Stats: []protocol.Stats{}}
	if len(profile.Recent) > 0 {
		profile.Name = profile.Recent[0].Standing.Name
	}
	err = s.view(func(tx *bbolt.Tx) error {
		rows, err := statistics.rows(tx)
		if err != nil {
			return err
		}
		for key, value := range disk.BackwardsUnder(rows, player[:], uuid.Max[:]) {
			stats, err := record.Decode[record.Stats](value)
			if err != nil || len(profile.Stats) == maxStats {
				return disk.AsDamage(err)
			}
			game, category, _ := strings.Cut(string(key[len(player):]), "\x00")
			profile.Stats = append(profile.Stats, stats.Wire(game, category))
		}
		return nil
	})
	slices.Reverse(profile.Stats)
	return profile, err
}
