package storage

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// A daily try is a record of its own and no projection: it counts from its first
// instant, whether or not a result follows.

// DailyTries is each player's first try at a daily puzzle.
func DailyTries(game, date string) Table {
	return Table{prefix: dailyTable + game + "/" + date + "\x00"}
}

// day is the reverse of [DailyTries]. It reports false for any other table.
func (t Table) day() (game, date string, daily bool) {
	name, daily := strings.CutPrefix(strings.TrimSuffix(t.prefix, "\x00"), dailyTable)
	game, date, _ = strings.Cut(name, "/")
	return game, date, daily
}

// DailySeed cannot be worked out without the data file's key.
func (s *Store) DailySeed(game, date string) engine.Seed {
	return engine.Seed(s.keyedHash("daily seed", game, date))
}

// UpgradedOn reports whether an earlier release may have dealt a day's puzzles from this file.
func (s *Store) UpgradedOn(date string) (that bool, err error) {
	err = s.view(func(tx *bbolt.Tx) error {
		that = string(upgradedOn(tx.Bucket(metaBucket))) == date
		return nil
	})
	return that, err
}

func upgradedOn(meta *bbolt.Bucket) []byte {
	if date := meta.Get(upgradedKey); date != nil {
		return slices.Clone(date)
	}
	return []byte(protocol.DailyOn(time.Now()).Date)
}

// keyedHash is 16 bytes that only the holder of the file can work out. What it
// hashes is longer than the 16 bytes that a token signs with the same key.
func (s *Store) keyedHash(parts ...string) []byte {
	mac := hmac.New(sha256.New, s.key)
	mac.Write([]byte(strings.Join(parts, "\x00")))
	return mac.Sum(nil)[:16]
}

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
	mark, slot := s.triedMark(game, daily.Date, player), trySlot{DailyTries(game, daily.Date), player}
	if tx.Bucket(triedBucket).Get(mark) == nil {
		return errors.Join(tx.Bucket(triedBucket).Put(mark, []byte{1}), slot.put(tx, record.TryFrom(row, daily.Try)))
	}
	first, err := slot.get(tx)
	if first == nil || first.Awaits == "" {
		return err
	}
	first.Awaits = ""
	return slot.put(tx, *first)
}

// triedMark is the key that says that a daily try is used. It outlasts an erasure, so it must not say whose it is.
func (s *Store) triedMark(game, date string, player uuid.UUID) []byte {
	return append([]byte(date), s.keyedHash("daily try", game, date, player.String())...)
}

// tried reports whether this is a daily table at which the player has used their try.
func (s *Store) tried(tx *bbolt.Tx, t Table, player uuid.UUID) bool {
	game, date, daily := t.day()
	return daily && tx.Bucket(triedBucket).Get(s.triedMark(game, date, player)) != nil
}

// Days returns a player's tries of today, and their streak.
func (s *Store) Days(player uuid.UUID, now time.Time) (protocol.Days, error) {
	days, tried, today := protocol.Days{Today: map[string]protocol.Row{}}, map[string]bool{}, protocol.DailyOn(now).Date
	err := s.view(func(tx *bbolt.Tx) error {
		for _, slot := range trySlotsOf(tx, player) {
			game, date, _ := slot.table.day()
			if tried[date] = true; date != today {
				continue
			}
			try, err := slot.get(tx)
			if try == nil {
				return err
			}
			days.Today[game] = try.Row()
		}
		return nil
	})
	day := now.UTC()
	if !tried[today] {
		day = day.AddDate(0, 0, -1)
	}
	for ; tried[protocol.DailyOn(day).Date]; day = day.AddDate(0, 0, -1) {
		days.Streak++
	}
	return days, err
}

