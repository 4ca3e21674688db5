package storage

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
)

// garble damages the first record of a bucket.
func garble(t *testing.T, s *Store, bucket []byte) {
	check(t, s.db.Update(func(tx *bbolt.Tx) error {
		return tx.Bucket(bucket).Put(disk.FirstUnder(tx.Bucket(bucket), nil, nil), []byte("garbled"))
	}))
}

func TestDamagedResultStopsNoJobAndCanBeRemoved(t *testing.T) {
	ada, lin := uuid.UUID{1}, uuid.UUID{2}
	for name, drop := range map[string]func(*Store, uuid.UUID) error{
		"by its id":     func(s *Store, id uuid.UUID) error { return s.RemoveResult(t.Context(), id) },
		"by an erasure": func(s *Store, _ uuid.UUID) error { return s.Erase(t.Context(), ada) },
	} {
		s, damaged, removed := byHand(t, t.TempDir()), solo(ada, "expert", 5), solo(lin, "expert", 6)
		damaged.Standings = append(damaged.Standings, solo(lin, "expert", 7).Standings...)
		for _, result := range []*protocol.Result{damaged, removed, solo(lin, "expert", 8)} {
			check(t, s.Save(t.Context(), result))
		}
		garble(t, s, resultsBucket)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), damaged.Result) {
			t.Errorf("checking gave %v", err)
		}
		check(t, errors.Join(s.RemoveResult(t.Context(), uuid.MustParse(removed.Result)), drop(s, uuid.MustParse(damaged.Result)), s.finishUpkeep(), s.Check()))
		if got := must(s.Profile(lin)); len(got.Recent) != 1 || got.Stats[0].Played != 1 || holding(s, ada[:]) != nil {
			t.Errorf("dropped %s, it leaves %+v", name, got)
		}
	}
}

func TestDamagedStatisticsAreRecountedAndSpoilNoSave(t *testing.T) {
	s, ada := byHand(t, t.TempDir()), uuid.New()
	check(t, s.Save(t.Context(), solo(ada, "expert", 5)))
	garble(t, s, statistics.bucket())
	check(t, errors.Join(s.Save(t.Context(), solo(ada, "expert", 6)), s.finishUpkeep()))
	if got := must(s.Profile(ada)).Stats[0]; got.Played != 2 || got.BestMs != 5 {
		t.Errorf("got %+v", got)
	}
}

func TestNodeDoesNotSkipAChangeForDamageOfItsOwn(t *testing.T) {
	s, log, from := byHand(t, t.TempDir()), &list{}, Position{Cluster: "c", Next: 1}
	row := protocol.Row{Player: uuid.NewString()}
	check(t, s.BeginDaily(t.Context(), "maze", protocol.DailyOn(monday), row))
	garble(t, s, dailyTriesBucket)
	must(s.Apply(t.Context(), from, nil))
	s.Share(log)
	check(t, s.BeginDaily(t.Context(), "maze", protocol.DailyOn(monday), row))
	_, err := s.Apply(t.Context(), from, log.changes)
	if position, _, _ := s.Position(); !disk.IsDamage(err) || position != from {
		t.Errorf("got %v, at %v", err, position)
	}
}

func TestDamagedJobIsSetAsideAndTheOthersAreDone(t *testing.T) {
	s, ada, lin := byHand(t, t.TempDir()), uuid.UUID{1}, uuid.UUID{2}
	check(t, errors.Join(s.Save(t.Context(), solo(ada, "expert", 5)), s.Save(t.Context(), solo(lin, "expert", 6))))
	check(t, s.db.Update(func(tx *bbolt.Tx) error { return errors.Join(beginErasing(tx, ada), beginErasing(tx, lin)) }))
	garble(t, s, jobsBucket)
	var failed []string
	s.Attach(Hooks{JobFailed: func(job string, _ error) { failed = append(failed, job) }})
	if err := s.finishUpkeep(); !disk.IsDamage(err) || len(failed) != 1 || !strings.Contains(failed[0], ada.String()) || holding(s, lin[:]) != nil {
		t.Errorf("got %v, and %v has failed", err, failed)
	}
}

func TestJournalThatIsCutShortGivesItsRoomsAsTheyWereBefore(t *testing.T) {
	s := byHand(t, t.TempDir())
	must(s.Rooms())
	for i, page := range []string{"whole", "cut", "later"} {
		check(t, s.Journal(t.Context(), []Entry{{Room: "BBBBBB", Page: []byte(page), Whole: i == 0}})[0])
	}
	garble(t, s, journalBucket)
	if pages := must(s.Rooms())["BBBBBB"]; len(pages) != 1 || string(pages[0]) != "whole" {
		t.Errorf("got %q", pages)
	}
}

func TestChangeThatCannotBePreparedIsLeftOutAndStopsNoNode(t *testing.T) {
	s, from := byHand(t, t.TempDir()), Position{Cluster: "c", Next: 1}
	refused, err := s.Apply(t.Context(), from, [][]byte{must(deflateJSON(change{Kind: kindSave}))})
	if position, _, _ := s.Position(); err != nil || refused[1] == nil || position.Next != 2 {
		t.Errorf("got %v and %v, at %v", err, refused, position)
	}
}
