package storage

import (
	"errors"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A ghost has its owner's name in someone else's result, so those results are indexed by the owner.

// ghostOwner reports false for a result that has no ghost with an owner.
func ghostOwner(result *record.Result) (uuid.UUID, bool) {
	if result.Ghost == nil {
		return uuid.Nil, false
	}
	owner, err := uuid.Parse(string(result.Ghost.Player))
	return owner, err == nil
}

func indexGhost(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	if owner, ok := ghostOwner(result); ok {
		return tx.Bucket(ghostsBucket).Put(slices.Concat(owner[:], id[:]), []byte{})
	}
	return nil
}

func unindexGhost(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	if owner, ok := ghostOwner(result); ok {
		return tx.Bucket(ghostsBucket).Delete(slices.Concat(owner[:], id[:]))
	}
	return nil
}

// admitGhost takes the name off a new result's ghost if its owner has erased its run while it was being raced.
func admitGhost(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	if result.Ghost == nil {
		return nil
	}
	owner, ownerErr := uuid.Parse(string(result.Ghost.Player))
	sourceID, err := uuid.Parse(string(result.Ghost.Result))
	if err = errors.Join(ownerErr, err); err != nil {
		return err
	}
	source, err := readResult(tx, sourceID)
	if err != nil && !errors.Is(err, ErrNotFound) && !disk.IsDamage(err) {
		return err
	}
	kept := source != nil && slices.ContainsFunc(source.Racers, func(r record.Racer) bool { return r.Earns() && r.Player == result.Ghost.Player })
	err = editJobs(tx, owner, func(job *record.Job) {
		kept = kept && (job.Kind != record.Erase || slices.Contains(job.Spared, sourceID))
		job.Spared = append(job.Spared, id)
	})
	if !kept {
		unnameGhost(id, result)
	}
	return err
}

func unnameGhost(id uuid.UUID, result *record.Result) {
	result.Ghost = nil
	for number, racer := range result.Racers {
		if racer.Ghost {
			anonymise(id, result, number)
		}
	}
}
