package storage

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// Earlier releases marked neither assisted runs nor daily practice, and counted
// both like any other run. This file marks theirs. Those releases ignore the
// marks, so the format keeps its number.

// withAssistedMarked returns the result, or a copy if a run in it lacks the mark.
func withAssistedMarked(result *protocol.Result) *protocol.Result {
	// The maze's names were the only option that assisted.
	var options struct{ ShowNames bool }
	_ = json.Unmarshal(result.Settings.Puzzle, &options) // no options, no names
	unmarked := func(s protocol.Standing) bool { return !s.Assisted && (s.Hints > 0 || options.ShowNames && !s.Ghost) }
	if !slices.ContainsFunc(result.Standings, unmarked) {
		return result
	}
	marked := *result
	marked.Standings = slices.Clone(result.Standings)
	for i, standing := range marked.Standings {
		marked.Standings[i].Assisted = standing.Assisted || unmarked(standing)
	}
	return &marked
}

// noteNewest keeps the id of the newest result that this release has seen.
func noteNewest(tx *bbolt.Tx, id []byte) error {
	if meta := tx.Bucket(metaBucket); bytes.Compare(id, meta.Get(newestKey)) > 0 {
		return meta.Put(newestKey, bytes.Clone(id))
	}
	return nil
}

// markOldResults goes through the players if an earlier release has stored a result
// since it last did. Under markedKey it keeps the last that it has done, so it resumes after a crash.
func (s *Store) markOldResults(ctx context.Context) error {
	return s.inSteps(ctx, func(tx *bbolt.Tx) (bool, error) {
		meta := tx.Bucket(metaBucket)
		if last, _ := tx.Bucket(resultsBucket).Cursor().Last(); bytes.Compare(last, meta.Get(newestKey)) > 0 {
			return true, errors.Join(noteNewest(tx, last), meta.Delete(markedKey))
		}
		done := meta.Get(markedKey)
		if bytes.Equal(done, uuid.Max[:]) {
			return false, nil
		}
		if done != nil {
			done = slices.Concat(done, uuid.Max[:])
		}
		key, _ := tx.Bucket(historyBucket).Cursor().Seek(done)
		if key == nil {
			return false, meta.Put(markedKey, uuid.Max[:])
		}
		player := uuid.UUID(key[:len(uuid.Max)])
		return true, errors.Join(markHistory(tx, player), meta.Put(markedKey, player[:]))
	})
}

func markHistory(tx *bbolt.Tx, player uuid.UUID) error {
	history, changed := tx.Bucket(historyBucket), false
	keys, values := under(history, player[:])
	for i, key := range keys {
		var summary protocol.Summary
		if err := json.Unmarshal(values[i], &summary); err != nil {
			return err
		}
		if summary.Standing.Erased { // an earlier release took an erased racer's alias for a player
			return errors.Join(history.Delete(key), recount(tx, player, func(Table, storedRow) bool { return true }))
		}
		marked, err := markRun(tx, uuid.UUID(key[len(player):]), player, &summary)
		if marked {
			changed, err = true, errors.Join(err, putJSON(history, key, summary))
		}
		if err != nil {
			return err
		}
	}
	if !changed {
		return nil
	}
	return recount(tx, player, func(t Table, _ storedRow) bool { return strings.HasPrefix(t.prefix, triesPrefix) })
}

// markRun marks a line of history and its result, and reports whether the line has a mark.
func markRun(tx *bbolt.Tx, id, player uuid.UUID, summary *protocol.Summary) (bool, error) {
	record := tx.Bucket(resultsBucket).Get(id[:])
	if record == nil || summary.Daily == nil && summary.Standing.Hints == 0 && !bytes.Contains(record, []byte(`"showNames":true`)) {
		return false, nil
	}
	var result protocol.Result
	if err := errors.Join(json.Unmarshal(record, &result), markPractice(tx, player, summary)); err != nil {
		return false, err
	}
	marked := withAssistedMarked(&result)
	standing, _ := marked.StandingOf(player.String())
	if !standing.Assisted && (summary.Daily == nil || !summary.Daily.Practice) {
		return false, nil
	}
	summary.Standing.Assisted, marked.Daily = standing.Assisted, summary.Daily
	return true, putJSON(tx.Bucket(resultsBucket), id[:], marked)
}
