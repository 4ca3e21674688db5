package storage

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Check reads every record through, while play goes on, and says if the file is damaged.
// A store from [OpenReadOnly] also has its list of free pages checked.
func (s *Store) Check() error {
	err := s.view(func(tx *bbolt.Tx) error { return s.check(tx, s.writer.Closed) }) // Close waits for this transaction
	if err != nil && !errors.Is(err, disk.ErrClosed) {
		return s.backups.explain(s.db.Path(), err)
	}
	return err
}

// check gives up once stopping fails.
func (s *Store) check(tx *bbolt.Tx, stopping func() error) error {
	if tx.DB().IsReadOnly() {
		if err := checkPages(tx); err != nil {
			return err
		}
	}
	if version, _ := formatOf(tx); version < 3 {
		return s.fromFormat2().Check(tx)
	}
	return walk(tx, func(bucket []byte) visit {
		check := checkerOf(bucket)
		return func(key, value []byte) error {
			if err := check(tx, key, value); disk.IsDamage(err) { // which names its result
				return err
			} else if err != nil {
				return fmt.Errorf("%s %.16x: %w", bucket, key, err)
			}
			return stopping()
		}
	})
}

func checkerOf(bucket []byte) func(tx *bbolt.Tx, key, value []byte) error {
	if p := projectionIn(bucket); p != nil {
		return p.check
	}
	return func(tx *bbolt.Tx, key, value []byte) (err error) {
		switch string(bucket) {
		case string(resultsBucket):
			var result *record.Result
			if result, err = readResult(tx, uuid.UUID(key)); err == nil && !result.Expired {
				_, err = result.Wire("")
			}
		case string(logsBucket):
			_, err = record.ReadLog(value)
		case string(dailyTriesBucket):
			_, err = record.Decode[record.Try](value)
		case string(dailyTablesBucket):
			prefix, rankKey, _ := bytes.Cut(key, []byte("\x00r"))
			_, err = dailyRow(tx, Table{prefix: string(prefix) + "\x00"}, rankKey)
		case string(ghostsBucket):
			_, err = readResult(tx, uuid.UUID(key[len(uuid.Nil):]))
		case string(documentsBucket):
			_, err = record.Decode[[]byte](value)
		case string(bansBucket):
			_, err = record.Decode[record.Ban](value)
		case string(jobsBucket):
			_, err = record.Decode[record.Job](value)
		}
		return err
	}
}

type visit func(key, value []byte) error

// walk visits every record, and checks that the keys come in order.
func walk(tx *bbolt.Tx, visitorOf func(bucket []byte) visit) error {
	return tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		var last []byte
		visit := visitorOf(name)
		return bucket.ForEach(func(key, value []byte) error {
			if last != nil && bytes.Compare(last, key) >= 0 {
				return fmt.Errorf("the keys of %q are out of order", name)
			}
			last = key
			return visit(key, value)
		})
	})
}
