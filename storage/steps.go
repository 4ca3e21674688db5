package storage

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// A step does a small piece of a long job, and reports false if there was none left.
// All that it must remember is in the file, so a job goes on after a failed commit or a crash.
type step func(*bbolt.Tx) (bool, error)

// errNoStep rolls back a transaction in which there was nothing to do, so that it costs no write.
var errNoStep = errors.New("no step was left")

// inSteps takes steps until none is left, a few in each commit.
func (s *Store) inSteps(ctx context.Context, next step) error {
	for {
		more, err := s.writer.TakeSteps(ctx, func(tx *bbolt.Tx, deadline time.Time) (bool, error) {
			var position Position
			if err := readPosition(tx, &position); err != nil || position.Partial() { // the records are being replaced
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
			return nil
		} else if !more || err != nil {
			return err
		}
	}
}

// upkeepEvery is how often the store looks for work that nobody has told it of, and tries again what has failed.
const upkeepEvery = 10 * time.Minute

// keepUp does all the jobs that nobody is waiting for, until the store is closed.
func (s *Store) keepUp() {
	defer close(s.keptUp)
	var following sync.WaitGroup // beside the rest, so that a ban does not wait for a rebuild
	following.Go(s.keepFollowingUp)
	defer following.Wait()
	var failed map[string]error
	for ticks := time.Tick(upkeepEvery); ; {
		select {
		case <-s.upkeepDue:
		case <-ticks:
		case <-s.writer.Stopping():
			return
		}
		var round upkeep
		err := round.finish(s)
		if err != nil && !errors.Is(err, disk.ErrClosed) {
			s.log.Error("upkeep of the data file has failed, and will be tried again", "error", err)
		}
		for job := range failed {
			if err == nil && round.setAside[job] == nil {
				s.hooks.Load().JobFailed(job, nil)
			}
		}
		failed = round.setAside
	}
}

// finishUpkeep returns once the long jobs are done, or why some could not be.
func (s *Store) finishUpkeep() error {
	var round upkeep
	err := round.finish(s)
	return errors.Join(append(slices.Collect(maps.Values(round.setAside)), err)...)
}

// An upkeep is one round of the store's long jobs. A job that meets damage is set aside for the round, so that the others are done.
type upkeep struct {
	current  string
	setAside map[string]error
}

// admits notes that a job is about to take a step, unless it has been set aside.
func (u *upkeep) admits(job string) bool {
	u.current = job
	return u.setAside[job] == nil
}

func (u *upkeep) finish(s *Store) error {
	u.setAside = map[string]error{}
	named := func(job string, next step) step {
		return func(tx *bbolt.Tx) (bool, error) {
			if !u.admits(job) {
				return false, nil
			}
			return next(tx)
		}
	}
	steps := firstOf(
		named("rebuild", s.rebuildStep),
		s.jobSteps(nil, func(player uuid.UUID) bool { return u.admits("results of " + player.String()) }),
		named("old projections", dropAbandonedStep),
		named("past tables", dropPastStep),
		named("figures", s.measureStep),
	)
	for {
		err := s.inSteps(context.Background(), steps)
		if !disk.IsDamage(err) || u.setAside[u.current] != nil {
			return err
		}
		u.setAside[u.current] = err
		s.hooks.Load().JobFailed(u.current, err)
	}
}

// wake tells keepUp that there may be work.
func (s *Store) wake() {
	for _, bell := range []chan struct{}{s.upkeepDue, s.followUpDue} {
		select {
		case bell <- struct{}{}:
		default:
		}
	}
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
