package storage

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"time"

	"go.etcd.io/bbolt"
	"golang.org/x/sync/errgroup"
)

// A file of an earlier format is upgraded by converting its records into a new file beside
// it, which then takes its name. So the old file is whole, and fit for the release that
// wrote it, until the last instant. Each commit to the new file notes how far it has come.

const (
	upgradeSuffix = ".upgrading"
	// damagedSuffix names the old file, which is kept if a record of it has had to be left out.
	damagedSuffix = ".damaged"
)

// These bound one commit, and so the memory that upgrading takes.
const (
	recordsPerUpgrade = 1000
	bytesPerUpgrade   = 4 << 20
	convertersAtMost  = 4
)

// A conversion turns the records of one bucket of the old file into edits of the new one.
type conversion struct {
	bucket, prefix string
	// beside names a bucket that may have more under the same key.
	beside string
	// convert may be called from several goroutines.
	convert func(old oldRecord) (edit, error)
}

type oldRecord struct{ key, value, beside []byte }

// upgradeProgress is kept in the new file, under upgradeKey.
type upgradeProgress struct {
	// Source tells whether the old file has been changed or replaced since.
	Source string
	// Conversion and From are the next record's.
	Conversion int
	From       []byte
	// Done and Total count results.
	Done, Total int
	// LeftOut counts the records that could not be read.
	LeftOut int
}

// upgrade leaves a file of the current format as it is. Its errors are sentences for the operator.
func upgrade(path string) error {
	old, err := openLocked(path)
	if err != nil {
		return explain(path, err)
	}
	defer func() { _ = old.Close() }()
	next, converted := old.Path()+upgradeSuffix, false
	err = survivingDamage(func() error {
		return old.View(func(from *bbolt.Tx) error {
			version, err := formatOf(from)
			if converted = err == nil && version < format; !converted {
				return err
			}
			return convertAll(from, next)
		})
	})
	if err == nil && converted {
		err = replaceFile(old, next)
	}
	switch {
	case isDamage(err):
		return explain(path, err)
	case err != nil:
		return fmt.Errorf("%s could not be upgraded (%w), and is unchanged: its directory must be writable, with room for half of its size", path, err)
	}
	return nil
}

func convertAll(from *bbolt.Tx, path string) error {
	to, progress, err := openUpgrade(from, path)
	if err != nil {
		return err
	}
	defer func() { _ = to.Close() }() // each commit is on disk already
	var saidAt time.Time
	for progress.Conversion < len(conversions) {
		if time.Since(saidAt) > 2*time.Second {
			saidAt = time.Now()
			slog.Info("the data file is being upgraded", "results", progress.Done, "of", progress.Total)
		}
		edits, unreadable := progress.convertSome(from)
		for _, err := range unreadable {
			progress.LeftOut++
			slog.Error("a record cannot be read, and is left out", "error", causeOf(err))
		}
		err = to.Update(func(tx *bbolt.Tx) error {
			for _, apply := range edits {
				if err := apply(tx); err != nil {
					return err
				}
			}
			return putRecord(tx.Bucket(metaBucket), upgradeKey, progress)
		})
		if err != nil {
			return err
		}
	}
	if progress.LeftOut > 0 {
		kept := from.DB().Path() + damagedSuffix
		if err := os.Link(from.DB().Path(), kept); err != nil && !errors.Is(err, os.ErrExist) {
			return err
		}
		slog.Error("the old data file is kept for the records that were left out: delete it once you do not need them", "records", progress.LeftOut, "file", kept)
	}
	slog.Info("the data file has been upgraded", "results", progress.Done, "format", format)
	return nil
}

// openUpgrade takes up the new file that an earlier try has left, or else begins one.
func openUpgrade(from *bbolt.Tx, path string) (*bbolt.DB, *upgradeProgress, error) {
	info, err := os.Stat(from.DB().Path())
	if err != nil {
		return nil, nil, err
	}
	source := fmt.Sprint(from.ID(), info.Size(), info.ModTime().UnixNano())
	progress := progressIn(path)
	resuming := progress != nil && progress.Source == source
	if !resuming {
		progress = &upgradeProgress{Source: source, Total: countResults(from)}
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, nil, err
		}
	}
	to, err := openMapped(path)
	if err != nil || resuming {
		return to, progress, err
	}
	if err = to.Update(func(tx *bbolt.Tx) error { return errors.Join(prepareBuckets(tx), carryMeta(from, tx)) }); err != nil {
		return nil, nil, errors.Join(err, to.Close())
	}
	return to, progress, nil
}

// progressIn returns nil unless there is a file that says how far it has come.
func progressIn(path string) (progress *upgradeProgress) {
	_ = viewFile(path, func(tx *bbolt.Tx) error {
		if meta := tx.Bucket(metaBucket); meta != nil {
			progress, _ = getRecord[upgradeProgress](meta, upgradeKey)
		}
		return nil
	})
	return progress
}

// convertSome returns the edits of the next commit, and why any record has none. It moves on past them all.
func (p *upgradeProgress) convertSome(from *bbolt.Tx) ([]edit, []error) {
	c := conversions[p.Conversion]
	batch := c.read(from, p.From)
	if len(batch) == 0 {
		p.Conversion, p.From = p.Conversion+1, nil
		return nil, nil
	}
	if p.From = successor(batch[len(batch)-1].key[len(c.prefix):]); c.bucket == oldResults {
		p.Done += len(batch)
	}
	edits, errs := make([]edit, len(batch)), make([]error, len(batch))
	var converting errgroup.Group
	converting.SetLimit(min(runtime.GOMAXPROCS(0), convertersAtMost))
	for i, old := range batch {
		converting.Go(func() error {
			errs[i] = survivingDamage(func() error {
				converted, err := c.convert(old)
				if err != nil {
					return damage{fmt.Errorf("%s %.16x: %w", c.bucket, old.key, err)}
				}
				edits[i] = converted
				return nil
			})
			return nil
		})
	}
	_ = converting.Wait() // the errors are in errs
	return slices.DeleteFunc(edits, func(e edit) bool { return e == nil }), slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (c conversion) read(from *bbolt.Tx, start []byte) (batch []oldRecord) {
	bucket, beside, size := from.Bucket([]byte(c.bucket)), from.Bucket([]byte(c.beside)), 0
	if bucket == nil { // an earlier format had fewer
		return nil
	}
	for key, value := range underFrom(bucket, []byte(c.prefix), start) {
		old := oldRecord{key: key, value: value}
		if beside != nil {
			old.beside = beside.Get(key)
		}
		batch, size = append(batch, old), size+len(old.value)+len(old.beside)
		if len(batch) == recordsPerUpgrade || size > bytesPerUpgrade {
			break
		}
	}
	return batch
}
