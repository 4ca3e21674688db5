package disk

import (
	"cmp"
	"context"
	"errors"
	"sync"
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
	db       *bbolt.DB
	writes   chan write
	steps    chan steps
	stopping chan struct{}
	stopped  chan struct{}
	once     sync.Once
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

// steps are one commit's share of a long job.
type steps struct {
	take func(tx *bbolt.Tx, until time.Time) (more bool, err error)
	done chan stepsTaken
}

type stepsTaken struct {
	more bool
	err  error
}

// StartWriter returns one that must be stopped.
func StartWriter(db *bbolt.DB) *Writer {
	w := &Writer{db: db, writes: make(chan write), steps: make(chan steps), stopping: make(chan struct{}), stopped: make(chan struct{})}
	go w.run()
	return w
}

// Do returns once apply's changes are on disk. apply may run more than once.
func (w *Writer) Do(ctx context.Context, apply func(*bbolt.Tx) error) error {
	job := write{apply, make(chan error, 1)}
	failure, err := await(ctx, w, w.writes, job, job.done)
	return cmp.Or(err, failure)
}

// TakeSteps returns once a long job has had a commit, and reports whether it needs more.
func (w *Writer) TakeSteps(ctx context.Context, take func(*bbolt.Tx, time.Time) (bool, error)) (bool, error) {
	job := steps{take, make(chan stepsTaken, 1)}
	taken, err := await(ctx, w, w.steps, job, job.done)
	return taken.more, cmp.Or(err, taken.err)
}

func await[Job, Outcome any](ctx context.Context, w *Writer, queue chan Job, job Job, done chan Outcome) (outcome Outcome, err error) {
	select {
	case queue <- job:
	case <-w.stopping:
		return outcome, ErrClosed
	case <-ctx.Done():
		return outcome, ctx.Err()
	}
	select {
	case outcome = <-done:
		return outcome, nil
	case <-ctx.Done():
		return outcome, ctx.Err()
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
		case <-w.stopping:
			return
		}
	}
}

// commitSteps returns how long that took.
func (w *Writer) commitSteps(job steps, allowed time.Duration) time.Duration {
	var taken stepsTaken
	began := time.Now()
	taken.err = w.update([]write{{apply: func(tx *bbolt.Tx) (err error) {
		taken.more, err = job.take(tx, began.Add(allowed))
		return err
	}}})
	job.done <- taken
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
	err := w.update(group)
	for _, job := range group {
		if err != nil && len(group) > 1 {
			job.done <- w.update([]write{job})
		} else {
			job.done <- err
		}
	}
}

func (w *Writer) update(group []write) error {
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
func (w *Writer) Closed() error {
	select {
	case <-w.stopping:
		return ErrClosed
	default:
		return nil
	}
}

// Stopping is closed when the writer is told to stop.
func (w *Writer) Stopping() <-chan struct{} { return w.stopping }

// Stop returns once the commit that is under way has ended.
func (w *Writer) Stop() {
	w.once.Do(func() { close(w.stopping) })
	<-w.stopped
}
