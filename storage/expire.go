package storage

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// ExpireReplays deletes the move logs of results from before an instant. The
// results themselves stay, with their statistics and places.
func (s *Store) ExpireReplays(ctx context.Context, before time.Time) error {
	return s.inSteps(ctx, func(tx *bbolt.Tx) (bool, error) {
		logs := tx.Bucket(logsBucket)
		key := disk.FirstUnder(logs, nil, nil)
		if !endedBefore(key, before) {
			return false, nil
		}
		id := uuid.UUID(key) // whose figures cannot be worked out afterwards
		return true, errors.Join(s.measureNow(tx, id), disk.DeleteUnder(logs, id[:]))
	})
}

// ExpireUnranked lets go of the results from before an instant in which no run is ranked, or held for review.
// They leave histories and tables, and cannot be read. Their racers' statistics stay.
func (s *Store) ExpireUnranked(ctx context.Context, before time.Time) error {
	return s.inSteps(ctx, func(tx *bbolt.Tx) (bool, error) {
		meta := tx.Bucket(metaBucket)
		key := disk.FirstUnder(tx.Bucket(resultsBucket), nil, meta.Get(expiredKey))
		if !endedBefore(key, before) {
			return false, nil
		}
		return true, errors.Join(s.measureNow(tx, uuid.UUID(key)), expireIfUnranked(tx, uuid.UUID(key)), meta.Put(expiredKey, disk.Successor(key)))
	})
}

// endedBefore takes a key that begins with a result's id, or nil.
func endedBefore(key []byte, instant time.Time) bool {
	return key != nil && time.Unix(uuid.UUID(key).Time().UnixTime()).Before(instant)
}

func expireIfUnranked(tx *bbolt.Tx, id uuid.UUID) error {
	result, err := readResult(tx, id)
	if disk.IsDamage(err) {
		return nil // it is for the operator to find, and must not stop the rest
	} else if err != nil || result.Expired || slices.ContainsFunc(result.Racers, func(r record.Racer) bool { return r.Ranked || isHeld(r) }) {
		return err
	}
	runs := runsOf(id, result)
	for _, r := range runs {
		err = errors.Join(err, deleteTry(tx, r))
	}
	// It is deleted and not overwritten, since only a deletion has bbolt merge pages that have become sparse.
	if err = errors.Join(err, project(tx, runs, expiring), deleteResult(tx, id, result)); err != nil || len(runs) == 0 {
		return err
	}
	return putResult(tx, id, result.Expire())
}
