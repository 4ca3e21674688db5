package storage

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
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
	"github.com/flagrace/flagrace/storage/internal/disk"
)

// A Table names a ranking with one row for each player. Rows are stored in rank
// order, so a page costs the same however many there are.
type Table struct {
	prefix string
	// reader is set by [Table.SeenBy].
	reader *string
}

// A table's prefix begins with its kind. No prefix is the beginning of another.
const (
	dayTable   = "d"
	weekTable  = "w"
	allTable   = "a"
	triesTable = "t"
	dailyTable = "p"
)

func (t Table) is(kind string) bool { return strings.HasPrefix(t.prefix, kind) }

// periods are those that leaderboards cover. Days and ISO weeks are in UTC.
var periods = []string{"day", "week", "all"}

// periodAt names the period that an instant falls in. The names of one kind sort by time.
func periodAt(period string, at time.Time) string {
	switch period {
	case "day":
		return dayTable + at.UTC().Format(time.DateOnly)
	case "week":
		year, week := at.UTC().ISOWeek()
		return fmt.Sprintf("%s%d-W%02d", weekTable, year, week)
	case "all":
		return allTable
	}
	return ""
}

// No route reads the leaderboard of a day or a week that is over, so it is not kept.
// A day's grace covers a request at midnight, and clocks that differ.
const periodGrace = 24 * time.Hour

func (t Table) past(now time.Time) bool {
	return t.is(dayTable) && t.prefix < periodAt("day", now.Add(-periodGrace)) ||
		t.is(weekTable) && t.prefix < periodAt("week", now.Add(-periodGrace))
}

// dropPastStep deletes one key of a past leaderboard.
func dropPastStep(tx *bbolt.Tx) (bool, error) {
	rows := tx.Bucket(tables.bucket())
	for _, kind := range []string{dayTable, weekTable} {
		if key := disk.FirstUnder(rows, []byte(kind), nil); (Table{prefix: string(key)}).past(time.Now()) {
			return true, rows.Delete(key)
		}
	}
	return false, nil
}

// Leaderboard is each player's best ranked run in the "day" or "week" of an
// instant, or of "all" time. It reports false for any other period.
// A period that ended over a day ago has no rows.
func Leaderboard(game, category, period string, at time.Time) (Table, bool) {
	name := periodAt(period, at)
	return Table{prefix: name + "/" + game + "/" + category + "\x00"}, name != ""
}

// The kinds of leaderboard, beside that of all runs by time. Each stands in a table's prefix before its last byte.
const (
	bySpeed      = "\x01s"
	byEfficiency = "\x01e"
	withNoFlags  = "\x01n"
	ofBots       = "\x01b"
)

// By returns a leaderboard in an order: by "time", by "speed" in 3BV a second, or by "efficiency"; and of all
// runs or only of those with no flags. It reports false for any other order.
func (t Table) By(order string, noFlags bool) (Table, bool) {
	mark, ok := map[string]string{"time": "", "speed": bySpeed, "efficiency": byEfficiency}[order]
	if noFlags {
		t = t.by(withNoFlags)
	}
	return t.by(mark), ok
}

// OfBots returns the same leaderboard for declared bots. It must come before [Table.By].
func (t Table) OfBots() Table { return t.by(ofBots) }

func (t Table) by(mark string) Table {
	return Table{prefix: strings.TrimSuffix(t.prefix, "\x00") + mark + "\x00"}
}

func (t Table) isBy(mark string) bool {
	return !t.is(triesTable) && strings.HasSuffix(t.prefix, mark+"\x00")
}

// Tries is each player's first run of one puzzle.
func Tries(challenge string) Table {
	const hashBytes = 12
	sum := sha256.Sum256([]byte(challenge))
	return Table{prefix: triesTable + string(sum[:hashBytes])}
}

// SeenBy returns [Tries] without the races in unlisted rooms, but for those that a player was in. Anyone else is "".
func (t Table) SeenBy(player string) Table { return Table{t.prefix, &player} }

// rankKey sorts honest runs before assisted ones, and then by progress, time and who did it first.
func rankKey(row protocol.Row, player uuid.UUID) []byte {
	timeMs := uint64(row.TimeMs)
	if row.Status == protocol.Playing {
		timeMs = math.MaxUint64
	}
	behind := uint32((1 - row.Progress) * 1e9)
	if row.Assisted {
		behind |= 1 << 31
	}
	key := binary.BigEndian.AppendUint32(nil, behind)
	return append(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(key, timeMs), uint64(row.At)), player[:]...)
}

// scoreBytes is the length of a rank key without its player.
const scoreBytes = 4 + 8 + 8

func timeIn(rankKey []byte) []byte { return rankKey[4 : 4+8] }

