package storage

import (
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A Finish is the times of the first two in a race.
type Finish struct {
	Result            uuid.UUID
	FirstMs, SecondMs int64
}

// ListedFinishes looks through so many of the latest results, and returns the races of listed rooms in which two
// rivals finished, and whose puzzle is open. It leaves out any that a racer has erased or been removed from.
func (s *Store) ListedFinishes(searched int) (found []Finish, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		cursor := tx.Bucket(resultsBucket).Cursor()
		for key, value := cursor.Last(); key != nil && searched > 0; key, value = cursor.Prev() {
			searched--
			r, err := record.Decode[record.Result](value)
			if err != nil || !r.Listed || r.Expired || r.Readers != nil || len(r.Racers) < 2 || s.isClosed(tx, &r) {
				continue // a damaged one is for the check to tell of
			}
			first, second := r.Racers[0], r.Racers[1]
			isWhole := !slices.ContainsFunc(r.Racers, func(racer record.Racer) bool { return racer.Erased || racer.Removed })
			if isWhole && second.Status == string(protocol.Finished) && second.Rank > first.Rank && (!first.Bot || !second.Bot) {
				found = append(found, Finish{uuid.UUID(key), first.TimeMs, second.TimeMs})
			}
		}
		return nil
	})
	return found, err
}
