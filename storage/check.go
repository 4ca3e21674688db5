package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"
)

// Check reads every record through, while play goes on, and says if the file is damaged.
func (s *Store) Check() error {
	err := s.view(func(tx *bbolt.Tx) error {
		return walk(tx, func(bucket, key, value []byte) error {
			if err := checkRecord(tx, bucket, key, value); err != nil {
				return fmt.Errorf("%s %.16x: %w", bucket, key, err)
			}
			return s.writer.closed() // Close waits for this transaction
		})
	})
	if err != nil && !errors.Is(err, errClosed) {
		return explain(s.db.Path(), err)
	}
	return err
}

func checkRecord(tx *bbolt.Tx, bucket, key, value []byte) (err error) {
	switch string(bucket) {
	case string(resultsBucket):
		_, err = readResult(tx, uuid.UUID(key))
	case string(historyBucket), string(statsBucket), string(tablesBucket):
		err = json.Unmarshal(value, new(struct{}))
	case string(placesBucket):
		if tx.Bucket(tablesBucket).Get(slices.Concat(key[len(uuid.Nil):], value)) == nil {
			err = errors.New("its row is missing")
		}
	}
	return err
}

// walk visits every record, and checks that the keys come in order.
func walk(tx *bbolt.Tx, visit func(bucket, key, value []byte) error) error {
	return tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
		var last []byte
		return bucket.ForEach(func(key, value []byte) error {
			if last != nil && bytes.Compare(last, key) >= 0 {
				return fmt.Errorf("the keys of %q are out of order", name)
			}
			last = key
			return visit(name, key, value)
		})
	})
}
