package storage

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Table names a ranking with one row for each player. Rows are stored in rank
// order, so a page costs the same however many there are.
type Table struct{ prefix string }

func table(format string, args ...any) Table { return Table{fmt.Sprintf(format, args...) + "\x00"} }

// periods are those that leaderboards cover. Days and ISO weeks are in UTC.
var periods = []string{"day", "week", "all"}

// Leaderboard is each player's best ranked run in the "day" or "week" of an
// instant, or of "all" time. It reports false for any other period.
func Leaderboard(game, category, period string, at time.Time) (Table, bool) {
	year, week := at.UTC().ISOWeek()
	name, ok := map[string]string{"day": at.UTC().Format(time.DateOnly), "week": fmt.Sprintf("%d-W%02d", year, week), "all": "all"}[period]
	return table("best/%s/%s/%s", game, category, name), ok
}

const triesPrefix = "tries/"

// Tries is each player's first run of one puzzle.
func Tries(challenge string) Table {
	sum := sha256.Sum256([]byte(challenge))
	return table(triesPrefix+"%s", sum[:16])
}

// DailyTries is each player's first try at a daily puzzle.
func DailyTries(game, date string) Table { return table("daily/%s/%s", game, date) }

// DailySeed cannot be worked out without the data file's key.
func (s *Store) DailySeed(game, date string) engine.Seed {
	return engine.Seed(s.keyedHash("daily seed", game, date))
}

// keyedHash is 16 bytes that only the holder of the file can work out. What it
// hashes is longer than the 16 bytes that a token signs with the same key.
func (s *Store) keyedHash(parts ...string) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(strings.Join(parts, "\x00")))
	return mac.Sum(nil)[:16]
}

type storedRow struct {
	protocol.Row
	// Try names the daily try that may fill the row in.
	Try string `json:"try,omitempty"`
}

// place sorts honest runs before assisted ones, and then by progress, time and who did it first.
func (r storedRow) place(player uuid.UUID) []byte {
	timeMs := uint64(r.TimeMs)
	if r.Status == protocol.Playing {
		timeMs = math.MaxUint64
	}
	behind := uint32((1 - r.Progress) * 1e9)
	if r.Assisted {
		behind |= 1 << 31
	}
	place := binary.BigEndian.AppendUint32(nil, behind)
	return append(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(place, timeMs), uint64(r.At)), player[:]...)
}

func (t Table) rowKey(place []byte) []byte { return append([]byte(t.prefix), place...) }

func (t Table) placeKey(player uuid.UUID) []byte { return append(player[:], t.prefix...) }

// row returns a player's row, or nil.
func (t Table) row(tx *bbolt.Tx, player uuid.UUID) (*storedRow, error) {
	place := tx.Bucket(placesBucket).Get(t.placeKey(player))
	if place == nil {
		return nil, nil
	}
	var row storedRow
	return &row, json.Unmarshal(tx.Bucket(tablesBucket).Get(t.rowKey(place)), &row)
}

// enter gives a player the row, unless they have one that it does not replace.
func (t Table) enter(tx *bbolt.Tx, player uuid.UUID, row storedRow, replaces func(old storedRow) bool) error {
	old, err := t.row(tx, player)
	if err != nil || old != nil && !replaces(*old) {
		return err
	}
	if old != nil {
		err = t.leave(tx, player)
	}
	place := row.place(player)
	return errors.Join(err, tx.Bucket(placesBucket).Put(t.placeKey(player), place), putJSON(tx.Bucket(tablesBucket), t.rowKey(place), row))
}

func (t Table) leave(tx *bbolt.Tx, player uuid.UUID) error {
	places := tx.Bucket(placesBucket)
	return errors.Join(tx.Bucket(tablesBucket).Delete(t.rowKey(places.Get(t.placeKey(player)))), places.Delete(t.placeKey(player)))
}

func keepFirst(storedRow) bool { return false }

// BeginDaily records a try as it starts, if it is the player's first that day.
// A later one closes the first, which could otherwise be finished after a rehearsal.
func (s *Store) BeginDaily(ctx context.Context, game string, daily protocol.Daily, row protocol.Row) error {
	return s.write(ctx, change{Kind: kindBeginDaily, Game: game, Daily: daily, Row: row})
}

func (s *Store) beginDaily(tx *bbolt.Tx, game string, daily protocol.Daily, row protocol.Row) error {
	player, err := uuid.Parse(row.Player)
	if err != nil {
		return err
	}
	mark, tries := s.triedMark(game, daily.Date, player), DailyTries(game, daily.Date)
	if tx.Bucket(triedBucket).Get(mark) == nil {
		return errors.Join(tx.Bucket(triedBucket).Put(mark, []byte{1}), tries.enter(tx, player, storedRow{row, daily.Try}, keepFirst))
	}
	return tries.fillIn(tx, player, func(first storedRow) (protocol.Row, bool) { return first.Row, first.Try != "" })
}

// triedMark is the key that says that a daily try is used. It outlasts an erasure, so it must not say whose it is.
func (s *Store) triedMark(game, date string, player uuid.UUID) []byte {
	return append([]byte(date), s.keyedHash("daily try", game, date, player.String())...)
}

