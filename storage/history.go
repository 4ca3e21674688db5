package storage

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// history lists each player's runs: player, result → the racer's number, and a further byte if the result has expired.
var history = projection{
	name: "history", version: 1,
	add:    func(rows *bbolt.Bucket, r run) error { return putHistory(rows, r, r.result.Expired) },
	remove: func(rows *bbolt.Bucket, r run) error { return rows.Delete(slices.Concat(r.player[:], r.id[:])) },
	expire: func(rows *bbolt.Bucket, r run) error { return putHistory(rows, r, true) },
	check: func(tx *bbolt.Tx, key, value []byte) error {
		_, err := historyRun(tx, key, value)
		return err
	},
}

func putHistory(rows *bbolt.Bucket, r run, expired bool) error {
	value := binary.AppendUvarint(nil, uint64(r.number))
	if expired {
		value = append(value, 1)
	}
	return rows.Put(slices.Concat(r.player[:], r.id[:]), value)
}

func historyRun(tx *bbolt.Tx, key, value []byte) (run, error) {
	return referredRun(tx, slices.Concat(key[len(uuid.Nil):], value))
}

// History returns up to limit of a player's results that follow a cursor, or "" for the newest.
func (s *Store) History(player uuid.UUID, after string, limit int) (protocol.History, error) {
	before, err := uuid.Parse(cmp.Or(after, uuid.Max.String()))
	if err != nil {
		return protocol.History{}, ErrBadCursor
	}
	page := protocol.History{Results: []protocol.Summary{}}
	err = s.view(func(tx *bbolt.Tx) error {
		rows, err := history.rows(tx)
		if err != nil {
			return err
		}
		for key, value := range backwardsUnder(rows, player[:], before[:]) {
			if _, size := binary.Uvarint(value); size < len(value) {
				continue // it has expired
			}
			if len(page.Results) == limit {
				page.Next = page.Results[limit-1].Result
				break
			}
			r, err := historyRun(tx, key, value)
			if err != nil {
				return err
			}
			summary := r.result.Summary(r.id.String(), r.number)
			if s.isClosed(tx, r.result) {
				summary.Challenge, summary.Figures = "", nil
			}
			page.Results = append(page.Results, summary)
		}
		return nil
	})
	return page, err
}
