package storage

import (
	"bytes"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/record"
)

// groups has what counts in the groups' tables. A race is added to its month's sums, and is taken from them
// again if it is removed. A daily try has a row of its own, since its points depend on the day's other tries.
//
//	group, 0, "m", month, player → [record.Tally]
//	group, 0, "d", date, player, result → [record.GroupTry]
var groups = projection{
	name: "groups", version: 1,
	add:    func(rows *bbolt.Bucket, r run) error { return countInGroup(rows, r, 1) },
	remove: func(rows *bbolt.Bucket, r run) error { return countInGroup(rows, r, -1) },
	expire: func(*bbolt.Bucket, run) error { return nil },
	check: func(_ *bbolt.Tx, key, value []byte) (err error) {
		if _, rest, _ := bytes.Cut(key, []byte{0}); bytes.HasPrefix(rest, []byte(groupDays)) {
			_, err = record.Decode[record.GroupTry](value)
		} else {
			_, err = record.Decode[record.Tally](value)
		}
		return err
	},
}

const groupMonths, groupDays = "m", "d"

func groupKey(group, kind, period string) []byte { return []byte(group + "\x00" + kind + period) }

func countInGroup(rows *bbolt.Bucket, r run, times int) error {
	group, period, racer := r.result.Group, r.result.Period, r.racer()
	if group == "" {
		return nil
	} else if len(period) == len(time.DateOnly) {
		key := slices.Concat(groupKey(group, groupDays, period), r.player[:], r.id[:])
		if times < 0 {
			return rows.Delete(key)
		}
		return disk.PutRecord(rows, key, record.GroupTry{Status: racer.Status, TimeMs: racer.TimeMs, Progress: racer.Progress})
	}
	key, sum := slices.Concat(groupKey(group, groupMonths, period), r.player[:]), record.Tally{}
	if stored, _ := disk.GetRecord[record.Tally](rows, key); stored != nil { // a damaged sum must not keep a result from being saved
		sum = *stored
	}
	if sum.Add(r.result.TallyOf(*racer), times); sum.Races <= 0 {
		return rows.Delete(key)
	}
	return disk.PutRecord(rows, key, sum)
}

// rescoring keeps the group's table right across a change to a result's ranks.
func rescoring(tx *bbolt.Tx, id uuid.UUID, result *record.Result, change func()) error {
	err := projectInto(tx, &groups, runsOf(id, result), groups.remove)
	change()
	return errors.Join(err, projectInto(tx, &groups, runsOf(id, result), groups.add))
}

// GroupRecords are the parts of a group's tables. They have no names and no ranks.
type GroupRecords struct {
	// Months has the sums of the races, and Days the tries at the daily puzzle.
	Months map[string][]protocol.GroupLine
	Days   map[string][]protocol.Row
}

// GroupRecords returns those of the periods that begin with a text: a month, a date, or "" for all.
func (s *Store) GroupRecords(group, period string) (GroupRecords, error) {
	found := GroupRecords{map[string][]protocol.GroupLine{}, map[string][]protocol.Row{}}
	const idBytes = len(uuid.Nil)
	err := s.view(func(tx *bbolt.Tx) error {
		rows, err := groups.rows(tx)
		if err != nil {
			return err
		}
		skip := len(groupKey(group, groupMonths, ""))
		for key, value := range disk.Under(rows, groupKey(group, groupMonths, period)) {
			sum, err := record.Decode[record.Tally](value)
			if err != nil {
				return disk.AsDamage(err)
			}
			month, player := string(key[skip:len(key)-idBytes]), uuid.UUID(key[len(key)-idBytes:])
			found.Months[month] = append(found.Months[month], protocol.GroupLine{Player: player.String(), Races: sum.Races, Wins: sum.Wins, Points: sum.Points})
		}
		for key, value := range disk.Under(rows, groupKey(group, groupDays, period)) {
			try, err := record.Decode[record.GroupTry](value)
			if err != nil {
				return disk.AsDamage(err)
			}
			date, ids := string(key[skip:len(key)-2*idBytes]), key[len(key)-2*idBytes:]
			found.Days[date] = append(found.Days[date], protocol.Row{
				Player: uuid.UUID(ids).String(), Result: uuid.UUID(ids[idBytes:]).String(), Status: protocol.Status(try.Status), TimeMs: try.TimeMs, Progress: try.Progress,
			})
		}
		return nil
	})
	return found, err
}
