package storage

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"
)

func segments(s *Store) (count int) {
	must(0, s.db.View(func(tx *bbolt.Tx) error {
		count = tx.Bucket(journalBucket).Stats().KeyN
		return nil
	}))
	return count
}

func TestJournalReadsBackAndIsTrimmed(t *testing.T) {
	dir, random, want := t.TempDir(), rand.New(rand.NewPCG(1, 2)), map[string][][]byte{}
	s := open(t, dir)
	for step := range 300 {
		var entries []Entry
		for _, i := range random.Perm(6)[:1+random.IntN(5)] {
			entry := Entry{Room: fmt.Sprint("room", i), Page: fmt.Append(nil, step)}
			switch luck := random.IntN(12); {
			case luck == 0:
				entry.Page, entry.Whole = nil, true
				delete(want, entry.Room)
			case luck == 1 || want[entry.Room] == nil:
				entry.Whole, want[entry.Room] = true, [][]byte{entry.Page}
			default:
				want[entry.Room] = append(want[entry.Room], entry.Page)
			}
			entries = append(entries, entry)
		}
		check(t, errors.Join(s.Journal(t.Context(), entries)...))
		if step%25 == 24 {
			check(t, s.Close())
			if s = open(t, dir); !reflect.DeepEqual(must(s.Rooms()), want) {
				t.Fatalf("step %d: got %q, want %q", step, must(s.Rooms()), want)
			}
		}
	}
	if segments(s) > 60 {
		t.Errorf("%d segments are kept", segments(s))
	}
	for room := range want {
		check(t, s.Journal(t.Context(), []Entry{{Room: room, Whole: true}})[0])
	}
	if segments(s) != 0 || len(must(s.Rooms())) != 0 {
		t.Errorf("closed rooms have left %d segments", segments(s))
	}
}

func TestOneBadResultCostsNoOtherRoomItsPageOrResult(t *testing.T) {
	s, good, bad := open(t, t.TempDir()), solo(uuid.New(), "expert", 900), solo(uuid.New(), "expert", 900)
	bad.Standings[0].Player = "nobody"
	errs := s.Journal(t.Context(), []Entry{{Room: "A", Page: []byte("a"), Whole: true, Result: bad}, {Room: "B", Page: []byte("b"), Whole: true, Result: good}})
	if _, err := s.Result(uuid.MustParse(good.Result)); errs[0] == nil || errs[1] != nil || err != nil || len(must(s.Rooms())) != 2 {
		t.Errorf("got %v and %v", errs, err)
	}
}

func TestResultWithTooLongAReplayIsKeptWithoutIt(t *testing.T) {
	s, result := open(t, t.TempDir()), solo(uuid.New(), "expert", 900)
	s.Attach(Hooks{MaxReplayBytes: 10})
	check(t, s.Save(t.Context(), result))
	if got := must(s.Result(uuid.MustParse(result.Result))); got.Moves != nil || !reflect.DeepEqual(got.Standings, result.Standings) {
		t.Errorf("got %+v", got)
	}
}

func FuzzSegment(f *testing.F) {
	f.Add(appendSized(nil, "page"))
	f.Fuzz(func(t *testing.T, segment []byte) {
		if field, rest, ok := cutSized(segment); ok && len(field)+len(rest) >= len(segment) {
			t.Fatalf("%x gave %x and %x", segment, field, rest)
		}
	})
}
