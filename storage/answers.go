package storage

import (
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
)

// mostAnswered is how many of a player's latest runs [Store.Answers] reads.
const mostAnswered = 20_000

// answers has what each run shows that its player knows, in the game's own terms: player, game, a zero byte, result → the
// instant and the answers. A row for each run, and not a sum, lets one run be removed, and the order of saving not matter.
var answers = projection{
	name: "answers", version: 1,
	add: func(rows *bbolt.Bucket, r run) error {
		if r.racer().Answers == "" {
			return nil
		}
		return rows.Put(answersKey(r), append(binary.BigEndian.AppendUint64(nil, uint64(r.result.EndedAt)), r.racer().Answers...))
	},
	remove: func(rows *bbolt.Bucket, r run) error { return rows.Delete(answersKey(r)) },
	expire: func(*bbolt.Bucket, run) error { return nil },
	check: func(_ *bbolt.Tx, _, value []byte) error {
		if len(value) <= instantBytes {
			return errors.New("a run's answers are cut short")
		}
		return nil
	},
}

const instantBytes = 8

func answersPrefix(player uuid.UUID, game string) []byte { return append(player[:], game+"\x00"...) }

func answersKey(r run) []byte { return append(answersPrefix(r.player, r.result.Game), r.id[:]...) }

// Answers returns the instant and the answers of a player's latest runs at a game, oldest first. [Hooks.Measure] says what answers are.
func (s *Store) Answers(player uuid.UUID, game string) (iter.Seq2[int64, string], error) {
	var values []string
	err := s.view(func(tx *bbolt.Tx) error {
		rows, err := answers.rows(tx)
		if err != nil {
			return err
		}
		prefix := answersPrefix(player, game)
		for key, value := range disk.BackwardsUnder(rows, prefix, uuid.Max[:]) {
			if len(value) > instantBytes && !s.mayGiveAway(tx, key[len(prefix):]) {
				values = append(values, string(value))
			}
			if len(values) == mostAnswered {
				break
			}
		}
		return nil
	})
	return func(yield func(int64, string) bool) {
		for _, value := range slices.Backward(values) {
			if !yield(int64(binary.BigEndian.Uint64([]byte(value[:instantBytes]))), value[instantBytes:]) {
				return
			}
		}
	}, err
}

// mayGiveAway reports whether a result's puzzle is still closed. A wrong answer would tell the right one.
func (s *Store) mayGiveAway(tx *bbolt.Tx, id []byte) bool {
	const longestClosed = 100 * 24 * time.Hour
	if endedBefore(id, s.Now().Add(-longestClosed)) {
		return false
	}
	result, err := readResult(tx, uuid.UUID(id))
	return err == nil && s.isClosed(tx, result)
}
