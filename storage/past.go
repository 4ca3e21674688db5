package storage

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// No route reads the leaderboard of a day or a week that is over, so it is not kept.
// A day's grace covers a request at midnight, and clocks that differ.
const periodGrace = 24 * time.Hour

func (t Table) past(now time.Time) bool {
	return t.is(dayTable) && t.prefix < periodAt("day", now.Add(-periodGrace)) ||
		t.is(weekTable) && t.prefix < periodAt("week", now.Add(-periodGrace))
}

// dropPastStep deletes one key of a past leaderboard.
func dropPastStep(tx *bbolt.Tx, now time.Time) (bool, error) {
	rows := tx.Bucket(tables.bucket())
	for _, kind := range []string{dayTable, weekTable} {
		if key := firstUnder(rows, []byte(kind), nil); (Table{prefix: string(key)}).past(now) {
			return true, rows.Delete(key)
		}
	}
	return false, nil
}

// A pastRanking is a leaderboard that has been worked out for a Go program that asks for it.
type pastRanking struct {
	tx   *bbolt.Tx
	best map[uuid.UUID]entry
}

func workOut(tx *bbolt.Tx, t Table) (ranking, error) {
	best := map[uuid.UUID]entry{}
	for key, raw := range under(tx.Bucket(resultsBucket), nil) {
		result, err := record.Decode[record.Result](raw)
		if err != nil {
			return nil, asDamage(err)
		}
		runs, _ := runsOf(uuid.UUID(key), &result) // the ids were read when it was saved
		for _, r := range runs {
			if slices.Contains(r.tables(), t) && t.prefers(r.entryIn(t), best[r.player]) {
				best[r.player] = r.entryIn(t)
			}
		}
	}
	return pastRanking{tx, best}, nil
}

func (p pastRanking) from(first []byte) iter.Seq[[]byte] {
	var keys [][]byte
	for e := range maps.Values(p.best) {
		if bytes.Compare(e.rankKey, first) >= 0 {
			keys = append(keys, e.rankKey)
		}
	}
	slices.SortFunc(keys, bytes.Compare)
	return slices.Values(keys)
}

func (p pastRanking) keyOf(player uuid.UUID) ([]byte, error) { return p.best[player].rankKey, nil }

func (p pastRanking) row(rankKey []byte) (protocol.Row, error) {
	return referredRow(p.tx, p.best[uuid.UUID(rankKey[scoreBytes:])].reference)
}
