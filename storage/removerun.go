package storage

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// RemoveRun takes one racer's run out of a result. It leaves their records, and those behind it move up. Its line stays
// in last place, with no name and another id, since teammates' boards rest on its moves. A result that is nobody else's is deleted.
func (s *Store) RemoveRun(ctx context.Context, id, player uuid.UUID) error {
	racers, players, err := s.racersIn(id)
	number := slices.IndexFunc(racers, func(r record.Racer) bool { return string(r.Player) == player.String() && !r.Ghost })
	if number < 0 {
		return fmt.Errorf("run of player %s in result %s: %w", player, id, cmp.Or(err, ErrNotFound))
	}
	if !slices.ContainsFunc(players, func(other uuid.UUID) bool { return other != player }) {
		return s.RemoveResult(ctx, id)
	}
	return s.remove(ctx, change{Kind: kindRemoveRun, ID: id, Racer: number}, players...)
}

func removeRun(tx *bbolt.Tx, id uuid.UUID, number int) error {
	result, err := readResult(tx, id)
	if err == nil && number >= len(result.Racers) {
		err = ErrNotFound
	}
	if err != nil {
		return fmt.Errorf("result %s: %w", id, err)
	}
	for _, r := range runsOf(id, result) {
		if r.number == number {
			err = errors.Join(err, project(tx, []run{r}, removing))
		}
		err = errors.Join(err, queueRecount(tx, r.player, result)) // the others' too, since their ranks may change
	}
	anonymise(id, result, number)
	err = errors.Join(err, rescoring(tx, id, result, func() { result.RankLast(number) }))
	if result.Expired {
		result = result.Expire()
	}
	if !slices.ContainsFunc(result.Racers, record.Racer.Earns) {
		return errors.Join(err, deleteResult(tx, id, result))
	}
	return errors.Join(err, putResult(tx, id, result))
}

// putRemovedLast orders the standings of a stored result, in which a run that the operator has removed keeps its number.
func putRemovedLast(standings []protocol.Standing) {
	place := func(s protocol.Standing) int {
		if s.Removed {
			return s.Rank
		}
		return 0
	}
	slices.SortStableFunc(standings, func(a, b protocol.Standing) int { return cmp.Compare(place(a), place(b)) })
}
