package storage

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// Save stores a result with its move logs, and counts it for each of its racers,
// all in one commit. It returns once that is on disk. Saving the same id again
// changes nothing. The id should be a version 7 UUID, so that ids sort by time.
func (s *Store) Save(ctx context.Context, result *protocol.Result) error {
	id, err := uuid.Parse(result.Result)
	if err != nil {
		return fmt.Errorf("the result's id: %w", err)
	}
	head := *result
	head.Moves = nil
	record, err := json.Marshal(head)
	if err != nil {
		return err
	}
	moves, err := deflate(result.Moves)
	if err != nil {
		return err
	}
	return s.writer.do(ctx, func(tx *bbolt.Tx) error {
		if tx.Bucket(resultsBucket).Get(id[:]) != nil {
			return nil
		}
		for _, standing := range head.Standings {
			if err := credit(tx, id, &head, standing); err != nil {
				return err
			}
		}
		return errors.Join(appendTo(tx, resultsBucket, id[:], record), appendTo(tx, movesBucket, id[:], moves))
	})
}

// appendTo is for keys that come in order: bbolt would leave their pages half empty.
func appendTo(tx *bbolt.Tx, name, key, value []byte) error {
	bucket := tx.Bucket(name)
	bucket.FillPercent = 0.95
	return bucket.Put(key, value)
}

// Result returns a result with its move logs, or [ErrNotFound].
func (s *Store) Result(id uuid.UUID) (*protocol.Result, error) {
	var result protocol.Result
	err := s.db.View(func(tx *bbolt.Tx) error {
		record := tx.Bucket(resultsBucket).Get(id[:])
		if record == nil {
			return ErrNotFound
		}
		if err := json.Unmarshal(record, &result); err != nil {
			return err
		}
		return json.NewDecoder(flate.NewReader(bytes.NewReader(tx.Bucket(movesBucket).Get(id[:])))).Decode(&result.Moves)
	})
	if err != nil {
		return nil, fmt.Errorf("result %s: %w", id, err)
	}
	return &result, nil
}

// A compressor takes a megabyte to set up, so they are kept.
var compressors = sync.Pool{New: func() any {
	compressor, _ := flate.NewWriter(nil, flate.BestSpeed) // the level is valid
	return compressor
}}

func deflate(value any) ([]byte, error) {
	var packed bytes.Buffer
	compressor := compressors.Get().(*flate.Writer)
	defer compressors.Put(compressor)
	compressor.Reset(&packed)
	err := errors.Join(json.NewEncoder(compressor).Encode(value), compressor.Close())
	return packed.Bytes(), err
}
