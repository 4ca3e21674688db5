package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"go.etcd.io/bbolt"
)

const (
	// spoolInfix is in the name of a copy that is being made beside the data file.
	spoolInfix = ".copy-"
	// spareBytes is what a copy must leave free, for the saves that go on meanwhile.
	spareBytes = 256 << 20
	// bytesPerCopy bounds the memory that copying takes.
	bytesPerCopy = 8 << 20
)

// Backup writes a whole data file, as it stands at one instant, while play goes on.
//
// It copies the records into a new file first, beside the data file or else in the
// temporary directory. So a slow reader holds no transaction open, and the backup has
// no free pages, in which erased data would still lie. If neither place has room, the
// file is sent as it is: a disk that is filling up is no time to go without a backup.
func (s *Store) Backup(to io.Writer) error {
	send := func(tx *bbolt.Tx) error {
		var place Place
		if err := readPlace(tx, &place); err != nil || place.Partial() {
			return cmp.Or(err, ErrPartial)
		}
		_, err := tx.WriteTo(to)
		return err
	}
	spool := s.newSpool()
	if spool == nil {
		return s.view(send)
	}
	defer discard(spool)
	if err := s.view(func(from *bbolt.Tx) error { return s.copyAll(spool, from) }); err != nil {
		return fmt.Errorf("copying the data file: %w", err)
	}
	return spool.View(send)
}

// newSpool returns an empty database where there is room for a copy, or nil.
func (s *Store) newSpool() *bbolt.DB {
	info, err := os.Stat(s.db.Path())
	if err != nil {
		return nil
	}
	for _, dir := range []string{filepath.Dir(s.db.Path()), os.TempDir()} {
		if freeBytes(dir) < uint64(info.Size())+spareBytes {
			continue
		}
		file, err := os.CreateTemp(dir, fileName+spoolInfix)
		if err != nil {
			continue
		}
		_ = file.Close() // nothing has been written
		if spool, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{NoSync: true, NoGrowSync: true}); err == nil {
			return spool
		}
		_ = os.Remove(file.Name())
	}
	return nil
}

// copyAll makes all its commits while the source's transaction is open. Until its
// commit, a value that has been put still lies in the source's pages, which a save may
// then use again. bbolt.Compact makes its last commit too late for a file that is in use.
func (s *Store) copyAll(to *bbolt.DB, from *bbolt.Tx) error {
	return from.ForEach(func(name []byte, source *bbolt.Bucket) error {
		rows := source.Cursor()
		key, value := rows.First()
		for first := true; first || key != nil; first = false {
			err := to.Update(func(tx *bbolt.Tx) error {
				bucket, err := tx.CreateBucketIfNotExists(name)
				if err != nil {
					return err
				}
				bucket.FillPercent = 1
				for size := 0; key != nil && size < bytesPerCopy && err == nil; key, value = rows.Next() {
					size, err = size+len(key)+len(value), bucket.Put(key, value)
				}
				return errors.Join(err, bucket.SetSequence(source.Sequence()), s.writer.closed())
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
}

func discard(spool *bbolt.DB) {
	path := spool.Path()
	_ = spool.Close()
	_ = os.Remove(path) // or else the next start does
}

// removeSpools deletes the copies that a crash has left beside the data file.
func removeSpools(path string) {
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), fileName+spoolInfix) {
			_ = os.Remove(filepath.Join(filepath.Dir(path), entry.Name()))
		}
	}
}
