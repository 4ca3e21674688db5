package storage

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

const (
	recentResults = 20
	// maxStats bounds a profile: every custom size is a category of its own.
	maxStats = 500
)

// earns reports whether a run is a person's who has records. Bots and ghosts have none.
func earns(s protocol.Standing) bool { return !s.Bot && !s.Ghost && !s.Erased }

// credit adds a result to one racer's statistics, history and tables.
func credit(tx *bbolt.Tx, id uuid.UUID, result *protocol.Result, standing protocol.Standing) error {
	if !earns(standing) {
		return nil
	}
	player, err := uuid.Parse(standing.Player)
	if err != nil {
		return fmt.Errorf("a racer's id: %w", err)
	}
	summary := protocol.Summary{
		Result: result.Result, Game: result.Settings.Game, Category: result.Category, Solo: result.Solo,
		EndedAt: result.EndedAt, Racers: len(result.Standings), Challenge: result.Challenge, Standing: standing,
		Challenged: result.Challenged, Interrupted: result.Interrupted, Daily: result.Daily,
	}
	if err := markPractice(tx, player, &summary); err != nil {
		return err
	}
	return errors.Join(putJSON(tx.Bucket(historyBucket), slices.Concat(player[:], id[:]), summary), tally(tx, player, summary))
}

// tally derives statistics and places from a line of a player's history.
func tally(tx *bbolt.Tx, player uuid.UUID, summary protocol.Summary) error {
	if summary.Daily != nil && summary.Daily.Practice {
		return nil
	}
	stats := protocol.Stats{Game: summary.Game, Category: summary.Category}
	key := fmt.Appendf(player[:], "%s\x00%s", stats.Game, stats.Category)
	if old := tx.Bucket(statsBucket).Get(key); old != nil {
		if err := json.Unmarshal(old, &stats); err != nil {
			return err
		}
	}
	count(&stats, summary)
	return errors.Join(putJSON(tx.Bucket(statsBucket), key, stats), rank(tx, player, summary))
}

func count(stats *protocol.Stats, summary protocol.Summary) {
	standing := summary.Standing
	won := standing.Status == protocol.Finished
	if stats.Played++; won {
		stats.Won++
	}
	if summary.Challenged {
		return
	}
	if !won {
		stats.Streak = 0
		return
	}
	stats.Streak++
	stats.BestStreak = max(stats.BestStreak, stats.Streak)
	if summary.Interrupted || standing.Assisted {
		return // an outage is time to think
	}
	if stats.Timed == 0 || standing.TimeMs < stats.BestMs {
		stats.BestMs = standing.TimeMs
	}
	stats.Timed++
	stats.TotalMs += standing.TimeMs
	stats.MeanMs = stats.TotalMs / int64(stats.Timed)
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
	history, err := s.History(player, "", recentResults)
	if err != nil {
		return protocol.Profile{}, err
	}
	profile := protocol.Profile{Recent: history.Results}
	if len(profile.Recent) > 0 {
		profile.Name = profile.Recent[0].Standing.Name
	}
	err = s.view(func(tx *bbolt.Tx) error {
		profile.Stats, err = lastBefore[protocol.Stats](tx.Bucket(statsBucket), player[:], uuid.Max, maxStats)
		return err
	})
	slices.Reverse(profile.Stats)
	return profile, err
}

// History returns up to limit of a player's results that follow a cursor, or "" for the newest.
func (s *Store) History(player uuid.UUID, after string, limit int) (history protocol.History, err error) {
	before, err := uuid.Parse(cmp.Or(after, uuid.Max.String()))
	if err != nil {
		return history, ErrBadCursor
	}
	err = s.view(func(tx *bbolt.Tx) error {
		history.Results, err = lastBefore[protocol.Summary](tx.Bucket(historyBucket), player[:], before, limit+1)
		return err
	})
	if len(history.Results) > limit {
		history.Results, history.Next = history.Results[:limit], history.Results[limit-1].Result
	}
	for i, summary := range history.Results {
		if summary.Daily.Closed(time.Now().UnixMilli()) {
			history.Results[i].Challenge = ""
		}
	}
	return history, err
}

// lastBefore reads up to limit values whose keys have the prefix and then
// something less than before, last first.
func lastBefore[T any](bucket *bbolt.Bucket, prefix []byte, before uuid.UUID, limit int) ([]T, error) {
	cursor := bucket.Cursor()
	cursor.Seek(slices.Concat(prefix, before[:]))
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
