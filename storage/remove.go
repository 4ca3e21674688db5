package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// RemoveResult deletes a result. Its racers' statistics and places become what
// they would have been without it, but a daily try stays used.
func (s *Store) RemoveResult(ctx context.Context, id uuid.UUID) error {
	_, players, _ := s.racersIn(id) // the change reports any failure
	return s.remove(ctx, change{Kind: kindRemoveResult, ID: id}, players...)
}

// racersIn returns a stored result's racers, and the ids of those who have a run in it.
func (s *Store) racersIn(id uuid.UUID) (racers []record.Racer, players []uuid.UUID, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		result, err := readResult(tx, id)
		if err != nil {
			return err
		}
		racers = result.Racers
		for _, r := range runsOf(id, result) {
			players = append(players, r.player)
		}
		return nil
	})
	return racers, players, err
}

func (s *Store) removeResult(tx *bbolt.Tx, id uuid.UUID) error {
	result, err := readResult(tx, id)
	if disk.IsDamage(err) {
		return s.dropUnreadable(tx, id)
	} else if err != nil {
		return fmt.Errorf("result %s: %w", id, err)
	}
	runs := runsOf(id, result)
	for _, r := range runs {
		err = errors.Join(err, deleteTry(tx, r), queueRecount(tx, r.player, result))
	}
	return errors.Join(err, project(tx, runs, removing), deleteResult(tx, id, result))
}

// dropUnreadable deletes a damaged result. Since it cannot say which rows it has a part in, all projections are built anew.
func (s *Store) dropUnreadable(tx *bbolt.Tx, id uuid.UUID) error {
	tx.OnCommit(func() { s.log.Error("a damaged result has been deleted", "result", id) })
	err := errors.Join(tx.Bucket(resultsBucket).Delete(id[:]), disk.DeleteUnder(tx.Bucket(logsBucket), id[:]))
	var ghosts [][]byte
	for key := range disk.Under(tx.Bucket(ghostsBucket), nil) {
		if bytes.HasSuffix(key, id[:]) {
			ghosts = append(ghosts, bytes.Clone(key))
		}
	}
	for _, key := range ghosts {
		err = errors.Join(err, tx.Bucket(ghostsBucket).Delete(key))
	}
	for _, p := range projections {
		err = errors.Join(err, tx.DeleteBucket(p.bucket()))
	}
	return errors.Join(err, s.prepareProjections(tx))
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
