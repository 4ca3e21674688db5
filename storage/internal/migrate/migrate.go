// Package migrate converts the records of a bbolt file into a new file beside it, which then takes its name. So the old file
// is whole, and fit for the release that wrote it, until the last instant. Each commit to the new file notes how far it
// has come, so a migration goes on after a crash. The package does not know what the records mean.
package migrate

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

	"github.com/flagrace/flagrace/storage/internal/disk"
)

const (
	// NewSuffix is added to the name of the new file until it is whole.
	NewSuffix = ".upgrading"
	// DamagedSuffix names the old file, which is kept if a record of it has had to be left out.
	DamagedSuffix = ".damaged"
)

// progressBucket is in the new file until that has taken the old one's place. It has one key, of the same name.
var progressBucket = []byte("upgrade")

// A Plan says how to convert one format.
type Plan struct {
	// Begin makes the new file's buckets.
	Begin       func(from, to *bbolt.Tx) error
	Conversions []Conversion
	// Counted is the bucket of results, by which progress is told.
	Counted string
}

// These bound one commit, and so the memory that upgrading takes.
const (
	recordsPerUpgrade = 1000
	bytesPerUpgrade   = 4 << 20
	convertersAtMost  = 4
)

// A Conversion turns the records of one bucket of the old file into edits of the new one.
type Conversion struct {
	Bucket, Prefix string
	// Beside names a bucket that may have more under the same key.
	Beside string
	// Convert may be called from several goroutines.
	Convert func(old Record) (Edit, error)
}

// A Record is one of the old file's.
type Record struct{ Key, Value, Beside []byte }

// An Edit writes a converted record.
type Edit = func(*bbolt.Tx) error

// Progress is how far a migration has come.
type Progress struct {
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

// Run converts a file, and closes it if it has been replaced.
func (plan Plan) Run(old *bbolt.DB, log *slog.Logger) error {
	next := old.Path() + NewSuffix
	err := disk.SurvivingDamage(func() error {
		return old.View(func(from *bbolt.Tx) error { return plan.Convert(from, next, log) })
	})
	if err != nil {
		return err
	}
	return disk.Replace(old, next)
}

// Finish deletes what a migration has noted in a file, if anything.
func Finish(tx *bbolt.Tx) error {
	if tx.Bucket(progressBucket) == nil {
		return nil
	}
	return tx.DeleteBucket(progressBucket)
}

// Check reads all that a migration would, and returns the error of the first record that it would leave out.
func (plan Plan) Check(tx *bbolt.Tx) error {
	for progress := new(Progress); progress.Conversion < len(plan.Conversions); {
		if _, unreadable := plan.convertSome(tx, progress); len(unreadable) > 0 {
			return unreadable[0]
		}
	}
	return nil
}

// Convert makes the new file at a path, or goes on with the one that is there.
func (plan Plan) Convert(from *bbolt.Tx, path string, log *slog.Logger) error {
	to, progress, err := plan.open(from, path)
	if err != nil {
		return err
	}
	defer func() { _ = to.Close() }() // each commit is on disk already
	var saidAt time.Time
	for progress.Conversion < len(plan.Conversions) {
		if time.Since(saidAt) > 2*time.Second {
			saidAt = time.Now()
			log.Info("the data file is being upgraded", "results", progress.Done, "of", progress.Total)
		}
		edits, unreadable := plan.convertSome(from, progress)
		for _, err := range unreadable {
			progress.LeftOut++
			log.Error("a record cannot be read, and is left out", "error", disk.CauseOf(err))
		}
		err = to.Update(func(tx *bbolt.Tx) error {
			for _, apply := range edits {
				if err := apply(tx); err != nil {
					return err
				}
			}
			return disk.PutRecord(tx.Bucket(progressBucket), progressBucket, progress)
		})
		if err != nil {
			return err
		}
	}
	if progress.LeftOut > 0 {
		kept := from.DB().Path() + DamagedSuffix
		if err := os.Link(from.DB().Path(), kept); err != nil && !errors.Is(err, os.ErrExist) {
			return err
		}
		log.Error("the old data file is kept for the records that were left out: delete it once you do not need them", "records", progress.LeftOut, "file", kept)
	}
	return nil
}

// open takes up the new file that an earlier try has left, or else begins one.
func (plan Plan) open(from *bbolt.Tx, path string) (*bbolt.DB, *Progress, error) {
	info, err := os.Stat(from.DB().Path())
	if err != nil {
		return nil, nil, err
	}
	source := fmt.Sprint(from.ID(), info.Size(), info.ModTime().UnixNano())
	progress := ProgressIn(path)
	resuming := progress != nil && progress.Source == source
	if !resuming {
		progress = &Progress{Source: source}
		if results := from.Bucket([]byte(plan.Counted)); results != nil {
			progress.Total = results.Stats().KeyN
		}
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return nil, nil, err
		}
	}
	to, err := disk.OpenMapped(path)
	if err != nil || resuming {
		return to, progress, err
	}
	if err = to.Update(func(tx *bbolt.Tx) error {
		return errors.Join(disk.EmptyBucket(tx, progressBucket), plan.Begin(from, tx))
	}); err != nil {
		return nil, nil, errors.Join(err, to.Close())
	}
	return to, progress, nil
}

// ProgressIn returns nil unless there is a file that says how far it has come.
func ProgressIn(path string) (progress *Progress) {
	_ = disk.View(path, func(tx *bbolt.Tx) error {
		if bucket := tx.Bucket(progressBucket); bucket != nil {
			progress, _ = disk.GetRecord[Progress](bucket, progressBucket)
		}
		return nil
	})
	return progress
}

// convertSome returns the Edits of the next commit, and why any record has none. It moves on past them all.
func (plan Plan) convertSome(from *bbolt.Tx, p *Progress) ([]Edit, []error) {
	c := plan.Conversions[p.Conversion]
	batch := c.read(from, p.From)
	if len(batch) == 0 {
		p.Conversion, p.From = p.Conversion+1, nil
		return nil, nil
	}
	if p.From = disk.Successor(batch[len(batch)-1].Key[len(c.Prefix):]); c.Bucket == plan.Counted {
		p.Done += len(batch)
	}
	edits, errs := make([]Edit, len(batch)), make([]error, len(batch))
	var converting errgroup.Group
	converting.SetLimit(min(runtime.GOMAXPROCS(0), convertersAtMost))
	for i, old := range batch {
		converting.Go(func() error {
			errs[i] = disk.SurvivingDamage(func() error {
				converted, err := c.Convert(old)
				if err != nil {
					return disk.Damage{Cause: fmt.Errorf("%s %.16x: %w", c.Bucket, old.Key, err)}
				}
				edits[i] = converted
				return nil
			})
			return nil
		})
	}
	_ = converting.Wait() // the errors are in errs
	return slices.DeleteFunc(edits, func(e Edit) bool { return e == nil }), slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

func (c Conversion) read(from *bbolt.Tx, start []byte) (batch []Record) {
	bucket, beside, size := from.Bucket([]byte(c.Bucket)), from.Bucket([]byte(c.Beside)), 0
	if bucket == nil { // an earlier format had fewer
		return nil
	}
	for key, value := range disk.UnderFrom(bucket, []byte(c.Prefix), start) {
		old := Record{Key: key, Value: value}
		if beside != nil {
			old.Beside = beside.Get(key)
		}
		batch, size = append(batch, old), size+len(old.Value)+len(old.Beside)
		if len(batch) == recordsPerUpgrade || size > bytesPerUpgrade {
			break
		}
	}
	return batch
}
