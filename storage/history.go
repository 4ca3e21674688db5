package storage

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// history lists each player's runs: player, result → the racer's number. One further byte follows if the result
// has expired, or else a [winMark] if the run was a win.
var history = projection{
	name: "history", version: 2,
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
	} else if protocol.Status(r.racer().Status) == protocol.Finished {
		value = append(value, winMark(r.result.Game, r.result.Category)...)
	}
	return rows.Put(slices.Concat(r.player[:], r.id[:]), value)
}

// winMark is a short hash of a category. It lets a search for wins pass over nearly all other rows without reading their results.
func winMark(game, category string) []byte {
	return binary.BigEndian.AppendUint16(nil, uint16(crc32.ChecksumIEEE([]byte(game+"\x00"+category))))
}

// A selection says which of a player's runs are wanted. The zero value is all of them.
type selection struct {
	public bool
	// wins leaves out all but the wins in the game and the category.
	wins           bool
	game, category string
}

func historyRun(tx *bbolt.Tx, key, value []byte) (run, error) {
	return referredRun(tx, slices.Concat(key[len(uuid.Nil):], value))
}

// History returns up to limit of a player's results that follow a cursor, or "" for the newest.
func (s *Store) History(player uuid.UUID, after string, limit int) (protocol.History, error) {
	return s.history(player, after, limit, selection{})
}

// PublicHistory is [Store.History] for anyone else. It leaves out what would lead them to a room that was not listed.
func (s *Store) PublicHistory(player uuid.UUID, after string, limit int) (protocol.History, error) {
	return s.history(player, after, limit, selection{public: true})
}

// Wins is [Store.History], or [Store.PublicHistory], with only the runs that finished a puzzle of one category.
func (s *Store) Wins(player uuid.UUID, game, category, after string, limit int, public bool) (protocol.History, error) {
	return s.history(player, after, limit, selection{public, true, game, category})
}

// isPublic is false of a race in an unlisted room, and of a solo game against a ghost or on a puzzle from such a race.
func isPublic(tx *bbolt.Tx, result *record.Result) bool {
	if !result.Solo || !result.Challenged || result.Daily != nil {
		return result.Readers == nil && !result.IsUnlistedRace()
	}
	if result.Ghost != nil {
		id, _ := uuid.Parse(string(result.Ghost.Result))
		if raced, err := readResult(tx, id); err == nil && raced.IsUnlistedRace() {
			return false
		}
	}
	const mostRead = 50 // a puzzle that more have tried is no secret
	read := 0
	for _, reference := range disk.BackwardsUnder(tx.Bucket(tables.bucket()), Tries(result.Challenge).rowKey(nil), bytes.Repeat([]byte{0xff}, scoreBytes)) {
		if first, err := referredRun(tx, reference); err == nil && !first.result.Challenged {
			return !first.result.IsUnlistedRace()
		} else if read++; read == mostRead {
			break
		}
	}
	return true
}

func (s *Store) history(player uuid.UUID, after string, limit int, only selection) (protocol.History, error) {
	before, err := uuid.Parse(cmp.Or(after, uuid.Max.String()))
	if err != nil {
		return protocol.History{}, ErrBadCursor
	}
	page, mark := protocol.History{Results: []protocol.Summary{}}, winMark(only.game, only.category)
	err = s.view(func(tx *bbolt.Tx) error {
		rows, err := history.rows(tx)
		if err != nil {
			return err
		}
		for key, value := range disk.BackwardsUnder(rows, player[:], before[:]) {
			_, size := binary.Uvarint(value)
			if expired := len(value) == size+1; expired || only.wins && !bytes.Equal(value[max(size, 0):], mark) {
				continue
			}
			r, err := historyRun(tx, key, value)
			if err != nil {
				return err
			} else if only.wins && (r.result.Game != only.game || r.result.Category != only.category) || only.public && !isPublic(tx, r.result) {
				continue
			}
			if len(page.Results) == limit {
				page.Next = page.Results[limit-1].Result
				break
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