// tried reports whether this is a daily table at which the player has used their try.
func (s *Store) tried(tx *bbolt.Tx, t Table, player uuid.UUID) bool {
	parts := strings.Split(strings.TrimSuffix(t.prefix, "\x00"), "/")
	return parts[0] == "daily" && tx.Bucket(triedBucket).Get(s.triedMark(parts[1], parts[2], player)) != nil
}

// markPractice marks a daily run that is not the one in the day's table. The room
// has mostly said so already, but it cannot know of a try that began at the same instant.
func markPractice(tx *bbolt.Tx, player uuid.UUID, summary *protocol.Summary) error {
	if summary.Daily == nil {
		return nil
	}
	daily := *summary.Daily
	first, err := DailyTries(summary.Game, daily.Date).row(tx, player)
	switch {
	case first == nil:
		daily.Practice = true
	case first.Try != "" || first.Result != "":
		daily.Practice = first.Try != daily.Try && first.Result != summary.Result
	case !summary.Interrupted:
		// Practice has closed the row before its try ended. That try is the run that began with the row.
		const startingMs = 3000
		daily.Practice = daily.Practice || summary.EndedAt-summary.Standing.TimeMs > first.At+startingMs
	}
	summary.Daily = &daily
	return err
}

// fillIn replaces a daily row that is there already, and closes it to its try.
func (t Table) fillIn(tx *bbolt.Tx, player uuid.UUID, with func(storedRow) (protocol.Row, bool)) error {
	old, err := t.row(tx, player)
	if old == nil || err != nil {
		return err
	}
	row, ok := with(*old)
	return t.enter(tx, player, storedRow{Row: row}, func(storedRow) bool { return ok })
}

// rank enters one racer's run in the tables that it belongs to.
func rank(tx *bbolt.Tx, player uuid.UUID, result protocol.Summary) error {
	game, standing := result.Game, result.Standing
	row := storedRow{Row: protocol.Row{
		Player: standing.Player, Name: standing.Name, Status: standing.Status,
		TimeMs: standing.TimeMs, Progress: standing.Progress, Result: result.Result, At: result.EndedAt,
		Assisted: standing.Assisted, Interrupted: result.Interrupted,
	}}
	err := Tries(result.Challenge).enter(tx, player, row, keepFirst)
	if daily := result.Daily; daily != nil {
		err = errors.Join(err, DailyTries(game, daily.Date).fillIn(tx, player, func(first storedRow) (protocol.Row, bool) {
			return row.Row, first.Try == daily.Try
		}))
	}
	if standing.Ranked {
		for _, period := range periods {
			board, _ := Leaderboard(game, result.Category, period, time.UnixMilli(result.EndedAt))
			err = errors.Join(err, board.enter(tx, player, row, func(old storedRow) bool { return row.TimeMs < old.TimeMs }))
		}
	}
	return err
}

// ErrBadCursor says that a page's "after" did not come from the page before.
var ErrBadCursor = errors.New("after must be the next of an earlier page")

// Page returns up to limit rows that follow a cursor, or "" for the first, and
// the row of the given player, whose rank takes a step for each row above it.
func (s *Store) Page(t Table, after string, limit int, own uuid.UUID) (protocol.Table, error) {
	// A cursor is the next row's rank and place, so that no page has to count those before it.
	const rankBytes = 4
	cursor, err := base64.RawURLEncoding.DecodeString(after)
	if after == "" {
		cursor = binary.BigEndian.AppendUint32(nil, 1)
	} else if err != nil || len(cursor) <= rankBytes {
		return protocol.Table{}, ErrBadCursor
	}
	page, rank := protocol.Table{Rows: []protocol.Row{}}, binary.BigEndian.Uint32(cursor)
	err = s.view(func(tx *bbolt.Tx) error {
		rows := tx.Bucket(tablesBucket).Cursor()
		for key, raw := rows.Seek(t.rowKey(cursor[rankBytes:])); bytes.HasPrefix(key, []byte(t.prefix)); key, raw = rows.Next() {
			if len(page.Rows) == limit {
				page.Next = base64.RawURLEncoding.EncodeToString(slices.Concat(binary.BigEndian.AppendUint32(nil, rank), key[len(t.prefix):]))
				break
			}
			row := protocol.Row{Rank: int(rank)}
			if err := json.Unmarshal(raw, &row); err != nil {
				return err
			}
			page.Rows, rank = append(page.Rows, row), rank+1
		}
		row, err := t.row(tx, own)
		if row != nil {
			row.Rank = t.rankAt(tx, tx.Bucket(placesBucket).Get(t.placeKey(own)))
			page.Own = &row.Row
		} else {
			page.Tried = s.tried(tx, t, own)
		}
		return err
	})
	return page, err
}

// rankAt counts the keys up to a place, and decodes no row.
func (t Table) rankAt(tx *bbolt.Tx, place []byte) int {
	rank, last, rows := 1, t.rowKey(place), tx.Bucket(tablesBucket).Cursor()
	for key, _ := rows.Seek([]byte(t.prefix)); key != nil && bytes.Compare(key, last) < 0; key, _ = rows.Next() {
		rank++
	}
	return rank
}
