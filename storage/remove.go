package storage

import (
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/record"
)

// RemoveResult deletes a result. Its racers' statistics and places become what
// they would have been without it, but a daily try stays used.
func (s *Store) RemoveResult(ctx context.Context, id uuid.UUID) error {
	if err := s.write(ctx, change{Kind: kindRemoveResult, ID: id}); err != nil {
		return err
	}
	return s.finishJobs(ctx, nil)
}

func removeResult(tx *bbolt.Tx, id uuid.UUID) error {
	result, err := readResult(tx, id)
	if err != nil {
		return fmt.Errorf("result %s: %w", id, err)
	}
	runs, err := runsOf(id, result)
	for _, r := range runs {
		err = errors.Join(err, deleteTry(tx, r), queueRecount(tx, r.player, result))
	}
	return errors.Join(err, project(tx, runs, removing), deleteResult(tx, id, result))
}

// queueRecount has a player's places, and their statistics in a result's category, worked out again.
func queueRecount(tx *bbolt.Tx, player uuid.UUID, result *record.Result) error {
	return queueJob(tx, player, record.Job{Kind: record.Recount, Game: result.Game, Category: result.Category})
}

func recountRuns(tx *bbolt.Tx, job *record.Job, runs []run) (err error) {
	for _, r := range runs {
		countIn(job, r)
		err = errors.Join(err, enterTables(tx.Bucket(tables.bucket()), r))
	}
	return err
}

func countIn(job *record.Job, r run) {
	if r.result.Game == job.Game && r.result.Category == job.Category {
		job.Stats.Count(r.result, *r.racer())
	}
}
