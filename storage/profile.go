package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

const (
	recentResults = 20
	// maxStats bounds a profile: every custom size is a category of its own.
	maxStats = 500
)

// credit adds a result to one racer's statistics and history.
func credit(tx *bbolt.Tx, id uuid.UUID, result *protocol.Result, standing protocol.Standing) error {
	player, err := uuid.Parse(standing.Player)
	if err != nil {
		return fmt.Errorf("a racer's id: %w", err)
	}
	stats := protocol.Stats{Game: result.Settings.Game, Category: result.Category}
	key := fmt.Appendf(player[:], "%s\x00%s", stats.Game, stats.Category)
	if old := tx.Bucket(statsBucket).Get(key); old != nil {
		if err := json.Unmarshal(old, &stats); err != nil {
			return err
		}
	}
	count(&stats, standing)
	return errors.Join(
		putJSON(tx.Bucket(statsBucket), key, stats),
		putJSON(tx.Bucket(historyBucket), slices.Concat(player[:], id[:]), protocol.Summary{
			Result: result.Result, Game: stats.Game, Category: stats.Category, Solo: result.Solo,
			EndedAt: result.EndedAt, Racers: len(result.Standings), Challenge: result.Challenge, Standing: standing,
		}),
	)
}

func count(stats *protocol.Stats, standing protocol.Standing) {
	stats.Played++
	if standing.Status != protocol.Finished {
		stats.Streak = 0
		return
	}
	if stats.Won == 0 || standing.TimeMs < stats.BestMs {
		stats.BestMs = standing.TimeMs
	}
	stats.Won++
	stats.TotalMs += standing.TimeMs
	stats.MeanMs = stats.TotalMs / int64(stats.Won)
	stats.Streak++
	stats.BestStreak = max(stats.BestStreak, stats.Streak)
}

func putJSON(bucket *bbolt.Bucket, key []byte, value any) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return bucket.Put(key, raw)
}

// Profile returns a player's statistics and latest results. For someone who has
// never finished a round both are empty.
func (s *Store) Profile(player uuid.UUID) (protocol.Profile, error) {
	var profile protocol.Profile
	err := s.db.View(func(tx *bbolt.Tx) (err error) {
		if profile.Stats, err = lastUnder[protocol.Stats](tx.Bucket(statsBucket), player[:], maxStats); err != nil {
			return err
		}
		profile.Recent, err = lastUnder[protocol.Summary](tx.Bucket(historyBucket), player[:], recentResults)
		return err
	})
	slices.Reverse(profile.Stats)
	return profile, err
}

// lastUnder reads up to limit values whose keys have the prefix, last first.
func lastUnder[T any](bucket *bbolt.Bucket, prefix []byte, limit int) ([]T, error) {
	cursor := bucket.Cursor()
	cursor.Seek(slices.Concat(prefix, bytes.Repeat([]byte{0xff}, len(uuid.Max)+1)))
	values := []T{}
	for key, raw := cursor.Prev(); bytes.HasPrefix(key, prefix) && len(values) < limit; key, raw = cursor.Prev() {
		var value T
		if err := json.Unmarshal(raw, &value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}
