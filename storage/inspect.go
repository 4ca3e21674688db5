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

// readThroughBytes is the size up to which a file is read through before it is opened.
// That takes milliseconds. A larger one is left to [Store.Check], so that starting takes no longer as it grows.
const readThroughBytes = 8 << 20

// inspect looks at a file without writing to it, and returns its format. One that does not exist will have the current one.
func inspect(path string) (version int, err error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return format, nil
	case err != nil:
		return 0, err
	case info.Size() == 0:
		return 0, errors.New("it is empty")
	}
	err = viewFile(path, func(tx *bbolt.Tx) error {
		if tx.Size() > sizeOf(path) {
			return fmt.Errorf("it is cut short, at %d of %d bytes", sizeOf(path), tx.Size())
		}
		if version, err = formatOf(tx); err != nil || tx.Size() > readThroughBytes {
			return err
		}
		return checkPages(tx)
	})
	return version, err
}

// viewFile reads a file that no store has open.
func viewFile(path string, read func(*bbolt.Tx) error) error {
	return survivingDamage(func() error {
		db, err := bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockTimeout})
		if err != nil {
			return err
		}
		defer func() { _ = db.Close() }()
		return db.View(read)
	})
}

// A damage is something in the file that cannot be.
type damage struct{ cause any }

func (d damage) Error() string {
	return fmt.Sprintf("the data file is damaged (%.120v): run flagrace check", d.cause)
}

// asDamage takes the error, if any, from decoding a record.
func asDamage(err error) error {
	if err == nil {
		return nil
	}
	return damage{err}
}

func isDamage(err error) bool {
	_, is := errors.AsType[damage](err)
	return is
}

// causeOf leaves out the advice that a damage gives.
func causeOf(err error) error {
	if found, ok := errors.AsType[damage](err); ok {
		return fmt.Errorf("%v", found.cause)
	}
	return err
}

// survivingDamage turns the two ways in which bbolt answers a bad page, a panic
// and a read outside its mapping, into an error.
func survivingDamage(use func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = damage{cause}
		}
	}()
	return use()
}

func (s *Store) view(read func(*bbolt.Tx) error) error {
	return survivingDamage(func() error { return s.db.View(read) })
}

func formatOf(tx *bbolt.Tx) (int, error) {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		if name, _ := tx.Cursor().First(); name != nil {
			return 0, errors.New("it is some other program's database")
		}
		return format, nil // the first start was cut off
	}
	version, err := strconv.Atoi(string(meta.Get(formatKey)))
	if err != nil {
		return 0, errors.New("it has no format version")
	}
	if version > format {
		return 0, newerFormat(version)
	}
	return version, nil
}

// checkPages also checks the list of free pages, which is not safe while the file is being written.
func checkPages(tx *bbolt.Tx) error {
	// The walk comes first as it runs here, where a fault can be recovered.
	err := walk(tx, func([]byte) visit { return func(_, _ []byte) error { return nil } })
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
	err = causeOf(err)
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
