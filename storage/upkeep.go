package storage

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// upkeepEvery is how often the store looks for work that nobody has told it of, and tries again what has failed.
const upkeepEvery = 10 * time.Minute

// An upkeep does all the jobs that nobody is waiting for: the long ones that change the file, and the follow-ups.
type upkeep struct {
	*Store
	// current is the long job that is taking a step. One that meets damage is set aside for the round, so that the others are done.
	current  string
	setAside map[string]error
	// waiting has the follow-ups that were queued at lookedAt.
	waiting  []string
	lookedAt time.Time
}

// keepUp does a round of jobs whenever there may be some, until the store is closed.
func (s *Store) keepUp() {
	defer close(s.keptUp)
	u := &upkeep{Store: s}
	for ticks := time.Tick(upkeepEvery); ; {
		var again <-chan time.Time // while no follow-up waits, it sleeps
		if u.followUpOverdue() {
			again = time.After(followUpEvery)
		}
		select {
		case <-s.upkeepDue:
			u.round()
		case <-ticks:
			u.round()
		case <-again:
		case <-s.writer.Stopping():
			return
		}
	}
}

// round does the long jobs, and tells the server of those that had failed and are now done.
func (u *upkeep) round() {
	failed := u.setAside
	err := u.finish()
	if err != nil && !errors.Is(err, disk.ErrClosed) {
		u.log.Error("upkeep of the data file has failed, and will be tried again", "error", err)
	}
	for job := range failed {
		if err == nil && u.setAside[job] == nil {
			u.hooks.Load().JobFailed(job, nil)
		}
	}
}

// finishUpkeep returns once the long jobs are done, or why some could not be.
func (s *Store) finishUpkeep() error {
	u := upkeep{Store: s}
	err := u.finish()
	return errors.Join(append(slices.Collect(maps.Values(u.setAside)), err)...)
}

// admits notes that a job is about to take a step, unless it has been set aside.
func (u *upkeep) admits(job string) bool {
	u.current = job
	return u.setAside[job] == nil
}

func (u *upkeep) finish() error {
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
		named("rebuild", u.rebuildStep),
		u.jobSteps(nil, func(player uuid.UUID) bool { return u.admits("results of " + player.String()) }),
		named("old projections", dropAbandonedStep),
		named("past tables", dropPastStep),
		named("figures", u.measureStep),
	)
	for {
		u.followUpOverdue() // between commits, so that a ban does not wait for a rebuild
		more, err := u.commitSteps(context.Background(), steps)
		if disk.IsDamage(err) && u.setAside[u.current] == nil {
			u.setAside[u.current] = err
			u.hooks.Load().JobFailed(u.current, err)
		} else if !more || err != nil {
			return err
		}
	}
}

// followUpEvery is how long a follow-up is left to whoever has queued it, and then how often it is tried.
const followUpEvery = time.Second

// followUpOverdue does the follow-ups that have waited since the last look, if that was long enough ago. It reports whether any are queued.
func (u *upkeep) followUpOverdue() bool {
	queued, _ := u.FollowUps() // "flagrace check" finds damage
	if time.Since(u.lookedAt) >= followUpEvery {
		for _, name := range queued {
			if worker := u.hooks.Load().Worker; slices.Contains(u.waiting, name) && worker != nil && worker.Leads() {
				_ = u.followUp(context.Background(), ParseFollowUp(name)) // the worker has told the operator
			}
		}
		u.waiting, u.lookedAt = queued, time.Now()
	}
	return len(queued) > 0
}

// wake tells keepUp that there may be work.
func (s *Store) wake() {
	select {
	case s.upkeepDue <- struct{}{}:
	default:
	}
}
