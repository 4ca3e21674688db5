package disk

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
)

// maxGroup bounds the writes that share one commit.
const maxGroup = 256

// A long job has commits of its own, and a write that comes during one waits for it. So while there are
// writes, those commits are kept short, and take a quarter of the time.
const (
	busyFor       = time.Second
	busyStepsFor  = time.Millisecond
	quietStepsFor = 10 * time.Millisecond
	restFactor    = 3
)

// ErrClosed refuses what comes after [Writer.Stop].
var ErrClosed = errors.New("the store is closed")

// A Writer puts whatever writes are waiting into one commit. A commit costs two
// syncs however little it holds, and bbolt's own Batch adds a fixed wait.
type Writer struct {
	db     *bbolt.DB
	writes chan write
	steps  chan write
	// stepsUntil is when the long job that has the commit must give it up. Only the writer's goroutine uses it.
	stepsUntil time.Time
	stopping   context.Context
	stop       context.CancelCauseFunc
	stopped    chan struct{}
	// AlwaysBusy is for a node of a cluster, whose rooms are written elsewhere and so leave no sign of play here.
	AlwaysBusy atomic.Bool
	// failure is why a commit has failed, until the file is found to take writes again.
	failure atomic.Pointer[WriteError]
	// began is when the commit that is under way did, or nil.
	began atomic.Pointer[time.Time]
}

type write struct {
	apply func(*bbolt.Tx) error
	done  chan error
}

// StartWriter returns one that must be stopped.
func StartWriter(db *bbolt.DB) *Writer {
	w := &Writer{db: db, writes: make(chan write), steps: make(chan write), stopped: make(chan struct{})}
	w.stopping, w.stop = context.WithCancelCause(context.Background())
	go w.run()
	return w
}

// Do returns once apply's changes are on disk. apply may run more than once.
func (w *Writer) Do(ctx context.Context, apply func(*bbolt.Tx) error) error {
	return w.await(ctx, w.writes, apply)
}

// TakeSteps returns once a long job has had a commit, and reports whether it needs more.
func (w *Writer) TakeSteps(ctx context.Context, take func(tx *bbolt.Tx, until time.Time) (bool, error)) (bool, error) {
	var more bool
	err := w.await(ctx, w.steps, func(tx *bbolt.Tx) (err error) {
		more, err = take(tx, w.stepsUntil)
		return err
	})
	return err == nil && more, err // if ctx has ended, the commit may still be setting more
}

func (w *Writer) await(ctx context.Context, queue chan write, apply func(*bbolt.Tx) error) error {
	job := write{apply, make(chan error, 1)}
	select {
	case queue <- job:
	case <-w.Stopping():
		return ErrClosed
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

func (w *Writer) run() {
	defer close(w.stopped)
	var wroteAt time.Time
	var rested, probeDue <-chan time.Time
	for steps := w.steps; ; {
		if probeDue == nil && w.failure.Load() != nil {
			probeDue = time.After(probeEvery)
		}
		select {
		case first := <-w.writes:
			w.commit(w.gather(first))
			wroteAt = time.Now()
		case job := <-steps:
			if time.Since(wroteAt) > busyFor && !w.AlwaysBusy.Load() {
				w.commitSteps(job, quietStepsFor)
			} else {
				steps, rested = nil, time.After(restFactor*w.commitSteps(job, busyStepsFor))
			}
		case <-rested:
			steps = w.steps
		case <-probeDue:
			w.probe()
			probeDue = nil
		case <-w.Stopping():
			return
		}
	}
}

// commitSteps returns how long that took.
func (w *Writer) commitSteps(job write, allowed time.Duration) time.Duration {
	began := time.Now()
	w.stepsUntil = began.Add(allowed)
	job.done <- w.update(job)
	return time.Since(began)
}

func (w *Writer) gather(first write) []write {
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
func (w *Writer) commit(group []write) {
	err := w.update(group...)
	for _, job := range group {
		if err != nil && len(group) > 1 {
			job.done <- w.update(job)
		} else {
			job.done <- err
		}
	}
}

func (w *Writer) update(group ...write) error {
	w.began.Store(new(time.Now()))
	defer w.began.Store(nil)
	applied := false
	err := SurvivingDamage(func() error {
		return w.db.Update(func(tx *bbolt.Tx) error {
			for _, job := range group {
				if err := job.apply(tx); err != nil {
					return err
				}
			}
			applied = true
			return nil
		})
	})
	if err != nil && applied {
		failure := &WriteError{err}
		w.failure.Store(failure)
		return failure
	}
	return err
}

// Closed returns an error once the store is being closed, for long reads to give up on.
func (w *Writer) Closed() error { return context.Cause(w.stopping) }

// Stopping is closed when the writer is told to stop.
func (w *Writer) Stopping() <-chan struct{} { return w.stopping.Done() }

// Stop returns once the commit that is under way has ended.
func (w *Writer) Stop() {
	w.stop(ErrClosed)
	<-w.stopped
}
