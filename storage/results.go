package storage

import (
	"bytes"
	"compress/flate"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// Save stores a result with its move logs, and counts it for each of its racers,
// all in one commit. It returns once that is on disk. Saving the same id again
// changes nothing. The id should be a version 7 UUID, so that ids sort by time.
func (s *Store) Save(ctx context.Context, result *protocol.Result) error {
	return s.write(ctx, change{Kind: kindSave, Result: result})
}

// saving packs a result now, outside any transaction.
func (s *Store) saving(result *protocol.Result) edit {
	result = withAssistedMarked(result)
	id, idErr := uuid.Parse(result.Result)
	packed, err := pack(result)
	if err = errors.Join(idErr, err); err != nil {
		return func(*bbolt.Tx) error { return fmt.Errorf("result %.40q: %w", result.Result, err) }
	}
	if most := s.maxReplayBytes.Load(); most > 0 && int64(len(packed.moves)) > most {
		packed.moves = nil
	}
	return func(tx *bbolt.Tx) error { return insert(tx, id, result, packed) }
}

// LimitReplays has results be saved without their move logs where those would take more bytes than that.
func (s *Store) LimitReplays(bytes int) { s.maxReplayBytes.Store(int64(bytes)) }

func insert(tx *bbolt.Tx, id uuid.UUID, result *protocol.Result, packed packedResult) error {
	erased := slices.ContainsFunc(result.Standings, func(s protocol.Standing) bool { return s.Erased })
	if tx.Bucket(resultsBucket).Get(id[:]) != nil || erased && !slices.ContainsFunc(result.Standings, earns) {
		return nil
	}
	for _, standing := range result.Standings {
		if err := credit(tx, id, result, standing); err != nil {
			return err
		}
	}
	if err := errors.Join(packed.put(tx, id), noteNewest(tx, id[:])); err != nil || result.Ghost == nil {
		return err
	}
	return noteGhost(tx, id, *result.Ghost)
}

// A packedResult keeps the moves apart, since they are most of the bytes.
type packedResult struct{ record, moves []byte }

func pack(result *protocol.Result) (packedResult, error) {
	head := *result
	head.Moves = nil
	record, err := json.Marshal(head)
	if err != nil || result.Moves == nil {
		return packedResult{record: record}, err
	}
	moves, err := deflate(result.Moves)
	return packedResult{record, moves}, err
}

func (p packedResult) put(tx *bbolt.Tx, id uuid.UUID) error {
	results, moves := tx.Bucket(resultsBucket), tx.Bucket(movesBucket)
	// Ids come in order, and bbolt would leave every page half empty.
	results.FillPercent, moves.FillPercent = 0.95, 0.95
	if p.moves == nil {
		return results.Put(id[:], p.record)
	}
	return errors.Join(results.Put(id[:], p.record), moves.Put(id[:], p.moves))
}

// Result returns a result with its move logs, or [ErrNotFound]. Whatever would
// give away a daily puzzle is left out until its day is over.
func (s *Store) Result(id uuid.UUID) (result *protocol.Result, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		result, err = readResult(tx, id)
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("result %s: %w", id, err)
	}
	if result.Daily.Closed(time.Now().UnixMilli()) {
		result.Seed, result.Challenge, result.Solution, result.Start, result.Moves = "", "", nil, nil, nil
	}
	return result, nil
}

func readResult(tx *bbolt.Tx, id uuid.UUID) (*protocol.Result, error) {
	record := tx.Bucket(resultsBucket).Get(id[:])
	if record == nil {
		return nil, ErrNotFound
	}
	var result protocol.Result
	err := json.Unmarshal(record, &result)
	if moves := tx.Bucket(movesBucket).Get(id[:]); moves != nil { // they may have expired
		err = errors.Join(err, inflate(moves, &result.Moves))
	}
	return &result, err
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

func inflate(packed []byte, value any) error {
	return json.NewDecoder(flate.NewReader(bytes.NewReader(packed))).Decode(value)
}
