package storage

import (
	"context"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

const blankName = "Player"

// RemoveName replaces a player's name wherever it is stored, and keeps their results. It returns [ErrNotFound] if they have none.
// Once it has begun, the store finishes it even if ctx ends or the process dies.
func (s *Store) RemoveName(ctx context.Context, player uuid.UUID) error {
	return s.remove(ctx, change{Kind: kindRemoveName, ID: player}, player)
}

func beginRemovingName(tx *bbolt.Tx, player uuid.UUID) error {
	slots := trySlotsOf(tx, player)
	if _, found := nextResultOf(tx, player, nil); !found && len(slots) == 0 && !rebuilding(tx) {
		return fmt.Errorf("player %s: %w", player, ErrNotFound)
	}
	for _, slot := range slots {
		try, err := slot.get(tx)
		if err != nil {
			return err
		}
		try.Name = blankName
		if err := disk.PutRecord(tx.Bucket(dailyTriesBucket), slot.key(), try); err != nil {
			return err
		}
	}
	return queueJob(tx, player, record.Job{Kind: record.RemoveName})
}

func blankNames(tx *bbolt.Tx, player, id uuid.UUID, result *record.Result) error {
	if result.Expired {
		return nil // it has none
	}
	for _, r := range runsBy(player, id, result) {
		r.racer().Name = blankName
	}
	owner, owned := ghostOwner(result)
	for number, racer := range result.Racers {
		if racer.Ghost && owned && owner == player {
			result.Racers[number].Name = blankName
		}
	}
	return putResult(tx, id, result)
}
