package storage

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// Compact gives the free space in a directory's data file back to the disk, and returns the
// file's size before and after. No store may have it open. It is whole at every instant.
func Compact(dir string) (before, after int64, err error) {
	s, err := OpenExisting(dir)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	path := s.db.Path()
	before = sizeOf(path)
	if err := s.finishUpkeep(); err != nil { // so that nothing stays that was to be erased
		return 0, 0, err
	}
	s.writer.stop()
	copied, err := createSpool(filepath.Dir(path))
	if err != nil {
		return 0, 0, err
	}
	next := copied.Path()
	defer discard(copied, next)
	err = s.view(func(from *bbolt.Tx) error { return copyAll(copied, from, func() error { return nil }) })
	if err = cmp.Or(err, trim(copied)); err == nil {
		err = replaceFile(s.db, next)
	}
	return before, sizeOf(path), err
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// trim closes a database, and cuts its file to the pages that it uses.
func trim(db *bbolt.DB) error {
	var size int64
	path := db.Path()
	err := db.View(func(tx *bbolt.Tx) error {
		size = tx.Size()
		return nil
	})
	return cmp.Or(err, db.Close(), os.Truncate(path, size))
}

// replaceFile puts another file in the place of a database, which it closes. It renames while
// it still has the lock, so that no server opens the old file meanwhile. Windows does not allow that.
func replaceFile(db *bbolt.DB, with string) error {
	path := db.Path()
	old, statErr := os.Stat(path)
	next, err := os.OpenFile(with, os.O_WRONLY, 0)
	if err = cmp.Or(statErr, err); err != nil {
		return err
	}
	if err := cmp.Or(sameOwner(next, old), next.Chmod(old.Mode().Perm()), next.Sync(), next.Close()); err != nil {
		return err
	}
	if runtime.GOOS == "windows" {
		return cmp.Or(db.Close(), os.Rename(with, path))
	}
	if err := os.Rename(with, path); err != nil {
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close(), db.Close())
}

// openLocked opens a file for writing. Its path is then the file's own, and not that of a link to it.
func openLocked(path string) (db *bbolt.DB, err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	before, missing := os.Stat(path)
	err = survivingDamage(func() (err error) {
		db, err = openMapped(path)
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
