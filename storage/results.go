package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Save stores a result with its move logs, and counts it for each of its racers,
// all in one commit. It returns once that is on disk. Saving the same id again
// changes nothing. The id should be a version 7 UUID, so that ids sort by time.
func (s *Store) Save(ctx context.Context, result *protocol.Result) error {
	return s.write(ctx, change{Kind: kindSave, Result: result})
}

// saving packs a result now, outside any transaction.
func (s *Store) saving(result *protocol.Result) edit {
	packed, err := pack(result)
	if err != nil {
		err = fmt.Errorf("result %.40q: %w", result.Result, err)
		return func(*bbolt.Tx) error { return err }
	}
	if most := int64(s.hooks.Load().MaxReplayBytes); most > 0 && packed.logBytes() > most {
		packed.logs = nil
	}
	if s.addFigures(packed.result, result) {
		return packed.insert
	}
	return func(tx *bbolt.Tx) error {
		return errors.Join(packed.insert(tx), tx.Bucket(metaBucket).Delete(measuredKey))
	}
}

// A packedResult is one that is ready to be stored.
type packedResult struct {
	id     uuid.UUID
	result *record.Result
	logs   [][]byte
}

// pack also checks the ids of the result and of those who have runs in it.
func pack(result *protocol.Result) (packedResult, error) {
	id, idErr := uuid.Parse(result.Result)
	stored, logs, err := record.From(result)
	if err = errors.Join(idErr, err); err != nil {
		return packedResult{}, err
	}
	for _, r := range runsOf(id, stored) {
		if _, err := uuid.Parse(string(r.racer().Player)); err != nil {
			return packedResult{}, fmt.Errorf("a racer's id: %w", err)
		}
	}
	return packedResult{id, stored, logs}, nil
}

func (p packedResult) logBytes() (sum int64) {
	for _, log := range p.logs {
		sum += int64(len(log))
	}
	return sum
}

// insert stores a new result. It works on a copy, as an edit may run again.
func (p packedResult) insert(tx *bbolt.Tx) error {
	result := *p.result
	result.Racers = slices.Clone(result.Racers)
	erased := slices.ContainsFunc(result.Racers, func(r record.Racer) bool { return r.Erased })
	if tx.Bucket(resultsBucket).Get(p.id[:]) != nil || erased && !slices.ContainsFunc(result.Racers, record.Racer.Earns) {
		return nil
	}
	for _, r := range runsOf(p.id, &result) {
		if err := errors.Join(markPractice(tx, r), fillInTry(tx, r), tellJobs(tx, r)); err != nil {
			return err
		}
	}
	if err := admitGhost(tx, p.id, &result); err != nil {
		return err
	}
	return packedResult{p.id, &result, p.logs}.put(tx)
}

// put writes a result, its logs and all that is derived from it.
func (p packedResult) put(tx *bbolt.Tx) error {
	logs := tx.Bucket(logsBucket)
	logs.FillPercent = 1
	for number, log := range p.logs {
		if log == nil {
			continue
		}
		if err := logs.Put(binary.AppendUvarint(p.id[:], uint64(number)), log); err != nil {
			return err
		}
	}
	return errors.Join(putResult(tx, p.id, p.result), indexGhost(tx, p.id, p.result), listIfHeld(tx, p.id, p.result), project(tx, runsOf(p.id, p.result), adding))
}

func putResult(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	results := tx.Bucket(resultsBucket)
	results.FillPercent = 0.95 // ids come in order, and bbolt would leave every page half empty
	if slices.ContainsFunc(result.Racers, lacksFigures) && !result.Expired {
		results.FillPercent = 0.8 // or adding the figures would split every page in two
	}
	return disk.PutRecord(results, id[:], result)
}

// deleteResult leaves the result's projections to its caller.
func deleteResult(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	return errors.Join(tx.Bucket(resultsBucket).Delete(id[:]), disk.DeleteUnder(tx.Bucket(logsBucket), id[:]), unindexGhost(tx, id, result), tx.Bucket(heldBucket).Delete(id[:]))
}

// readResult also returns a result that has expired.
func readResult(tx *bbolt.Tx, id uuid.UUID) (*record.Result, error) {
	result, err := disk.GetRecord[record.Result](tx.Bucket(resultsBucket), id[:])
	if result == nil && err == nil {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, disk.Damage{Cause: fmt.Errorf("result %s: %w", id, disk.CauseOf(err))}
	}
	return result, nil
}

// isClosed reports whether all that would give a result's puzzle away must stay hidden.
func (s *Store) isClosed(tx *bbolt.Tx, result *record.Result) bool {
	return result.Daily != nil && s.Now().UnixMilli() < result.Daily.OpensAt || result.Seal != "" && tx.Bucket(sealsBucket).Get([]byte(result.Seal)) != nil
}

// Result returns a result with its move logs, or [ErrNotFound]. Whatever would
// give away a daily puzzle is left out until its day is over, and likewise while it is sealed.
func (s *Store) Result(id uuid.UUID) (*protocol.Result, error) {
	return withMoves(s.ResultWithLogs(id))
}

func withMoves(result *protocol.Result, logs map[string]MoveLog, err error) (*protocol.Result, error) {
	if len(logs) > 0 {
		result.Moves = map[string][]protocol.TimedMove{}
	}
	for player, read := range logs {
		moves, err := read()
		if err != nil {
			return nil, err
		}
		result.Moves[player] = slices.AppendSeq([]protocol.TimedMove{}, moves)
	}
	return result, err
}

// A MoveLog reads one racer's moves from the file. Their sequence holds a few bytes a move, and no transaction.
type MoveLog = func() (iter.Seq[protocol.TimedMove], error)

// ResultWithLogs is [Store.Result] in little memory. The result has no Moves: beside it are
// its logs by player, of which only those that are called are read.
func (s *Store) ResultWithLogs(id uuid.UUID) (*protocol.Result, map[string]MoveLog, error) {
	return s.resultWithLogs(id, s.isClosed)
}

func (s *Store) resultWithLogs(id uuid.UUID, isClosed func(*bbolt.Tx, *record.Result) bool) (result *protocol.Result, logs map[string]MoveLog, err error) {
	logs, closed := map[string]MoveLog{}, false
	err = s.view(func(tx *bbolt.Tx) error {
		stored, err := readResult(tx, id)
		if err != nil {
			return err
		} else if stored.Expired {
			return ErrNotFound
		}
		for key := range disk.Under(tx.Bucket(logsBucket), id[:]) {
			number, _ := binary.Uvarint(key[len(id):])
			logs[stored.PlayerOfLog(int(number))] = s.moveLog(bytes.Clone(key))
		}
		closed = isClosed(tx, stored)
		result, err = stored.Wire(id.String())
		return disk.AsDamage(err)
	})
	if err != nil {
		return nil, nil, fmt.Errorf("result %s: %w", id, err)
	}
	putRemovedLast(result.Standings)
	if closed {
		result.Seed, result.Challenge, result.Solution, result.Start = "", "", nil, nil
		clear(logs)
	}
	return result, logs, nil
}

func (s *Store) moveLog(key []byte) MoveLog {
	return func() (moves iter.Seq[protocol.TimedMove], err error) {
		err = s.view(func(tx *bbolt.Tx) error {
			packed := tx.Bucket(logsBucket).Get(key)
			if packed == nil { // it has gone since its result was read
				return ErrNotFound
			}
			moves, err = record.ReadLog(packed)
			return disk.AsDamage(err)
		})
		return moves, err
	}
}
