package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/migrate"
)

// Load replaces the records, the key and the place with those of a [Store.Backup] from another
// file of a cluster, which may be of an earlier format. The key must not be in use unless it stays the same.
func (s *Store) Load(ctx context.Context, backup io.Reader) error {
	path := s.db.Path() + disk.SpoolInfix + "incoming"
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer func() {
		_, _, _ = os.Remove(path), os.Remove(path+migrate.NewSuffix), os.Remove(path+migrate.DamagedSuffix)
	}()
	_, err = io.Copy(file, backup)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("fetching the cluster's records: %w", err)
	}
	version, err := inspect(path)
	if err != nil {
		return explain("the cluster's snapshot", err)
	}
	if version < Format {
		if err := s.upgrade(path); err != nil {
			return err
		}
	}
	defer s.wake()
	defer s.hooks.Load().Rewritten(nil)
	return disk.View(path, func(from *bbolt.Tx) error { return s.copyRecords(context.WithoutCancel(ctx), from) })
}

func (s *Store) copyRecords(ctx context.Context, from *bbolt.Tx) error {
	position, err := readPosition(from)
	if err != nil {
		return err
	}
	key := bytes.Clone(from.Bucket(metaBucket).Get(signingKey))
	upgraded := upgradedOn(from.Bucket(metaBucket))
	names, lacking := slices.Clone(recordBuckets), [][]byte{}
	for _, p := range projections {
		if p.keptUp(from) {
			names = append(names, p.bucket())
		} else {
			lacking = append(lacking, p.bucket())
		}
	}
	err = s.writer.Do(ctx, func(tx *bbolt.Tx) (err error) {
		for _, name := range slices.Concat(names, lacking) {
			err = errors.Join(err, disk.EmptyBucket(tx, name))
		}
		meta := tx.Bucket(metaBucket)
		return errors.Join(err, meta.Put(signingKey, key), meta.Put(upgradedKey, upgraded), meta.Delete(expiredKey), meta.Delete(measuredKey), Position{Cluster: position.Cluster}.put(tx))
	})
	if err != nil {
		return err
	}
	if !bytes.Equal(key, s.key) {
		s.key = key
	}
	for _, name := range names {
		if source := from.Bucket(name); source != nil {
			err := disk.CopyBucket(name, source, func(apply func(*bbolt.Tx) error) error { return s.writer.Do(ctx, apply) })
			if err != nil {
				return err
			}
		}
	}
	return s.writer.Do(ctx, func(tx *bbolt.Tx) (err error) {
		for _, name := range lacking {
			err = errors.Join(err, tx.DeleteBucket(name))
		}
		return errors.Join(err, s.prepareProjections(tx), position.put(tx))
	})
}