// markPractice marks a daily run that is not the one in the day's table. The room
// has mostly said so already, but it cannot know of a try that began at the same instant.
func markPractice(tx *bbolt.Tx, r run) error {
	first, err := r.firstTry(tx)
	switch daily, racer := r.result.Daily, r.racer(); {
	case daily == nil:
	case first == nil:
		racer.Practice = true
	case first.Awaits != "" || first.Result != "":
		racer.Practice = first.Awaits != daily.Try && string(first.Result) != r.id.String()
	default:
		// Practice has closed the row before its try ended. That try is the run that began with the row.
		const startingMs = 3000
		racer.Practice = daily.Practice || !r.result.Interrupted && r.result.EndedAt-racer.TimeMs > first.At+startingMs
	}
	return err
}

// fillInTry puts a run in the day's table, if that is waiting for it.
func fillInTry(tx *bbolt.Tx, r run) error {
	first, err := r.firstTry(tx)
	if first == nil || r.racer().Practice || first.Awaits != r.result.Daily.Try {
		return err
	}
	try := record.TryFrom(r.result.Row(r.id.String(), r.number), "")
	try.Held = isHeld(*r.racer())
	return r.trySlot().put(tx, try)
}

// releaseTry gives a held run its row in the day's table.
func releaseTry(tx *bbolt.Tx, r run) error {
	first, err := r.firstTry(tx)
	if first == nil || string(first.Result) != r.id.String() {
		return err
	}
	first.Held = false
	return r.trySlot().put(tx, *first)
}

// deleteTry takes a run out of the day's table. The try stays used.
func deleteTry(tx *bbolt.Tx, r run) error {
	first, err := r.firstTry(tx)
	if first == nil || string(first.Result) != r.id.String() {
		return err
	}
	return r.trySlot().delete(tx)
}

// firstTry returns the player's try at a run's puzzle, or nil, as for any puzzle that is not a daily one.
func (r run) firstTry(tx *bbolt.Tx) (*record.Try, error) {
	if r.result.Daily == nil {
		return nil, nil
	}
	return r.trySlot().get(tx)
}

func (r run) trySlot() trySlot {
	return trySlot{DailyTries(r.result.Game, r.result.Daily.Date), r.player}
}

// A trySlot is where one player's try at one puzzle is kept. It keeps the try and its table's order alike.
type trySlot struct {
	table  Table
	player uuid.UUID
}

// trySlotsOf returns all that a player has filled: at most one a day for each game.
func trySlotsOf(tx *bbolt.Tx, player uuid.UUID) (slots []trySlot) {
	for key := range disk.Under(tx.Bucket(dailyTriesBucket), player[:]) {
		slots = append(slots, trySlot{Table{prefix: string(key[len(player):])}, player})
	}
	return slots
}

func (s trySlot) key() []byte { return append(s.player[:], s.table.prefix...) }

func (s trySlot) get(tx *bbolt.Tx) (*record.Try, error) {
	return disk.GetRecord[record.Try](tx.Bucket(dailyTriesBucket), s.key())
}

func (s trySlot) put(tx *bbolt.Tx, try record.Try) error {
	if err := errors.Join(s.delete(tx), disk.PutRecord(tx.Bucket(dailyTriesBucket), s.key(), try)); err != nil || try.Held {
		return err
	}
	return tx.Bucket(dailyTablesBucket).Put(s.table.rowKey(rankKey(try.Row(), s.player)), []byte{})
}

func (s trySlot) delete(tx *bbolt.Tx) error {
	old, err := s.get(tx)
	if old == nil {
		return err
	}
	return errors.Join(tx.Bucket(dailyTriesBucket).Delete(s.key()), tx.Bucket(dailyTablesBucket).Delete(s.table.rowKey(rankKey(old.Row(), s.player))))
}

func dailyRow(tx *bbolt.Tx, table Table, rankKey []byte) (protocol.Row, error) {
	try, err := trySlot{table, uuid.UUID(rankKey[scoreBytes:])}.get(tx)
	if try == nil {
		return protocol.Row{}, errors.Join(disk.Damage{Cause: "a daily table has a row without a try"}, err)
	}
	return try.Row(), nil
}
