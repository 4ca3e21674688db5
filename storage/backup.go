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
	// bytesPerCopy bounds the memory that copying takes.
	bytesPerCopy = 8 << 20
)

// Backup writes a whole data file, as it stands at one instant, while play goes on.
// It copies the records into a new file first, beside the data file or else in the
// temporary directory. So a slow reader holds no transaction open, and the backup has
// no free pages, in which erased data would still lie.
func (s *Store) Backup(to io.Writer) error {
	spool, err := s.spool(filepath.Dir(s.db.Path()))
	if _, damaged := errors.AsType[damage](err); err != nil && !damaged {
		if elsewhere, failure := s.spool(os.TempDir()); failure == nil {
			spool, err = elsewhere, nil
		}
	}
	if err != nil {
		return fmt.Errorf("copying the data file, which takes as much free space again: %w", err)
	}
	defer discard(spool)
	return spool.View(func(tx *bbolt.Tx) error {
		var place Place
		if err := readPlace(tx, &place); err != nil || place.Partial() {
			return cmp.Or(err, ErrPartial)
		}
		_, err := tx.WriteTo(to)
		return err
	})
}

func (s *Store) spool(dir string) (*bbolt.DB, error) {
	file, err := os.CreateTemp(dir, fileName+spoolInfix)
	if err != nil {
		return nil, err
	}
	_ = file.Close() // nothing has been written
	spool, err := bbolt.Open(file.Name(), 0o600, &bbolt.Options{NoSync: true, NoGrowSync: true})
	if err != nil {
		return nil, errors.Join(err, os.Remove(file.Name()))
	}
	if err := survivingDamage(func() error { return bbolt.Compact(spool, s.db, bytesPerCopy) }); err != nil {
		discard(spool)
		return nil, err
	}
	return spool, nil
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
