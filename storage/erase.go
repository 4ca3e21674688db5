package storage

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Erase removes all that is stored under a player's id. Results that others
// raced in are theirs too, so there the run stays, with no name and another id.
// Once it has begun, the store finishes it even if ctx ends or the process dies.
func (s *Store) Erase(ctx context.Context, player uuid.UUID) error {
	return s.remove(ctx, change{Kind: kindErase, ID: player}, player)
}

// beginErasing deletes the daily tries at once, since what the player's next daily run counts as depends on them.
func beginErasing(tx *bbolt.Tx, player uuid.UUID) (err error) {
	for _, slot := range trySlotsOf(tx, player) {
		err = errors.Join(err, slot.delete(tx))
	}
	return errors.Join(err, queueJob(tx, player, record.Job{Kind: record.Erase}))
}

// withdraw takes a player out of a result, and the result out of the store if it is nobody else's.
func withdraw(tx *bbolt.Tx, player, id uuid.UUID, result *record.Result) error {
	runs := runsBy(player, id, result)
	err := project(tx, runs, removing)
	for _, r := range runs {
		anonymise(id, result, r.number)
	}
	if owner, ok := ghostOwner(result); ok && owner == player {
		err = errors.Join(err, unindexGhost(tx, id, result))
		unnameGhost(id, result)
	}
	if !slices.ContainsFunc(result.Racers, record.Racer.Earns) {
		return errors.Join(err, deleteResult(tx, id, result))
	}
	return errors.Join(err, putResult(tx, id, result))
}

// anonymise gives a racer no name, and an id that tells only their place in the result.
func anonymise(id uuid.UUID, result *record.Result, number int) {
	racer := &result.Racers[number]
	alias := uuid.NewSHA1(uuid.Nil, fmt.Append(nil, id.String(), " ", number))
	racer.Player, racer.Name, racer.Erased = record.ID(alias.String()), "", true
	racer.Figures, racer.Answers = nil, "" // files that measure at different times must end alike
}

// recountSpared mends the rows that runs saved during an erasure have shared with erased ones.
func recountSpared(tx *bbolt.Tx, player uuid.UUID, spared []uuid.UUID) error {
	for _, id := range spared {
		result, err := readResult(tx, id)
		if err == nil {
			err = queueRecount(tx, player, result)
		}
		if err != nil && !errors.Is(err, ErrNotFound) {
			return err
		}
	}
	return nil
}

// Players returns all who have a result, a ghost or a daily try.
func (s *Store) Players() (players []uuid.UUID, err error) {
	if err := s.finishUpkeep(); err != nil && !disk.IsDamage(err) { // histories may not be built yet
		return nil, err
	}
	seen := map[uuid.UUID]bool{}
	err = s.view(func(tx *bbolt.Tx) error {
		for _, name := range [][]byte{history.bucket(), ghostsBucket, dailyTriesBucket} {
			bucket := tx.Bucket(name)
			for key := disk.FirstUnder(bucket, nil, nil); key != nil; key = disk.FirstUnder(bucket, nil, slices.Concat(key[:len(uuid.Nil)], uuid.Max[:], uuid.Max[:])) {
				seen[uuid.UUID(key)] = true
			}
		}
		return nil
	})
	return slices.Collect(maps.Keys(seen)), err
}
