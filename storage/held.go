package storage

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// heldForReview is the reason why a run is unranked until the operator has looked at it.
const heldForReview = "held"

func isHeld(racer record.Racer) bool { return racer.Unranked == heldForReview }

// listIfHeld adds a result that is being saved to those that wait for review. Only a solo run is ever held.
func listIfHeld(tx *bbolt.Tx, id uuid.UUID, result *record.Result) error {
	if !slices.ContainsFunc(result.Racers, isHeld) {
		return nil
	}
	player, _ := uuid.Parse(string(result.Racers[0].Player)) // pack has checked it
	return tx.Bucket(heldBucket).Put(id[:], player[:])
}

// Held returns the ids of up to limit results that wait for review, newest first, with at most ofOne of any one player's.
// It leaves out those of banned players, which could enter no table.
func (s *Store) Held(limit, ofOne int) (ids []uuid.UUID, err error) {
	listed := map[string]int{}
	err = s.view(func(tx *bbolt.Tx) error {
		for id, player := range disk.BackwardsUnder(tx.Bucket(heldBucket), nil, uuid.Max[:]) {
			if listed[string(player)]++; listed[string(player)] <= ofOne && tx.Bucket(bansBucket).Get(player) == nil {
				ids = append(ids, uuid.UUID(id))
			}
			if len(ids) == limit {
				break
			}
		}
		return nil
	})
	return ids, err
}

// HeldResult returns a result that waits for review, or [ErrNotFound]. It has its puzzle and its moves even while they are closed, so it is for the operator alone.
func (s *Store) HeldResult(id uuid.UUID) (*protocol.Result, error) {
	held := false
	result, err := withMoves(s.resultWithLogs(id, func(_ *bbolt.Tx, stored *record.Result) bool {
		held = slices.ContainsFunc(stored.Racers, isHeld)
		return !held
	}))
	if err == nil && !held {
		return nil, fmt.Errorf("held result %s: %w", id, ErrNotFound)
	}
	return result, err
}

// holdsTry reports whether this is a daily table at which the player's try waits for review.
func holdsTry(tx *bbolt.Tx, t Table, player uuid.UUID) (bool, error) {
	try, err := trySlot{t, player}.get(tx)
	return try != nil && try.Held, err
}

// Approve enters a run that was saved as unranked with the reason "held" in the leaderboards or, if it is a daily try, in its day's table.
func (s *Store) Approve(ctx context.Context, result uuid.UUID) error {
	return s.write(ctx, change{Kind: kindApprove, ID: result})
}

func approve(tx *bbolt.Tx, id uuid.UUID) error {
	result, err := readResult(tx, id)
	if err == nil && !slices.ContainsFunc(result.Racers, isHeld) {
		err = ErrNotFound
	}
	if err != nil {
		return fmt.Errorf("held result %s: %w", id, err)
	}
	for _, r := range runsOf(id, result) {
		if result.Daily != nil {
			r.racer().Unranked = "daily"
			err = errors.Join(err, releaseTry(tx, r))
		} else {
			r.racer().Ranked, r.racer().Unranked = true, ""
			err = errors.Join(err, enterTables(tx.Bucket(tables.bucket()), r))
		}
	}
	return errors.Join(err, putResult(tx, id, result), tx.Bucket(heldBucket).Delete(id[:]))
}
