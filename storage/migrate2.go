package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/migrate"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// Formats 1 and 2 kept the wire's types as JSON, and differ only in that format 1 had no
// journal. Their statistics, histories and other tables are not read: they follow from the results.
const (
	oldResults = "results" // result → protocol.Result without moves
	oldMoves   = "moves"   // result → its Moves, deflated
	oldTables  = "tables"  // table, a zero byte, rank key → protocol.Row, with "try"
	oldDaily   = "daily/"  // begins the name of a daily table, which goes on with game/date
)

// fromFormat2 converts the daily tries before the results, which are marked as practice by them.
func (s *Store) fromFormat2() migrate.Plan {
	return migrate.Plan{
		Begin:   func(from, to *bbolt.Tx) error { return errors.Join(s.prepareBuckets(to), carryMeta(from, to)) },
		Counted: oldResults,
		Conversions: []migrate.Conversion{
			unchanged(triedBucket), unchanged(roomsBucket), unchanged(journalBucket),
			{Bucket: oldTables, Prefix: oldDaily, Convert: convertTry},
			{Bucket: oldResults, Beside: oldMoves, Convert: convertResult},
		},
	}
}

func unchanged(bucket []byte) migrate.Conversion {
	return migrate.Conversion{Bucket: string(bucket), Convert: func(old migrate.Record) (edit, error) {
		return func(tx *bbolt.Tx) error { return tx.Bucket(bucket).Put(old.Key, old.Value) }, nil
	}}
}

// carryMeta copies what is in no conversion.
func carryMeta(from, to *bbolt.Tx) (err error) {
	for _, key := range [][]byte{signingKey, positionKey} {
		if value := from.Bucket(metaBucket).Get(key); value != nil {
			err = errors.Join(err, to.Bucket(metaBucket).Put(key, value))
		}
	}
	if segments := from.Bucket(journalBucket); segments != nil {
		err = errors.Join(err, to.Bucket(journalBucket).SetSequence(segments.Sequence()))
	}
	return err
}

func convertTry(old migrate.Record) (edit, error) {
	var row struct {
		protocol.Row
		Try string `json:"try"`
	}
	if err := json.Unmarshal(old.Value, &row); err != nil {
		return nil, err
	}
	name, _, _ := bytes.Cut(old.Key[len(oldDaily):], []byte{0})
	game, date, _ := strings.Cut(string(name), "/")
	player, err := uuid.Parse(row.Player)
	slot := trySlot{DailyTries(game, date), player}
	return func(tx *bbolt.Tx) error { return slot.put(tx, record.TryFrom(row.Row, row.Try)) }, err
}

func convertResult(old migrate.Record) (edit, error) {
	var result protocol.Result
	err := json.Unmarshal(old.Value, &result)
	if old.Beside != nil { // the moves may have expired
		err = errors.Join(err, inflateJSON(old.Beside, &result.Moves))
	}
	if err != nil {
		return nil, err
	}
	packed, err := pack(withAssistedMarked(&result))
	return func(tx *bbolt.Tx) error {
		for _, r := range runsOf(packed.id, packed.result) {
			if err := markPractice(tx, r); err != nil {
				return err
			}
			if r.racer().Practice { // which those formats did not say
				packed.result.Daily.Practice = true
			}
		}
		return packed.put(tx)
	}, err
}

// withAssistedMarked returns the result, or a copy if a run in it lacks the mark. The release of
// format 2 marked no assisted run, in its files or in a cluster's log.
func withAssistedMarked(result *protocol.Result) *protocol.Result {
	// The maze's names were the only option that assisted.
	var options struct{ ShowNames bool }
	if bytes.Contains(result.Settings.Puzzle, []byte("showNames")) {
		_ = json.Unmarshal(result.Settings.Puzzle, &options) // options that cannot be read show no names
	}
	unmarked := func(s protocol.Standing) bool { return !s.Assisted && (s.Hints > 0 || options.ShowNames && !s.Ghost) }
	if !slices.ContainsFunc(result.Standings, unmarked) {
		return result
	}
	marked := *result
	marked.Standings = slices.Clone(result.Standings)
	for i, standing := range marked.Standings {
		marked.Standings[i].Assisted = standing.Assisted || unmarked(standing)
	}
	return &marked
}
