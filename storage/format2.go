package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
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

// conversions has the daily tries before the results, which are marked as practice by them.
var conversions = []conversion{
	unchanged(triedBucket), unchanged(roomsBucket), unchanged(journalBucket),
	{bucket: oldTables, prefix: oldDaily, convert: convertTry},
	{bucket: oldResults, beside: oldMoves, convert: convertResult},
}

func unchanged(bucket []byte) conversion {
	return conversion{bucket: string(bucket), convert: func(old oldRecord) (edit, error) {
		return func(tx *bbolt.Tx) error { return tx.Bucket(bucket).Put(old.key, old.value) }, nil
	}}
}

// carryMeta copies what is in no conversion.
func carryMeta(from, to *bbolt.Tx) (err error) {
	for _, key := range [][]byte{signingKey, placeKey} {
		if value := from.Bucket(metaBucket).Get(key); value != nil {
			err = errors.Join(err, to.Bucket(metaBucket).Put(key, value))
		}
	}
	if segments := from.Bucket(journalBucket); segments != nil {
		err = errors.Join(err, to.Bucket(journalBucket).SetSequence(segments.Sequence()))
	}
	return err
}

func countResults(from *bbolt.Tx) (count int) {
	if results := from.Bucket([]byte(oldResults)); results != nil {
		for range under(results, nil) {
			count++
		}
	}
	return count
}

func convertTry(old oldRecord) (edit, error) {
	var row struct {
		protocol.Row
		Try string `json:"try"`
	}
	if err := json.Unmarshal(old.value, &row); err != nil {
		return nil, err
	}
	name, _, _ := bytes.Cut(old.key[len(oldDaily):], []byte{0})
	game, date, _ := strings.Cut(string(name), "/")
	player, err := uuid.Parse(row.Player)
	slot := trySlot{DailyTries(game, date), player}
	return func(tx *bbolt.Tx) error { return slot.put(tx, record.TryFrom(row.Row, row.Try)) }, err
}

func convertResult(old oldRecord) (edit, error) {
	var result protocol.Result
	err := json.Unmarshal(old.value, &result)
	if old.beside != nil { // the moves may have expired
		err = errors.Join(err, inflateJSON(old.beside, &result.Moves))
	}
	if err != nil {
		return nil, err
	}
	packed, err := pack(&result)
	if err != nil {
		return nil, err
	}
	runs, err := runsOf(packed.id, packed.result)
	return func(tx *bbolt.Tx) error {
		for _, r := range runs {
			if err := markPractice(tx, r); err != nil {
				return err
			}
			if r.racer().Practice { // which those formats did not say
				packed.result.Daily.Practice = true
			}
		}
		return packed.put(tx, runs)
	}, err
}

// checkOldRecords reads all that an upgrade would.
func checkOldRecords(tx *bbolt.Tx) error {
	for progress := new(upgradeProgress); progress.Conversion < len(conversions); {
		if _, unreadable := progress.convertSome(tx); len(unreadable) > 0 {
			return unreadable[0]
		}
	}
	return nil
}
