package storage

import (
	"bytes"
	"errors"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Only a game can work a run's figures out, and the store knows no game. So it is given a function, and keeps what
// that returns in the result. Tables then follow from results alone, also for a command that has no such function.

// A measure is told of a result, and returns what measures each of its runs, or nil if they cannot be.
type measure = func(*protocol.Result) func([]protocol.TimedMove) (figures *engine.Figures, answers string)

// allMeasured stands under measuredKey once no stored result lacks its figures.
var allMeasured = []byte("all")

// lacksFigures leaves out a shared board, whose figures are nobody's own.
func lacksFigures(racer record.Racer) bool {
	return racer.Earns() && racer.Team == 0 && racer.Figures == nil && racer.Answers == ""
}

// addFigures measures a result that is about to be saved, and reports whether the store can.
func (s *Store) addFigures(to *record.Result, result *protocol.Result) bool {
	m := s.hooks.Load().Measure
	if m == nil {
		return false
	}
	figuresOf := m(result)
	for number, racer := range to.Racers {
		if moves, logged := result.Moves[string(racer.Player)]; logged && figuresOf != nil && lacksFigures(racer) {
			to.Racers[number].Measured(figuresOf(moves))
		}
	}
	return true
}

// measureStep gives one stored result its figures, and its runs their rows in the tables that go by them.
func (s *Store) measureStep(tx *bbolt.Tx) (bool, error) {
	meta := tx.Bucket(metaBucket)
	from := meta.Get(measuredKey)
	if s.hooks.Load().Measure == nil || bytes.Equal(from, allMeasured) {
		return false, nil
	}
	key := disk.FirstUnder(tx.Bucket(resultsBucket), nil, from)
	if key == nil {
		return true, meta.Put(measuredKey, allMeasured)
	}
	id := uuid.UUID(key)
	return true, errors.Join(s.measureNow(tx, id), meta.Put(measuredKey, disk.Successor(id[:])))
}

// measureNow measures a stored result if the store can, and the result needs it.
func (s *Store) measureNow(tx *bbolt.Tx, id uuid.UUID) (err error) {
	if m := s.hooks.Load().Measure; m != nil {
		err = measureStored(tx, id, m)
	}
	if disk.IsDamage(err) {
		s.log.Error("a result was left without its figures", "result", id, "error", err)
		return nil
	}
	return err
}

func measureStored(tx *bbolt.Tx, id uuid.UUID, m measure) error {
	stored, err := readResult(tx, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil || stored.Expired || !slices.ContainsFunc(stored.Racers, lacksFigures) {
		return err
	}
	result, err := stored.Wire(id.String())
	if err != nil {
		return disk.AsDamage(err)
	}
	figuresOf := m(result)
	if figuresOf == nil {
		return nil
	}
	for _, r := range runsOf(id, stored) {
		packed := tx.Bucket(logsBucket).Get(r.reference())
		if packed == nil || !lacksFigures(*r.racer()) {
			continue
		}
		moves, damaged := record.ReadLog(packed)
		if damaged != nil {
			continue // "flagrace check" finds it
		}
		r.racer().Measured(figuresOf(slices.Collect(moves)))
		err = errors.Join(err, tables.add(tx.Bucket(tables.bucket()), r), answers.add(tx.Bucket(answers.bucket()), r))
	}
	return errors.Join(err, putResult(tx, id, stored))
}
