package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Erasing a player, removing their name and recounting their figures each go through all
// of their results, which may be very many. So the change only queues a job, in its own
// commit. The job is done a result at a time while other changes go on, and outlasts a crash.
//
// One player's jobs are done in order. The files of a cluster do them at their own pace and
// still end alike, because a job leaves alone the results that were saved after it was queued.

func queueJob(tx *bbolt.Tx, player uuid.UUID, job record.Job) error {
	jobs, number := tx.Bucket(jobsBucket), uint64(0)
	for key := range disk.Under(jobs, player[:]) {
		number = binary.BigEndian.Uint64(key[len(player):]) + 1
	}
	return disk.PutRecord(jobs, binary.BigEndian.AppendUint64(player[:], number), job)
}

func editJobs(tx *bbolt.Tx, player uuid.UUID, change func(*record.Job)) error {
	jobs := tx.Bucket(jobsBucket)
	for _, key := range disk.KeysUnder(jobs, player[:]) {
		job, err := disk.GetRecord[record.Job](jobs, key)
		if err != nil {
			return err
		}
		change(job)
		if err := disk.PutRecord(jobs, key, job); err != nil {
			return err
		}
	}
	return nil
}

// restartRecounts drops the figures that recounts have so far, since another release may have counted them by other rules.
func restartRecounts(tx *bbolt.Tx) error {
	jobs := tx.Bucket(jobsBucket)
	for _, key := range disk.KeysUnder(jobs, nil) {
		job, err := disk.GetRecord[record.Job](jobs, key)
		if err != nil || job.Kind != record.Recount {
			continue // a damaged job must not keep the file from opening
		}
		job.From, job.Stats = nil, record.Stats{}
		if err := disk.PutRecord(jobs, key, job); err != nil {
			return err
		}
	}
	return nil
}

// tellJobs tells its player's jobs of a run that is being saved.
func tellJobs(tx *bbolt.Tx, r run) error {
	return editJobs(tx, r.player, func(job *record.Job) {
		if job.Kind != record.Recount {
			job.Spared = append(job.Spared, r.id)
		} else if bytes.Compare(r.id[:], job.From) < 0 { // the recount has passed it
			countIn(job, r)
		}
	})
}

// finishJobs returns once the jobs that are queued under a prefix are done: one player's, or with nil everyone's.
func (s *Store) finishJobs(ctx context.Context, prefix []byte) error {
	return s.inSteps(ctx, s.jobSteps(prefix, anyPlayer))
}

func anyPlayer(uuid.UUID) bool { return true }

// jobSteps has the players that it admits take turns, so that a short job does not wait for a long one.
func (s *Store) jobSteps(prefix []byte, admits func(player uuid.UUID) bool) step {
	var from []byte
	next := func(jobs *bbolt.Bucket) []byte {
		for key := disk.FirstUnder(jobs, prefix, from); key != nil; key = disk.FirstUnder(jobs, prefix, from) {
			player := uuid.UUID(key)
			if from = slices.Concat(player[len(prefix):], uuid.Max[:]); admits(player) {
				return key
			}
		}
		from = nil
		return nil
	}
	return func(tx *bbolt.Tx) (bool, error) {
		key := next(tx.Bucket(jobsBucket))
		if key == nil { // and so from the first again
			key = next(tx.Bucket(jobsBucket))
		}
		switch {
		case key == nil:
			return false, nil
		case rebuilding(tx): // a job needs the whole history
			return s.rebuildStep(tx)
		}
		return true, s.jobStep(tx, key, uuid.UUID(key))
	}
}

// jobStep takes a job through one result, or ends it.
func (s *Store) jobStep(tx *bbolt.Tx, key []byte, player uuid.UUID) error {
	jobs := tx.Bucket(jobsBucket)
	job, err := disk.GetRecord[record.Job](jobs, key)
	if err != nil {
		return err
	}
	id, found := nextResultOf(tx, player, job.From)
	if !found {
		return errors.Join(endJob(tx, player, job), jobs.Delete(key))
	}
	job.From = disk.Successor(id[:])
	result, err := readResult(tx, id)
	switch {
	case err != nil && job.Kind == record.Recount:
		err = nil
	case err != nil: // it may hold the name
		err = s.dropUnreadable(tx, id)
	case job.Kind == record.Recount:
		err = recountRuns(tx, job, runsBy(player, id, result))
	case slices.Contains(job.Spared, id):
	case job.Kind == record.Erase:
		err = withdraw(tx, player, id, result)
	default:
		err = blankNames(tx, player, id, result)
	}
	return errors.Join(err, disk.PutRecord(jobs, key, job))
}

func endJob(tx *bbolt.Tx, player uuid.UUID, job *record.Job) error {
	switch job.Kind {
	case record.Recount:
		return putStats(tx.Bucket(statistics.bucket()), statsKey(player, job.Game, job.Category), &job.Stats)
	case record.Erase:
		return recountSpared(tx, player, job.Spared)
	}
	return nil
}

// nextResultOf returns the least id, from one on, of a result that has a player or their ghost.
func nextResultOf(tx *bbolt.Tx, player uuid.UUID, from []byte) (id uuid.UUID, found bool) {
	for _, index := range [][]byte{history.bucket(), ghostsBucket} {
		key := disk.FirstUnder(tx.Bucket(index), player[:], from)
		if key != nil && (!found || bytes.Compare(key[len(player):], id[:]) < 0) {
			id, found = uuid.UUID(key[len(player):]), true
		}
	}
	return id, found
}

func runsBy(player, id uuid.UUID, result *record.Result) []run {
	return slices.DeleteFunc(runsOf(id, result), func(r run) bool { return r.player != player })
}
