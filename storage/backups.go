package storage

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// Backups says where a data file's automatic backups are kept. Each is a whole data file.
type Backups struct {
	Dir string
	// Every is how often one is made, or 0 for never.
	Every time.Duration
	Keep  int
}

// BackupsIn returns the usual ones of a data directory.
func BackupsIn(dir string) Backups { return Backups{filepath.Join(dir, "backups"), 24 * time.Hour, 7} }

// Backups are those that the store was opened with.
func (s *Store) Backups() Backups { return s.backups }

// A KeptBackup is a file among [Backups].
type KeptBackup struct {
	Path  string
	At    time.Time
	Bytes int64
}

// backupName sorts by time, and has no colon, which Windows refuses.
const backupName = "flagrace-2006-01-02-150405.000Z.db"

// list has the newest first.
func (b Backups) list() (kept []KeptBackup) {
	entries, _ := os.ReadDir(b.Dir) // there may be no such directory yet
	for _, entry := range slices.Backward(entries) {
		if at, err := time.Parse(backupName, entry.Name()); err == nil {
			path := filepath.Join(b.Dir, entry.Name())
			kept = append(kept, KeptBackup{path, at, disk.SizeOf(path)})
		}
	}
	return kept
}

func keyOf(tx *bbolt.Tx) []byte {
	if meta := tx.Bucket(metaBucket); meta != nil {
		return bytes.Clone(meta.Get(signingKey))
	}
	return nil
}

// keyIn is nil for a file that cannot be read.
func keyIn(path string) (key []byte) {
	_ = disk.View(path, func(tx *bbolt.Tx) error { key = keyOf(tx); return nil })
	return key
}

// withKey leaves out the backups of another server, or of a file that has been moved away. Those are never deleted.
func (b Backups) withKey(key []byte) []KeptBackup {
	return slices.DeleteFunc(b.list(), func(kept KeptBackup) bool { return !bytes.Equal(keyIn(kept.Path), key) })
}

// KeptBackups returns this file's, newest first.
func (s *Store) KeptBackups() []KeptBackup { return s.backups.withKey(s.key) }

// BackUp adds a backup, unless the latest has the same records. The new one has been read through, and is sound.
func (s *Store) BackUp(ctx context.Context) (made bool, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		if position, err := readPosition(tx); err != nil || position.Partial() {
			return cmp.Or(err, ErrPartial)
		}
		made, err = s.backups.add(tx, s.Now(), func() error { return cmp.Or(ctx.Err(), s.writer.Closed()) }, true)
		return err
	})
	return made, err
}

// add gives up once stopping fails. A routine one is checked, and leaves out open rooms: by the time of a restore
// they are long over, and their names and chat would stay in it although nothing tells that they have been erased.
func (b Backups) add(from *bbolt.Tx, now time.Time, stopping func() error, routine bool) (made bool, err error) {
	if kept := b.withKey(keyOf(from)); len(kept) > 0 {
		if disk.View(kept[0].Path, func(latest *bbolt.Tx) error { return compareRecords(from, latest, stopping) }) == nil {
			return false, nil
		}
		if !now.After(kept[0].At.Add(time.Millisecond)) { // the clock has been set back
			now = kept[0].At.Add(time.Millisecond)
		}
	}
	if err := disk.MakeDirectory(b.Dir); err != nil {
		return false, err
	}
	stem := filepath.Join(b.Dir, fileName)
	disk.RemoveSpools(stem)
	if err := disk.NeedRoom(b.Dir, from.Size()); err != nil {
		return false, err
	}
	spool, err := disk.CreateSpool(stem)
	if err != nil {
		return false, err
	}
	path := spool.Path()
	defer disk.Discard(spool, path)
	var without [][]byte
	if routine {
		without = [][]byte{roomsBucket, journalBucket}
	}
	if err := cmp.Or(disk.CopyAll(spool, from, stopping, without...), disk.Trim(spool)); err != nil {
		return false, err
	}
	if routine {
		if err := checkFile(path, stopping); err != nil {
			return false, fmt.Errorf("the copy is not sound (%w): run flagrace check", disk.CauseOf(err))
		}
	}
	return true, disk.Publish(path, filepath.Join(b.Dir, now.UTC().Format(backupName)))
}

var errDiffers = errors.New("the records differ")

// compareRecords leaves out what changes with nothing new to keep: open rooms, and what follows from the results.
func compareRecords(ours, theirs *bbolt.Tx, stopping func() error) error {
	if !bytes.Equal(ours.Bucket(metaBucket).Get(formatKey), theirs.Bucket(metaBucket).Get(formatKey)) {
		return errDiffers
	}
	return ours.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		if !disk.IsAmong(name, recordBuckets) {
			return nil
		} else if theirs.Bucket(name) == nil {
			return errDiffers
		}
		a, b := bucket.Cursor(), theirs.Bucket(name).Cursor()
		key, value := a.First()
		for otherKey, otherValue := b.First(); key != nil || otherKey != nil; otherKey, otherValue = b.Next() {
			if !bytes.Equal(key, otherKey) || !bytes.Equal(value, otherValue) {
				return errDiffers
			} else if err := stopping(); err != nil {
				return err
			}
			key, value = a.Next()
		}
		return nil
	})
}

// backUpBeforeUpgrade keeps a file as the last release left it, sound or not.
func (s *Store) backUpBeforeUpgrade(path string) {
	if s.backups.Every == 0 {
		return
	}
	err := disk.View(path, func(tx *bbolt.Tx) error {
		_, err := s.backups.add(tx, time.Now(), never, false)
		return err
	})
	if err != nil {
		s.log.Warn("the data file is upgraded without a backup", "cause", err)
	} else {
		s.log.Info("the data file has been backed up before its upgrade", "in", s.backups.Dir)
	}
}

func never() error { return nil }

// PruneBackups deletes those beyond the number to keep, and those from before an instant. The latest always stays.
func (s *Store) PruneBackups(before time.Time) (err error) {
	kept := s.KeptBackups()
	for i := 1; i < len(kept); i++ {
		if i >= s.backups.Keep || kept[i].At.Before(before) {
			err = errors.Join(err, os.Remove(kept[i].Path))
		}
	}
	return err
}

// WriteBeside replaces a small file among the backups, in one step.
func (b Backups) WriteBeside(name string, contents []byte) error {
	if err := disk.MakeDirectory(b.Dir); err != nil {
		return err
	}
	path := filepath.Join(b.Dir, name)
	next, err := disk.WriteSpool(path, bytes.NewReader(contents))
	if err != nil {
		return err
	}
	return disk.Publish(next, path)
}
