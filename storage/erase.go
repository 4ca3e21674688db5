package storage

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// Erase removes all that is stored under a player's id. Results that others
// raced in are theirs too, so there the run stays, with no name and another id.
// If it fails part-way, calling it again finishes the work.
func (s *Store) Erase(ctx context.Context, player uuid.UUID) error {
	return s.write(ctx, change{Kind: kindErase, ID: player})
}

func (s *Store) erase(ctx context.Context, player uuid.UUID) error {
	for _, part := range []struct {
		bucket []byte
		undo   func(tx *bbolt.Tx, rest, value []byte) error
	}{
		{placesBucket, func(tx *bbolt.Tx, prefix, place []byte) error {
			return tx.Bucket(tablesBucket).Delete(slices.Concat(prefix, place))
		}},
		{historyBucket, func(tx *bbolt.Tx, result, _ []byte) error { return withdraw(tx, uuid.UUID(result), player.String()) }},
		{ghostsBucket, func(tx *bbolt.Tx, result, _ []byte) error { return unnameGhost(tx, uuid.UUID(result)) }},
		{statsBucket, func(*bbolt.Tx, []byte, []byte) error { return nil }},
	} {
		err := s.inSteps(ctx, func(tx *bbolt.Tx) (bool, error) {
			bucket := tx.Bucket(part.bucket)
			key, value := bucket.Cursor().Seek(player[:])
			if !bytes.HasPrefix(key, player[:]) {
				return false, nil
			}
			return true, errors.Join(part.undo(tx, key[len(player):], value), bucket.Delete(key))
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// anonymise gives the runs that match no name, and an id that tells only their place in the result.
func anonymise(result *protocol.Result, matches func(protocol.Standing) bool) {
	for i, standing := range result.Standings {
		if !matches(standing) {
			continue
		}
		anonymous := uuid.NewSHA1(uuid.Nil, fmt.Append(nil, result.Result, " ", i)).String()
		if moves, ok := result.Moves[standing.Player]; ok {
			result.Moves[anonymous] = moves
			delete(result.Moves, standing.Player)
		}
		standing.Player, standing.Name, standing.Erased = anonymous, "", true
		result.Standings[i] = standing
	}
}

// withdraw takes a player out of a result, and the result out of the store if it is nobody else's.
func withdraw(tx *bbolt.Tx, id uuid.UUID, player string) error {
	return rewrite(tx, id, func(result *protocol.Result) {
		anonymise(result, func(s protocol.Standing) bool { return s.Player == player })
	})
}

// noteGhost lets a ghost's owner erase it later, or erases it now if they have
// erased its run while it was being raced.
func noteGhost(tx *bbolt.Tx, id uuid.UUID, run protocol.Run) error {
	owner, err := uuid.Parse(run.Player)
	source, sourceErr := uuid.Parse(run.Result)
	if err = errors.Join(err, sourceErr); err != nil {
		return err
	}
	if tx.Bucket(historyBucket).Get(slices.Concat(owner[:], source[:])) == nil {
		return unnameGhost(tx, id)
	}
	return tx.Bucket(ghostsBucket).Put(slices.Concat(owner[:], id[:]), []byte{})
}

func unnameGhost(tx *bbolt.Tx, id uuid.UUID) error {
	return rewrite(tx, id, func(result *protocol.Result) {
		result.Ghost = nil
		anonymise(result, func(s protocol.Standing) bool { return s.Ghost })
	})
}

func rewrite(tx *bbolt.Tx, id uuid.UUID, change func(*protocol.Result)) error {
	result, err := readResult(tx, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	change(result)
	if !slices.ContainsFunc(result.Standings, earns) {
		return errors.Join(tx.Bucket(resultsBucket).Delete(id[:]), tx.Bucket(movesBucket).Delete(id[:]))
	}
	packed, err := pack(result)
	if err != nil {
		return err
	}
	return packed.put(tx, id)
}
