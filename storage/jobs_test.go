package storage

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
)

var histories = flag.Int("histories", 40, "how many seeded histories of changes to try")

// byHand returns a store that does no upkeep unless it is told to.
func byHand(t *testing.T, dir string) *Store {
	db := must(bbolt.Open(filepath.Join(dir, fileName), 0o600, &bbolt.Options{NoSync: true}))
	s := &Store{db: db, log: quiet, writer: disk.StartWriter(db), keptUp: make(chan struct{})}
	s.Attach(Hooks{})
	close(s.keptUp)
	check(t, db.Update(s.prepare))
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

func takeSteps(t *testing.T, s *Store, count int) {
	check(t, s.db.Update(func(tx *bbolt.Tx) (err error) {
		for next := firstOf(s.rebuildStep, s.jobSteps(nil, anyPlayer)); count > 0 && err == nil; count-- {
			_, err = next(tx)
		}
		return err
	}))
}

// loseProjections leaves a file as a release with new versions of them finds it.
func loseProjections(t *testing.T, s *Store, lost ...*projection) {
	check(t, s.db.Update(func(tx *bbolt.Tx) (err error) {
		for _, p := range lost {
			err = errors.Join(err, tx.DeleteBucket(p.bucket()))
		}
		return errors.Join(err, s.prepareProjections(tx))
	}))
}

func sharedRows(s *Store) map[string]string {
	// A file that has not yet erased a result takes its removal, and so queues a follow-up, which then finds nothing to do.
	records := slices.DeleteFunc(slices.Clone(recordBuckets), func(name []byte) bool { return bytes.Equal(name, followUpsBucket) })
	return dump(s, slices.Concat(records, [][]byte{history.bucket(), statistics.bucket(), tables.bucket(), answers.bucket()})...)
}

func difference(got, want map[string]string) (keys []string) {
	both := maps.Clone(got)
	maps.Copy(both, want)
	for key := range both {
		a, inGot := got[key]
		if b, inWanted := want[key]; a != b || inGot != inWanted {
			keys = append(keys, fmt.Sprintf("%q: got %q, want %q\n", key, a, b))
		}
	}
	return keys
}

// someChanges has four players race, alone, together and against ghosts, while they and their results are removed.
func someChanges(random *rand.Rand) (changes []change) {
	var saved []*protocol.Result
	anyone := func() uuid.UUID { return uuid.UUID{byte(1 + random.IntN(4))} }
	for range 60 {
		switch choice := random.IntN(20); {
		case choice == 0:
			changes = append(changes, change{Kind: kindErase, ID: anyone()})
		case choice == 1:
			changes = append(changes, change{Kind: kindRemoveName, ID: anyone()})
		case choice == 4 && len(saved) > 0:
			from := saved[random.IntN(len(saved))]
			if number := random.IntN(len(from.Standings)); !from.Standings[number].Ghost {
				changes = append(changes, change{Kind: kindRemoveRun, ID: uuid.MustParse(from.Result), Racer: number})
			}
		case choice < 4 && len(saved) > 0:
			changes = append(changes, change{Kind: kindRemoveResult, ID: uuid.MustParse(saved[random.IntN(len(saved))].Result)})
		default:
			player := anyone()
			result := ranked(player, 1+random.Int64N(9), time.Now())
			result.Challenge, result.Category = fmt.Sprint(random.IntN(3)), fmt.Sprint(random.IntN(2))
			if rival := anyone(); rival != player && choice%2 == 0 {
				result.Standings = append(result.Standings, solo(rival, "", -5).Standings...)
			} else if choice%3 == 0 && len(saved) > 0 {
				source := saved[random.IntN(len(saved))]
				result.Ghost = &protocol.Run{Result: source.Result, Player: source.Standings[0].Player}
				result.Standings = append(result.Standings, protocol.Standing{Player: uuid.UUID{0xff}.String(), Name: "Ada", Ghost: true})
			}
			saved, changes = append(saved, result), append(changes, change{Kind: kindSave, Result: result})
		}
	}
	return changes
}

func TestFilesEndAlikeAtAnyPaceOfJobsAndRebuilds(t *testing.T) {
	for seed := range uint64(*histories) {
		random := rand.New(rand.NewPCG(seed, 0))
		prompt, slow := byHand(t, t.TempDir()), byHand(t, t.TempDir())
		for _, c := range someChanges(random) {
			// What is gone from one file may still be in the other, so either may refuse a removal.
			for _, s := range []*Store{prompt, slow} {
				if err := s.write(t.Context(), c); !errors.Is(err, ErrNotFound) {
					check(t, err)
				}
			}
			check(t, prompt.finishUpkeep())
			takeSteps(t, slow, random.IntN(3))
			if random.IntN(30) == 0 {
				loseProjections(t, slow, projections[random.IntN(len(projections))])
			}
		}
		check(t, errors.Join(slow.finishUpkeep(), slow.Check()))
		want := sharedRows(prompt)
		if wrong := difference(sharedRows(slow), want); wrong != nil {
			t.Fatalf("seed %d, at a slow pace:\n%s", seed, wrong)
		}
		loseProjections(t, slow, projections...)
		check(t, slow.finishUpkeep())
		if wrong := difference(sharedRows(slow), want); wrong != nil {
			t.Fatalf("seed %d, rebuilt:\n%s", seed, wrong)
		}
	}
}

func TestErasureThatACrashCutShortIsFinished(t *testing.T) {
	dir, ada := t.TempDir(), uuid.New()
	s := byHand(t, dir)
	for range 9 {
		check(t, s.Save(t.Context(), ranked(ada, 5, time.Now())))
	}
	check(t, s.write(t.Context(), change{Kind: kindErase, ID: ada}))
	takeSteps(t, s, 3)
	if left := len(must(s.History(ada, "", 99)).Results); left != 6 {
		t.Fatalf("%d results are left after three steps", left)
	}
	check(t, s.Close())
	s = open(t, dir)
	eventually(t, func() bool { return holding(s, ada[:]) == nil })
}

func eventually(t *testing.T, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came about")
		}
	}
}

