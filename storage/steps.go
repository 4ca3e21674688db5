package storage

import (
	"bytes"
	"context"
	"errors"
	"time"

	"go.etcd.io/bbolt"
)

// These bound one commit's share of a long job, so that results being saved do not wait long.
const (
	stepsPerCommit = 200
	timePerCommit  = 10 * time.Millisecond
)

// inSteps calls step until it reports that there was nothing left to do.
func (s *Store) inSteps(ctx context.Context, step func(*bbolt.Tx) (bool, error)) error {
	for more := true; more; {
		// Each commit is waited for even past ctx, since it writes to more.
		err := s.writer.do(context.WithoutCancel(ctx), func(tx *bbolt.Tx) (err error) {
			more, err = someSteps(func() (bool, error) { return step(tx) })
			return err
		})
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func someSteps(step func() (bool, error)) (more bool, err error) {
	began := time.Now()
	for i := 1; ; i++ {
		if more, err = step(); !more || err != nil || i == stepsPerCommit || time.Since(began) > timePerCommit {
			return more, err
		}
	}
}

// eachInSteps visits the keys that have a prefix, a few in each commit. A key may be visited twice.
func (s *Store) eachInSteps(ctx context.Context, bucket, prefix []byte, visit func(tx *bbolt.Tx, key, value []byte) error) error {
	for from, more := prefix, true; more; {
		// The place moves on only once the commit has held, since the writer may run an edit again.
		var next []byte
		err := s.writer.do(context.WithoutCancel(ctx), func(tx *bbolt.Tx) (err error) {
			next = from
			more, err = someSteps(func() (bool, error) {
				key, value := tx.Bucket(bucket).Cursor().Seek(next)
				if !bytes.HasPrefix(key, prefix) {
					return false, nil
				}
				next = append(bytes.Clone(key), 0)
				return true, visit(tx, bytes.Clone(key), value)
			})
			return err
		})
		if from, err = next, errors.Join(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}
