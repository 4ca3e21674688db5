package storage

import (
	"cmp"
	"context"
	"errors"
	"time"

	"go.etcd.io/bbolt"
)

// A step does a small piece of a long job, and reports false if there was none left.
// All that it must remember is in the file, so a job goes on after a failed commit or a crash.
type step func(*bbolt.Tx) (bool, error)

// errNoStep rolls back a transaction in which there was nothing to do, so that it costs no write.
var errNoStep = errors.New("no step was left")

// inSteps takes steps until none is left, a few in each commit.
func (s *Store) inSteps(ctx context.Context, next step) (err error) {
	for more := true; more && err == nil; {
		more, err = s.commitSteps(ctx, next)
	}
	return err
}

// commitSteps takes as many steps as fit in one commit, and reports whether more may be left.
func (s *Store) commitSteps(ctx context.Context, next step) (bool, error) {
	more, err := s.writer.TakeSteps(ctx, func(tx *bbolt.Tx, deadline time.Time) (bool, error) {
		if position, err := readPosition(tx); err != nil || position.Partial() { // the records are being replaced
			return false, cmp.Or(err, errNoStep)
		}
		more, err := next(tx)
		if !more {
			return false, cmp.Or(err, errNoStep)
		}
		for more && err == nil && time.Now().Before(deadline) {
			more, err = next(tx)
		}
		return more, err
	})
	if errors.Is(err, errNoStep) {
		return false, nil
	}
	return more, err
}

// firstOf takes a step of the first job that has one left.
func firstOf(jobs ...step) step {
	return func(tx *bbolt.Tx) (more bool, err error) {
		for _, next := range jobs {
			if more, err = next(tx); more || err != nil {
				break
			}
		}
		return more, err
	}
}
