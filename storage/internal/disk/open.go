// Package disk is the care of one bbolt file: opening it, sharing commits among writes, surviving its damage,
// and copying and replacing it. It does not know what the file holds.
package disk

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"syscall"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockTimeout is short: the holder of the lock is a server, and will not let go.
const lockTimeout = 200 * time.Millisecond

// OpenLocked opens a file for writing. Its path is then the file's own, and not that of a link to it.
func OpenLocked(path string) (db *bbolt.DB, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	before, missing := os.Stat(path)
	err = SurvivingDamage(func() (err error) {
		db, err = OpenMapped(path)
		return err
	})
	if err != nil {
		if missing != nil && !errors.Is(err, bolterrors.ErrTimeout) {
			_ = os.Remove(path) // or the next start would take what was begun of it for damage
		}
		return nil, err
	}
	// The process that had the lock may have replaced the file. The lock is then on one that is no more.
	if after, err := os.Stat(path); missing == nil && (err != nil || !os.SameFile(before, after)) {
		return nil, errors.Join(bolterrors.ErrTimeout, db.Close())
	}
	return db, nil
}

// OpenMapped opens the file with address space to grow into. To map more, bbolt
// must wait for every reader, and all writes then wait with it: one backup would
// stop all saves. Windows would make the file itself that large.
func OpenMapped(path string) (*bbolt.DB, error) {
	const (
		reserve = 64 << 30
		// growth is how much is added to the file at a time.
		growth = 256 << 10
	)
	options := &bbolt.Options{Timeout: lockTimeout}
	if runtime.GOOS != "windows" && strconv.IntSize == 64 {
		options.InitialMmapSize = int(reserve + SizeOf(path))
	}
	db, err := bbolt.Open(path, 0o600, options)
	if errors.Is(err, syscall.ENOMEM) { // address space is limited
		options.InitialMmapSize = 0
		db, err = bbolt.Open(path, 0o600, options)
	}
	if err == nil {
		db.AllocSize = growth
	}
	return db, err
}

// OpenReadOnly opens a file so that nothing in it can change.
func OpenReadOnly(path string) (*bbolt.DB, error) {
	return bbolt.Open(path, 0, &bbolt.Options{ReadOnly: true, Timeout: lockTimeout})
}

// View reads a file that no store has open.
func View(path string, read func(*bbolt.Tx) error) error {
	return SurvivingDamage(func() error {
		db, err := OpenReadOnly(path)
		if err != nil {
			return err
		}
		defer func() { _ = db.Close() }()
		return db.View(read)
	})
}

// SizeOf is 0 for a file that is not there.
func SizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