func (t Table) rowKey(rankKey []byte) []byte { return append([]byte(t.prefix+"r"), rankKey...) }

func (t Table) playerKey(player uuid.UUID) []byte { return append([]byte(t.prefix+"p"), player[:]...) }

// tables has the leaderboards and the first tries at each puzzle. A row is two keys:
//
//	table, "r", rank key → the run's reference
//	table, "p", player   → the rank key without the player
//
// A first try that has expired keeps the second key alone, with its reference, so that no later run takes its place.
var tables = projection{
	name: "tables", version: 1,
	add: enterTables, remove: leaveTables,
	expire: func(rows *bbolt.Bucket, r run) error {
		return errors.Join(leaveTables(rows, r), enterTables(rows, run{r.id, r.result.Expire(), r.number, r.player}))
	},
	check: func(tx *bbolt.Tx, _, value []byte) (err error) {
		if len(value) != scoreBytes {
			_, err = referredRun(tx, value)
		}
		return err
	},
}

// tables returns those that a run may have a row in.
func (r run) tables() []Table {
	if r.racer().Practice || r.racer().Team != 0 || r.result.Readers != nil {
		return nil
	}
	var all []Table
	if !r.racer().Bot {
		all = append(all, Tries(r.result.Challenge))
	}
	if r.racer().Ranked {
		for _, period := range periods {
			board, _ := Leaderboard(r.result.Game, r.result.Category, period, time.UnixMilli(r.result.EndedAt))
			if r.racer().Bot {
				board = board.OfBots()
			}
			all = append(all, board)
			if figures := r.racer().Figures; figures != nil {
				all = append(all, board.by(bySpeed), board.by(byEfficiency))
				if figures.NoFlags {
					board = board.by(withNoFlags)
					all = append(all, board, board.by(bySpeed), board.by(byEfficiency))
				}
			}
		}
	}
	return all
}

// An entry is a row of the projection. One that has expired has no rank key.
type entry struct{ rankKey, reference []byte }

// entryIn puts a table's own score in the place of the time, in millionths and so that less is better.
func (r run) entryIn(t Table) entry {
	if r.result.Expired {
		return entry{reference: r.reference()}
	}
	row := r.result.Row("", r.number)
	if f := (*engine.Figures)(r.racer().Figures); t.isBy(bySpeed) {
		row.TimeMs = math.MaxInt64 - f.Speed(row.TimeMs).Millionths()
	} else if t.isBy(byEfficiency) {
		row.TimeMs = math.MaxInt64 - f.Efficiency().Millionths()
	}
	return entry{rankKey(row, r.player), r.reference()}
}

// entryOf returns a player's row, which is empty if they have none.
func (t Table) entryOf(rows *bbolt.Bucket, player uuid.UUID) entry {
	score := rows.Get(t.playerKey(player))
	if len(score) != scoreBytes {
		return entry{reference: score}
	}
	key := slices.Concat(score, player[:])
	return entry{key, rows.Get(t.rowKey(key))}
}

// prefers says which of a player's runs the table shows: the better on a leaderboard, and
// otherwise the earlier. So runs can be entered in any order, and more than once.
func (t Table) prefers(next, old entry) bool {
	if old.reference == nil {
		return true
	}
	if !t.is(triesTable) && !bytes.Equal(timeIn(next.rankKey), timeIn(old.rankKey)) {
		return bytes.Compare(timeIn(next.rankKey), timeIn(old.rankKey)) < 0
	}
	return bytes.Compare(next.reference, old.reference) < 0
}

func enterTables(rows *bbolt.Bucket, r run) (err error) {
	now := time.Now()
	for _, t := range r.tables() {
		next, old := r.entryIn(t), t.entryOf(rows, r.player)
		if t.past(now) || !t.prefers(next, old) {
			continue
		}
		if old.rankKey != nil {
			err = errors.Join(err, rows.Delete(t.rowKey(old.rankKey)))
		}
		if next.rankKey == nil {
			err = errors.Join(err, rows.Put(t.playerKey(r.player), next.reference))
			continue
		}
		err = errors.Join(err, rows.Put(t.playerKey(r.player), next.rankKey[:scoreBytes]), rows.Put(t.rowKey(next.rankKey), next.reference))
	}
	return err
}

func leaveTables(rows *bbolt.Bucket, r run) (err error) {
	reference := r.reference()
	for _, t := range r.tables() {
		// A past table loses its players' keys first, so the row is found by its own key.
		if key := t.rowKey(r.entryIn(t).rankKey); bytes.Equal(rows.Get(key), reference) || bytes.Equal(rows.Get(t.playerKey(r.player)), reference) {
			err = errors.Join(err, rows.Delete(key), rows.Delete(t.playerKey(r.player)))
		}
	}
	return err
}
