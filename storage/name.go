package storage

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

const blankName = "Player"

// RemoveName replaces a player's name wherever it is stored, and keeps their results.
// If it fails part-way, calling it again finishes the work.
func (s *Store) RemoveName(ctx context.Context, player uuid.UUID) error {
	return s.write(ctx, change{Kind: kindRemoveName, ID: player})
}

// removeName takes commits of its own. The edit that it returns only says whether there was such a player.
func (s *Store) removeName(ctx context.Context, player uuid.UUID) (edit, error) {
	missing := fmt.Errorf("player %s: %w", player, ErrNotFound)
	for _, part := range []struct {
		bucket []byte
		blank  func(tx *bbolt.Tx, player uuid.UUID, key, value []byte) error
	}{{placesBucket, blankRow}, {historyBucket, blankSummary}, {ghostsBucket, blankStandings}} {
		err := s.eachInSteps(ctx, part.bucket, player[:], func(tx *bbolt.Tx, key, value []byte) error {
			missing = nil
			return part.blank(tx, player, key, value)
		})
		if err != nil {
			return nil, err
		}
	}
	return func(*bbolt.Tx) error { return missing }, nil
}

func blankRow(tx *bbolt.Tx, player uuid.UUID, key, place []byte) error {
	t := Table{string(key[len(player):])}
	row, err := t.row(tx, player)
	if err != nil {
		return err
	}
	row.Name = blankName
	return putJSON(tx.Bucket(tablesBucket), t.rowKey(place), row)
}

func blankSummary(tx *bbolt.Tx, player uuid.UUID, key, value []byte) error {
	var summary protocol.Summary
	if err := json.Unmarshal(value, &summary); err != nil {
		return err
	}
	summary.Standing.Name = blankName
	if err := putJSON(tx.Bucket(historyBucket), key, summary); err != nil {
		return err
	}
	return blankStandings(tx, player, key, nil)
}

// blankStandings leaves the result's moves unread: they hold no name.
func blankStandings(tx *bbolt.Tx, player uuid.UUID, key, _ []byte) error {
	id, results := key[len(player):], tx.Bucket(resultsBucket)
	record := results.Get(id)
	if record == nil {
		return nil
	}
	var result protocol.Result
	if err := json.Unmarshal(record, &result); err != nil {
		return err
	}
	for i, standing := range result.Standings {
		if standing.Player == player.String() || standing.Ghost && result.Ghost != nil && result.Ghost.Player == player.String() {
			result.Standings[i].Name = blankName
		}
	}
	return putJSON(results, id, result)
}