func TestChangesThatFollowALargeErasureDoNotWaitForIt(t *testing.T) {
	s, log, ada, from := byHand(t, t.TempDir()), &list{}, uuid.New(), Position{Cluster: "c", Next: 1}
	check(t, s.db.Update(func(tx *bbolt.Tx) (err error) {
		for range 5000 {
			err = errors.Join(err, must(pack(ranked(ada, 5, time.Now()))).insert(tx))
		}
		return err
	}))
	s.Share(log)
	later := ranked(ada, 7, time.Now())
	check(t, errors.Join(s.write(t.Context(), change{Kind: kindErase, ID: ada}), s.Save(t.Context(), later)))
	must(s.Apply(t.Context(), from, log.changes))
	if left := must(s.History(ada, "", 2)).Results; len(left) != 2 || left[0].Result != later.Result {
		t.Fatalf("the later result should be there, and the erasure under way, but got %+v", left)
	}
	check(t, s.finishUpkeep())
	if got := must(s.Profile(ada)); len(got.Recent) != 1 || got.Stats[0].Played != 1 || got.Stats[0].BestMs != 7 {
		t.Errorf("got %+v", got)
	}
}

func TestProjectionIsNotReadUntilItIsWhole(t *testing.T) {
	s, ada := byHand(t, t.TempDir()), uuid.New()
	check(t, errors.Join(s.Save(t.Context(), solo(ada, "expert", 5)), s.Save(t.Context(), solo(ada, "expert", 6))))
	loseProjections(t, s, &statistics)
	takeSteps(t, s, 1)
	if _, err := s.Profile(ada); !errors.Is(err, errRebuilding) || len(must(s.History(ada, "", 9)).Results) != 2 {
		t.Errorf("got %v", err)
	}
}

func TestAnotherReleasesProjectionIsDeleted(t *testing.T) {
	dir, name := t.TempDir(), []byte(projectionPrefix+"statistics 0")
	check(t, open(t, dir).Close())
	tamper(t, filepath.Join(dir, fileName), func(tx *bbolt.Tx) error { return must(tx.CreateBucket(name)).Put([]byte("a"), []byte("b")) })
	s := open(t, dir)
	eventually(t, func() bool { return holding(s, name) == nil })
}

