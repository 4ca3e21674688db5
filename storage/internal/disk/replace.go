package disk

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"runtime"

	"go.etcd.io/bbolt"
)

// Trim closes a database, and cuts its file to the pages that it uses.
func Trim(db *bbolt.DB) error {
	var size int64
	path := db.Path()
	err := db.View(func(tx *bbolt.Tx) error {
		size = tx.Size()
		return nil
	})
	return cmp.Or(err, db.Close(), os.Truncate(path, size))
}

// Replace puts another file in the place of a database, which it closes. It renames while
// it still has the lock, so that no server opens the old file meanwhile. Windows does not allow that.
func Replace(db *bbolt.DB, with string) error {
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
	return errors.Join(syncDirectory(filepath.Dir(path)), db.Close())
}
