package storage

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"syscall"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/flagrace/flagrace/storage/internal/disk"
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
		return Format, nil
	case err != nil:
		return 0, err
	case info.Size() == 0:
		return 0, errors.New("it is empty")
	}
	err = disk.View(path, func(tx *bbolt.Tx) error {
		if tx.Size() > disk.SizeOf(path) {
			return fmt.Errorf("it is cut short, at %d of %d bytes", disk.SizeOf(path), tx.Size())
		}
		if version, err = formatOf(tx); err != nil || tx.Size() > readThroughBytes {
			return err
		}
		return checkPages(tx)
	})
	return version, err
}

func (s *Store) view(read func(*bbolt.Tx) error) error {
	return disk.SurvivingDamage(func() error { return s.db.View(read) })
}

func formatOf(tx *bbolt.Tx) (int, error) {
	meta := tx.Bucket(metaBucket)
	if meta == nil {
		if name, _ := tx.Cursor().First(); name != nil {
			return 0, errors.New("it is some other program's database")
		}
		return Format, nil // the first start was cut off
	}
	version, err := strconv.Atoi(string(meta.Get(formatKey)))
	if err != nil {
		return 0, errors.New("it has no format version")
	}
	if version > Format {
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
	err = disk.CauseOf(err)
	errno, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case errors.Is(err, bolterrors.ErrTimeout):
		return fmt.Errorf("%s is locked by another process: stop the Flagrace that uses it, or choose another directory with --data", path)
	case isNewer:
		return fmt.Errorf("%s has format %d and this Flagrace reads up to %d: run the newer release that wrote it", path, int(newer), Format)
	case fromSystem:
		return fmt.Errorf("user id %d cannot write to %s (%w): make it writable for that user, or choose another directory with --data", os.Getuid(), path, errno)
	}
	return damagedFile{path: path, cause: err.Error()}
}