func TestLeaderboardOfAPastPeriodIsDropped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, now := byHand(t, t.TempDir()), time.Now()
		lastMonth := now.AddDate(0, -1, 0)
		check(t, errors.Join(s.Save(t.Context(), ranked(uuid.UUID{0xa0}, 5, lastMonth)), s.Save(t.Context(), ranked(uuid.UUID{0xb0}, 6, now))))
		if got := fmt.Sprint(times(s, "day", lastMonth, 1), times(s, "week", now, 1)); got != "[] [1:b:6]" {
			t.Errorf("got %s", got)
		}
		time.Sleep(9 * 24 * time.Hour)
		check(t, s.inSteps(t.Context(), dropPastStep))
		if left := holding(s, []byte(periodAt("day", now)), []byte(periodAt("week", now)), []byte(periodAt("day", lastMonth))); left != nil || len(times(s, "all", now, 9)) != 2 {
			t.Errorf("left are %s", left)
		}
	})
}

func TestUnrankedResultsExpireAndStatisticsStay(t *testing.T) {
	s, ada := byHand(t, t.TempDir()), uuid.New()
	lost, won, removed := solo(ada, "expert", -5), ranked(ada, 8, time.Now()), ranked(ada, 1, time.Now())
	lost.Standings[0].Name = "Loser" // all three are of one puzzle, at which this is the first try
	check(t, errors.Join(s.Save(t.Context(), lost), s.Save(t.Context(), won)))
	want := fmt.Sprint(must(s.Profile(ada)).Stats)
	check(t, errors.Join(s.Save(t.Context(), removed), s.ExpireUnranked(t.Context(), time.Now().Add(-time.Hour))))
	must(s.Result(uuid.MustParse(lost.Result)))

	check(t, errors.Join(s.ExpireUnranked(t.Context(), time.Now().Add(time.Hour)), s.RemoveResult(t.Context(), uuid.MustParse(removed.Result)), s.Check()))
	_, err := s.Result(uuid.MustParse(lost.Result))
	if got := must(s.Profile(ada)); !errors.Is(err, ErrNotFound) || fmt.Sprint(got.Stats) != want || len(got.Recent) != 1 || holding(s, []byte("Loser")) != nil {
		t.Errorf("got %v and %+v", err, got)
	}
	check(t, s.Save(t.Context(), solo(ada, "expert", 3)))
	if tries := must(s.Page(Tries(""), "", 9, ada)); len(tries.Rows) != 0 || tries.Own != nil {
		t.Errorf("a later run passes for the first try: %+v", tries)
	}
	before := sharedRows(s)
	loseProjections(t, s, projections...)
	check(t, s.finishUpkeep())
	if wrong := difference(sharedRows(s), before); wrong != nil {
		t.Errorf("rebuilt:\n%s", wrong)
	}
	if check(t, s.Erase(t.Context(), ada)); holding(s, ada[:]) != nil {
		t.Errorf("after erasing, %s are left", holding(s, ada[:]))
	}
}

func TestSnapshotThatLacksBucketsLoads(t *testing.T) {
	source, ada := byHand(t, t.TempDir()), uuid.New()
	check(t, source.Save(t.Context(), ranked(ada, 5, time.Now())))
	want := sharedRows(source)
	check(t, source.db.Update(func(tx *bbolt.Tx) error {
		return errors.Join(tx.DeleteBucket(ghostsBucket), tx.DeleteBucket(tables.bucket()))
	}))
	var snapshot bytes.Buffer
	s := byHand(t, t.TempDir())
	check(t, errors.Join(s.Save(t.Context(), ranked(uuid.New(), 1, time.Now())), source.Backup(&snapshot), s.Load(t.Context(), &snapshot), s.finishUpkeep()))
	if wrong := difference(sharedRows(s), want); wrong != nil {
		t.Errorf("%s", wrong)
	}
}
