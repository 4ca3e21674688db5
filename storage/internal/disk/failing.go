package disk

import (
	"errors"
	"strings"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
)

// A WriteError says that the disk has not taken a commit, so nothing of it is stored.
type WriteError struct{ cause error }

func (e *WriteError) Error() string { return "the data file cannot be written: " + e.cause.Error() }

func (e *WriteError) Unwrap() error { return e.cause }

// Cause says what is wrong in a few words that name no path, so that anyone may be told.
func (e *WriteError) Cause() string {
	if errno, ok := errors.AsType[syscall.Errno](e.cause); ok {
		return errno.Error()
	}
	// When bbolt fails to grow the file, it keeps only the text of the cause.
	text := e.cause.Error()
	return strings.TrimSpace(text[strings.LastIndex(text, ":")+1:])
}

const (
	// stuckAfter is how long a commit may take before the disk counts as failing.
	stuckAfter = 10 * time.Second
	probeEvery = time.Second
	probeBytes = 256 << 10
)

// probeBucket is there only for the instant in which a failed disk is tried.
var probeBucket = []byte("probe")

// Failing returns why the file cannot be written, or nil if it can. It never waits for the disk.
func (w *Writer) Failing() error {
	if failure := w.failure.Load(); failure != nil {
		return failure
	}
	if began := w.began.Load(); began != nil && time.Since(*began) > stuckAfter {
		return &WriteError{errors.New("the disk is not answering")}
	}
	return nil
}

// probe finds out whether a disk that has failed takes writes again. A small write that succeeds does not show that,
// since on a full disk it may fit in the file's free pages.
func (w *Writer) probe() {
	put := write{apply: func(tx *bbolt.Tx) error {
		bucket, err := tx.CreateBucketIfNotExists(probeBucket)
		if err != nil {
			return err
		}
		return bucket.Put(probeBucket, make([]byte, probeBytes))
	}}
	remove := write{apply: func(tx *bbolt.Tx) error { return tx.DeleteBucket(probeBucket) }}
	if w.update(put) == nil && w.update(remove) == nil {
		w.failure.Store(nil)
	}
}
