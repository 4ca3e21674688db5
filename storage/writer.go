package storage

import (
	"context"
	"errors"
	"sync"

	"go.etcd.io/bbolt"
)

// maxGroup bounds the writes that share one commit.
const maxGroup = 256

var errClosed = errors.New("the store is closed")

// A writer puts whatever writes are waiting into one commit. A commit costs two
// syncs however little it holds, and bbolt's own Batch adds a fixed wait.
type writer struct {
	db       *bbolt.DB
	writes   chan write
	stopping chan struct{}
	stopped  chan struct{}
	once     sync.Once
}

type write struct {
	apply func(*bbolt.Tx) error
	done  chan error
}

func startWriter(db *bbolt.DB) *writer {
	w := &writer{db: db, writes: make(chan write), stopping: make(chan struct{}), stopped: make(chan struct{})}
	go w.run()
	return w
}

// do returns once apply's changes are on disk. apply may run more than once.
func (w *writer) do(ctx context.Context, apply func(*bbolt.Tx) error) error {
	job := write{apply, make(chan error, 1)}
	select {
	case w.writes <- job:
	case <-w.stopping:
		return errClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case err := <-job.done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (w *writer) run() {
	defer close(w.stopped)
	for {
		select {
		case first := <-w.writes:
			w.commit(w.gather(first))
		case <-w.stopping:
			return
		}
	}
}

func (w *writer) gather(first write) []write {
	group := []write{first}
	for len(group) < maxGroup {
		select {
		case next := <-w.writes:
			group = append(group, next)
		default:
			return group
		}
	}
	return group
}

// commit tries a group that failed again one by one, so that one bad write does
// not take the others with it.
func (w *writer) commit(group []write) {
	err := w.update(group)
	for _, job := range group {
		if err != nil && len(group) > 1 {
			job.done <- w.update([]write{job})
		} else {
			job.done <- err
		}
	}
}

func (w *writer) update(group []write) error {
	return survivingDamage(func() error {
		return w.db.Update(func(tx *bbolt.Tx) error {
			for _, job := range group {
				if err := job.apply(tx); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// closed returns an error once the store is being closed, for long reads to give up on.
func (w *writer) closed() error {
	select {
	case <-w.stopping:
		return errClosed
	default:
		return nil
	}
}

func (w *writer) stop() {
	w.once.Do(func() { close(w.stopping) })
	<-w.stopped
}
