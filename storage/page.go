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

// A ranking is a table within one transaction, without its hidden rows.
type ranking struct {
	table Table
	tx    *bbolt.Tx
	// order has the rank keys. Under each is a reference to a run, or nothing in a daily table, whose rows are the tries.
	order *bbolt.Bucket
	// banned is read once, since finding a player's rank tests every row above theirs.
	banned map[uuid.UUID]bool
	// unseen says of each result that has been looked at whether it is hidden from the reader. A race has a row for each racer.
	unseen map[uuid.UUID]bool
}

func (t Table) ranking(tx *bbolt.Tx) (r ranking, err error) {
	r = ranking{t, tx, tx.Bucket(dailyTablesBucket), map[uuid.UUID]bool{}, map[uuid.UUID]bool{}}
	for player := range disk.Under(tx.Bucket(bansBucket), nil) {
		r.banned[uuid.UUID(player)] = true
	}
	if !t.is(dailyTable) {
		r.order, err = tables.rows(tx)
	}
	return r, err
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
		page.Own, err = rows.ownRow(own)
		page.Tried = page.Own == nil && s.tried(tx, t, own)
		if page.Tried && err == nil {
			page.Held, err = holdsTry(tx, t, own)
		}
		return err
	})
	return page, err
}

// ownRow returns a player's row or nil. It counts the keys above it, and decodes none of their rows.
func (r ranking) ownRow(player uuid.UUID) (*protocol.Row, error) {
	own, err := r.keyOf(player)
	if own == nil || r.hides(own) {
		return nil, err
	}
	row, err := r.row(own)
	for key := range r.from(nil) {
		if row.Rank++; bytes.Compare(key, own) >= 0 {
			break
		}
	}
	return &row, err
}

// hides reports whether a page passes over a row: that of a banned player, or a puzzle's try in an unlisted
// race of which the reader was no part. Such rows stay stored, so that lifting a ban brings them back.
func (r ranking) hides(rankKey []byte) bool {
	if banned := r.banned[uuid.UUID(rankKey[scoreBytes:])]; banned || r.table.reader == nil {
		return banned
	}
	reference := r.order.Get(r.table.rowKey(rankKey))
	unseen, known := r.unseen[uuid.UUID(reference)]
	if !known {
		try, err := referredRun(r.tx, reference)
		isReader := func(racer record.Racer) bool { return string(racer.Player) == *r.table.reader }
		unseen = err == nil && try.result.IsUnlistedRace() && !slices.ContainsFunc(try.result.Racers, isReader) // reading the row reports an error
		r.unseen[try.id] = unseen
	}
	return unseen
}

// from goes through the rank keys in order, from the first that is not less than one.
func (r ranking) from(first []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		prefix := r.table.rowKey(nil)
		for key := range disk.UnderFrom(r.order, prefix, first) {
			if rankKey := key[len(prefix):]; !r.hides(rankKey) && !yield(rankKey) {
				return
			}
		}
	}
}

// keyOf returns a player's rank key, or nil.
func (r ranking) keyOf(player uuid.UUID) ([]byte, error) {
	if !r.table.is(dailyTable) {
		return r.table.entryOf(r.order, player).rankKey, nil
	}
	try, err := trySlot{r.table, player}.get(r.tx)
	if try == nil || try.Held {
		return nil, err
	}
	return rankKey(try.Row(), player), nil
}

func (r ranking) row(rankKey []byte) (protocol.Row, error) {
	if r.table.is(dailyTable) {
		return dailyRow(r.tx, r.table, rankKey)
	}
	ranked, err := referredRun(r.tx, r.order.Get(r.table.rowKey(rankKey)))
	if err != nil {
		return protocol.Row{}, err
	}
	return ranked.result.Row(ranked.id.String(), ranked.number), nil
}
