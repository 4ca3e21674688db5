package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// under returns copies of the keys and values that have a prefix, so that the bucket can be changed meanwhile.
func under(bucket *bbolt.Bucket, prefix []byte) (keys, values [][]byte) {
	cursor := bucket.Cursor()
	for key, value := cursor.Seek(prefix); bytes.HasPrefix(key, prefix); key, value = cursor.Next() {
		keys, values = append(keys, bytes.Clone(key)), append(values, bytes.Clone(value))
	}
	return keys, values
}

// RemoveResult deletes a result. Its racers' statistics and places become what
// they would have been without it, but a daily try stays used.
func (s *Store) RemoveResult(ctx context.Context, id uuid.UUID) error {
	return s.write(ctx, change{Kind: kindRemoveResult, ID: id})
}

func removeResult(tx *bbolt.Tx, id uuid.UUID) error {
	result, err := readResult(tx, id)
	if err != nil {
		return fmt.Errorf("result %s: %w", id, err)
	}
	for _, standing := range result.Standings {
		player, err := uuid.Parse(standing.Player)
		if err == nil {
			err = tx.Bucket(historyBucket).Delete(slices.Concat(player[:], id[:]))
		}
		ofResult := func(_ Table, row storedRow) bool { return row.Result == result.Result }
		if err = errors.Join(err, recount(tx, player, ofResult)); err != nil {
			return err
		}
	}
	return errors.Join(tx.Bucket(resultsBucket).Delete(id[:]), tx.Bucket(movesBucket).Delete(id[:]))
}

// recount takes a player's stale rows out of every table, and works their
// statistics and places out again from their history.
func recount(tx *bbolt.Tx, player uuid.UUID, stale func(Table, storedRow) bool) (err error) {
	tables, _ := under(tx.Bucket(placesBucket), player[:])
	for _, key := range tables {
		t := Table{string(key[len(player):])}
		row, readErr := t.row(tx, player)
		if err = errors.Join(err, readErr); readErr == nil && stale(t, *row) {
			err = errors.Join(err, t.leave(tx, player))
		}
	}
	stats, _ := under(tx.Bucket(statsBucket), player[:])
	for _, key := range stats {
		err = errors.Join(err, tx.Bucket(statsBucket).Delete(key))
	}
	_, history := under(tx.Bucket(historyBucket), player[:])
	for _, raw := range history {
		var summary protocol.Summary
		err = errors.Join(err, json.Unmarshal(raw, &summary), tally(tx, player, summary))
	}
	return err
}

// ExpireReplays deletes the move logs of results from before an instant. The
// results themselves stay, with their statistics and places.
func (s *Store) ExpireReplays(ctx context.Context, before time.Time) error {
	return s.inSteps(ctx, func(tx *bbolt.Tx) (bool, error) {
		key, _ := tx.Bucket(movesBucket).Cursor().First()
		if key == nil || !time.Unix(uuid.UUID(key).Time().UnixTime()).Before(before) {
			return false, nil
		}
		return true, tx.Bucket(movesBucket).Delete(key)
	})
}
