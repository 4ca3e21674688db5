package storage

import (
	"bytes"
	"encoding/binary"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
)

// mostVersusSteps bounds the search of two histories. A step passes over all that one of the two played without the other.
const mostVersusSteps = 20_000

// Versus counts the latest races that two players have both been in. Teammates, and those who ended level, count for neither.
func (s *Store) Versus(player, rival uuid.UUID) (score protocol.Versus, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		rows, err := history.rows(tx)
		if err != nil {
			return err
		}
		// latest returns the key's result and the row of someone's last run before a bound, or nil.
		latest := func(who uuid.UUID, before []byte) (id, value []byte) {
			for key, value := range disk.BackwardsUnder(rows, who[:], before) {
				return key[len(who):], value
			}
			return nil, nil
		}
		before := uuid.Max[:]
		for range mostVersusSteps {
			own, ownRow := latest(player, before)
			if own == nil {
				break
			}
			theirs, theirRow := latest(rival, disk.Successor(own))
			if theirs == nil {
				break
			} else if !bytes.Equal(own, theirs) {
				before = disk.Successor(theirs)
				continue
			}
			r, err := referredRun(tx, append(bytes.Clone(own), ownRow...))
			if err != nil {
				return err
			}
			if number, _ := binary.Uvarint(theirRow); number < uint64(len(r.result.Racers)) && r.result.Readers == nil {
				if other := r.result.Racers[number]; r.result.Beats(*r.racer(), other) {
					score.Wins++
				} else if r.result.Beats(other, *r.racer()) {
					score.Losses++
				}
			}
			before = own
		}
		return nil
	})
	return score, err
}
