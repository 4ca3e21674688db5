package storage

import (
	"cmp"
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
	bytesPerCopy = 1 << 20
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
	defer discard(spool, spool.Path())
	if err := s.view(func(from *bbolt.Tx) error { return copyAll(spool, from, s.writer.closed) }); err != nil {
		return fmt.Errorf("copying the data file: %w", err)
	}
	return spool.View(send)
}

// newSpool returns an empty database where there is room for a copy, or nil.
func (s *Store) newSpool() *bbolt.DB {
	for _, dir := range []string{filepath.Dir(s.db.Path()), os.TempDir()} {
		if freeBytes(dir) < uint64(sizeOf(s.db.Path()))+spareBytes {
			continue
		}
		if spool, err := createSpool(dir); err == nil {
			return spool
		}
	}
	return nil
}

func createSpool(dir string) (*bbolt.DB, error) {
	file, err := os.CreateTemp(dir, fileName+spoolInfix)
	if err != nil {
		return nil, err
	}
	_ = file.Close() // nothing has been written
	spool, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return spool, err
}

// copyAll makes all its commits while the source's transaction is open. Until its
// commit, a value that has been put still lies in the source's pages, which a save may
// then use again. bbolt.Compact makes its last commit too late for a file that is in use.
// It calls between after each, and gives up if that fails.
func copyAll(to *bbolt.DB, from *bbolt.Tx, between func() error) error {
	return from.ForEach(func(name []byte, source *bbolt.Bucket) error {
		return copyBucket(name, source, func(apply func(*bbolt.Tx) error) error { return cmp.Or(to.Update(apply), between()) })
	})
}

// copyBucket fills every page, in as many commits as it takes.
func copyBucket(name []byte, source *bbolt.Bucket, commit func(func(*bbolt.Tx) error) error) error {
	for from, more := []byte(nil), true; more; {
		var rows [][2][]byte
		size := 0
		for key, value := range underFrom(source, nil, from) {
			if more = size > bytesPerCopy; more {
				from = key
				break
			}
			rows, size = append(rows, [2][]byte{key, value}), size+len(key)+len(value)
		}
		more = more && len(rows) > 0
		err := commit(func(tx *bbolt.Tx) error {
			bucket, err := tx.CreateBucketIfNotExists(name)
			if err != nil {
				return err
			}
			bucket.FillPercent = 1
			for _, row := range rows {
				if err := bucket.Put(row[0], row[1]); err != nil {
					return err
				}
			}
			return bucket.SetSequence(source.Sequence())
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func discard(spool *bbolt.DB, path string) {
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
