package storage

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// Backup writes a whole data file, as it stands at one instant, while play goes on.
//
// It copies the records into a new file first, beside the data file or else in the
// temporary directory. So a slow reader holds no transaction open, and the backup has
// no free pages, in which erased data would still lie. If neither place has room, the
// file is sent as it is: a disk that is filling up is no time to go without a backup.
func (s *Store) Backup(to io.Writer) error {
	send := func(tx *bbolt.Tx) error {
		if position, err := readPosition(tx); err != nil || position.Partial() {
			return cmp.Or(err, ErrPartial)
		}
		_, err := tx.WriteTo(to)
		return err
	}
	spool := disk.NewSpool(s.db.Path())
	if spool == nil {
		return s.view(send)
	}
	defer disk.Discard(spool, spool.Path())
	if err := s.view(func(from *bbolt.Tx) error { return disk.CopyAll(spool, from, s.writer.Closed) }); err != nil {
		return fmt.Errorf("copying the data file: %w", err)
	}
	return spool.View(send)
}

// Compact gives the free space in a directory's data file back to the disk, and returns the
// file's size before and after. No store may have it open. It is whole at every instant.
func Compact(dir string, log *slog.Logger) (before, after int64, err error) {
	s, err := OpenExisting(dir, log)
	if err != nil {
		return 0, 0, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	path := s.db.Path()
	before = disk.SizeOf(path)
	if err := s.finishUpkeep(); err != nil { // so that nothing stays that was to be erased
		return 0, 0, err
	}
	s.writer.Stop()
	copied, err := disk.CreateSpool(path)
	if err != nil {
		return 0, 0, err
	}
	next := copied.Path()
	defer disk.Discard(copied, next)
	err = s.view(func(from *bbolt.Tx) error { return disk.CopyAll(copied, from, never) })
	if err = cmp.Or(err, disk.Trim(copied)); err == nil {
		err = disk.Replace(s.db, next)
	}
	return before, disk.SizeOf(path), err
}
