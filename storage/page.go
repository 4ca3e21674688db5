package storage

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"iter"
	"slices"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// ErrBadCursor says that a page's "after" did not come from the page before.
var ErrBadCursor = protocol.Errorf(protocol.BadMessage, "after must be the next of an earlier page")

// A ranking is a table within one transaction.
type ranking interface {
	// from goes through the rank keys in order, from the first that is not less than one.
	from(rankKey []byte) iter.Seq[[]byte]
	// keyOf returns a player's rank key, or nil.
	keyOf(player uuid.UUID) ([]byte, error)
	row(rankKey []byte) (protocol.Row, error)
}

func (t Table) ranking(tx *bbolt.Tx) (ranking, error) {
	if t.is(dailyTable) {
		return dailyRanking{storedRanking{t, tx.Bucket(dailyTablesBucket)}}, nil
	}
	rows, err := tables.rows(tx)
	return storedRanking{t, rows}, err
}

// Page returns up to limit rows that follow a cursor, or "" for the first, and
// the row of the given player, whose rank takes a step for each row above it.
func (s *Store) Page(t Table, after string, limit int, own uuid.UUID) (protocol.Table, error) {
	// A cursor is the next row's rank and rank key, so that no page has to count those before it.
	const rankBytes = 4
	cursor, err := base64.RawURLEncoding.DecodeString(after)
	if after == "" {
		cursor = binary.BigEndian.AppendUint32(nil, 1)
	} else if err != nil || len(cursor) <= rankBytes {
		return protocol.Table{}, ErrBadCursor
	}
	page, rank := protocol.Table{Rows: []protocol.Row{}}, binary.BigEndian.Uint32(cursor)
	err = s.view(func(tx *bbolt.Tx) error {
		rows, err := t.ranking(tx)
		if err != nil {
			return err
		}
		rows = filtered{rows, t.hidden(tx)}
		for key := range rows.from(cursor[rankBytes:]) {
			if len(page.Rows) == limit {
				page.Next = base64.RawURLEncoding.EncodeToString(append(binary.BigEndian.AppendUint32(nil, rank), key...))
				break
			}
			row, err := rows.row(key)
			if err != nil {
				return err
			}
			row.Rank = int(rank)
			page.Rows, rank = append(page.Rows, row), rank+1
		}
		page.Own, err = ownRow(rows, own)
		page.Tried = page.Own == nil && s.tried(tx, t, own)
		if page.Tried && err == nil {
			page.Held, err = holdsTry(tx, t, own)
		}
		return err
	})
	return page, err
}

// ownRow returns a player's row or nil. It counts the keys above it, and decodes none of their rows.
func ownRow(rows ranking, player uuid.UUID) (*protocol.Row, error) {
	own, err := rows.keyOf(player)
	if own == nil {
		return nil, err
	}
	row, err := rows.row(own)
	for key := range rows.from(nil) {
		if row.Rank++; bytes.Compare(key, own) >= 0 {
			break
		}
	}
	return &row, err
}

// hidden returns a test for the rows that a page passes over: those of banned players, and a puzzle's tries in unlisted
// races of which the reader was no part. They stay stored, so that lifting a ban brings them back.
func (t Table) hidden(tx *bbolt.Tx) func(rankKey []byte) bool {
	bans := map[uuid.UUID]bool{} // read once, since finding a player's rank tests every row above theirs
	for player := range disk.Under(tx.Bucket(bansBucket), nil) {
		bans[uuid.UUID(player)] = true
	}
	return func(rankKey []byte) bool {
		if banned := bans[uuid.UUID(rankKey[scoreBytes:])]; banned || t.reader == nil {
			return banned
		}
		r, err := referredRun(tx, tx.Bucket(tables.bucket()).Get(t.rowKey(rankKey)))
		isReader := func(racer record.Racer) bool { return string(racer.Player) == *t.reader }
		return err == nil && r.result.IsUnlistedRace() && !slices.ContainsFunc(r.result.Racers, isReader) // reading the row reports an error
	}
}

// filtered is a ranking without its hidden rows.
type filtered struct {
	ranking
	hidden func(rankKey []byte) bool
}

func (f filtered) from(first []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for key := range f.ranking.from(first) {
			if !f.hidden(key) && !yield(key) {
				return
			}
		}
	}
}

func (f filtered) keyOf(player uuid.UUID) ([]byte, error) {
	key, err := f.ranking.keyOf(player)
	if key != nil && f.hidden(key) {
		return nil, nil
	}
	return key, err
}

type storedRanking struct {
	table Table
	rows  *bbolt.Bucket
}

func (s storedRanking) from(first []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		prefix := s.table.rowKey(nil)
		for key := range disk.UnderFrom(s.rows, prefix, first) {
			if !yield(key[len(prefix):]) {
				return
			}
		}
	}
}

func (s storedRanking) keyOf(player uuid.UUID) ([]byte, error) {
	return s.table.entryOf(s.rows, player).rankKey, nil
}

func (s storedRanking) row(rankKey []byte) (protocol.Row, error) {
	return referredRow(s.rows.Tx(), s.rows.Get(s.table.rowKey(rankKey)))
}

func referredRow(tx *bbolt.Tx, reference []byte) (protocol.Row, error) {
	r, err := referredRun(tx, reference)
	if err != nil {
		return protocol.Row{}, err
	}
	return r.result.Row(r.id.String(), r.number), nil
}
