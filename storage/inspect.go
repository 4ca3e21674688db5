package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strconv"
	"syscall"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// A newerFormat is the version of a file that a later release wrote.
type newerFormat int

func (n newerFormat) Error() string { return "format " + strconv.Itoa(int(n)) }

// inspect reads an existing file through without writing to it, so that damage
// stops the start and not a round.
func inspect(path string) (err error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	} else if err != nil {
		return err
	}
	// bbolt answers a bad page with a panic, or by reading outside its mapping.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockTimeout})
	if err != nil {
		return err
	}
	defer func() { _ = db.Close() }()
	return db.View(func(tx *bbolt.Tx) error {
		if tx.Size() > info.Size() {
			return fmt.Errorf("it is cut short, at %d of %d bytes", info.Size(), tx.Size())
		}
		if err := checkFormat(tx); err != nil {
			return err
		}
		return checkPages(tx)
	})
}

func checkFormat(tx *bbolt.Tx) error {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		if name, _ := tx.Cursor().First(); name != nil {
			return errors.New("it is some other program's database")
		}
		return nil // the first start was cut off
	}
	version, err := strconv.Atoi(string(meta.Get(formatKey)))
	if err != nil {
		return errors.New("it has no format version")
	}
	if version > format {
		return newerFormat(version)
	}
	return nil
}

func checkPages(tx *bbolt.Tx) error {
	// This walk comes first as it runs here, where a fault can be recovered.
	err := tx.ForEach(func(_ []byte, bucket *bbolt.Bucket) error {
		return bucket.ForEach(func(_, _ []byte) error { return nil })
	})
	if err != nil {
		return err
	}
	for fault := range tx.Check() {
		if err == nil {
			err = fault
		}
	}
	return err
}

// explain turns a failure to open path into a sentence that says what to do.
func explain(path string, err error) error {
	newer, isNewer := errors.AsType[newerFormat](err)
	errno, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is locked by another process: stop the Flagrace that uses it, or choose another directory with --data", path)
	case isNewer:
		return fmt.Errorf("%s has format %d and this Flagrace reads up to %d: run the newer release that wrote it", path, int(newer), format)
	case fromSystem:
		return fmt.Errorf("user id %d cannot write to %s (%w): make it writable for that user, or choose another directory with --data", os.Getuid(), path, errno)
	}
	return fmt.Errorf("%s is damaged (%.120s): restore it from a backup, or move it away to start afresh", path, err.Error())
}
