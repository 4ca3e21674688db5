package storage

import (
	"bytes"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage/internal/disk"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, dir string) *Store {
	t.Helper()
	s, err := Open(dir, quiet)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return s
}

// dump returns every row of some buckets, as "bucket key" → value.
func dump(s *Store, buckets ...[]byte) map[string]string {
	rows := map[string]string{}
	must(0, s.db.View(func(tx *bbolt.Tx) error {
		return tx.ForEach(func(name []byte, bucket *bbolt.Bucket) error {
			if len(buckets) == 0 || slices.ContainsFunc(buckets, func(b []byte) bool { return bytes.Equal(b, name) }) {
				for key, value := range disk.Under(bucket, nil) {
					rows[fmt.Sprintf("%s %s", name, key)] = string(value)
				}
			}
			return nil
		})
	}))
	return rows
}

// holding returns the rows that have any of some bytes in their key or value.
func holding(s *Store, traces ...[]byte) (rows []string) {
	for key, value := range dump(s) {
		if slices.ContainsFunc(traces, func(trace []byte) bool { return strings.Contains(key+value, string(trace)) }) {
			rows = append(rows, strconv.Quote(key))
		}
	}
	return rows
}

// solo makes a result: a win in that time, or a loss for a negative one.
func solo(player uuid.UUID, category string, timeMs int64) *protocol.Result {
	standing := protocol.Standing{Player: player.String(), Name: "Ada", Rank: 1, Status: protocol.Finished, TimeMs: timeMs}
	if timeMs < 0 {
		standing.Status, standing.TimeMs = protocol.Out, -timeMs
	}
	return &protocol.Result{
		Ended:    protocol.Ended{Result: must(uuid.NewV7()).String(), Saved: true, Standings: []protocol.Standing{standing}},
		Settings: protocol.Settings{Game: "mines"}, Category: category, Solo: true,
		Moves: map[string][]protocol.TimedMove{player.String(): {{At: 5, Move: engine.Move{Action: "reveal", Cell: 3}}}},
	}
}

func TestResultAndKeySurviveReopening(t *testing.T) {
	dir, result := filepath.Join(t.TempDir(), "made", "here"), solo(uuid.New(), "expert", 900)
	first := open(t, dir)
	check(t, first.Save(t.Context(), result))
	check(t, first.Close())
	second := open(t, dir)
	if got := must(second.Result(uuid.MustParse(result.Result))); !reflect.DeepEqual(got, result) {
		t.Errorf("got %+v, want %+v", got, result)
	}
	if !bytes.Equal(first.SigningKey(), second.SigningKey()) || bytes.Equal(first.SigningKey(), open(t, t.TempDir()).SigningKey()) {
		t.Error("the key must stay with its file")
	}
	if _, err := second.Result(uuid.New()); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestStatisticsCountEachResultOnce(t *testing.T) {
	s := open(t, t.TempDir())
	for _, player := range []uuid.UUID{{0x80}, uuid.Max, uuid.Nil} {
		var last *protocol.Result
		for _, timeMs := range []int64{400, 200, 300, -50, 700} {
			last = solo(player, "expert", timeMs)
			check(t, errors.Join(s.Save(t.Context(), last), s.Save(t.Context(), last)))
		}
		if got := must(s.Profile(player)).Recent; len(got) != 5 || got[0].Result != last.Result {
			t.Errorf("got %+v, want five, newest first", got)
		}
		for range 30 {
			check(t, s.Save(t.Context(), solo(player, "beginner", -1)))
		}
		got := must(s.Profile(player))
		if want := []protocol.Stats{
			{Game: "mines", Category: "beginner", Played: 30},
			{Game: "mines", Category: "expert", Played: 5, Won: 4, Timed: 4, BestMs: 200, MeanMs: 400, TotalMs: 1600, Streak: 1, BestStreak: 3},
		}; !reflect.DeepEqual(got.Stats, want) || len(got.Recent) != recentResults {
			t.Errorf("got %+v and %d recent results", got.Stats, len(got.Recent))
		}
	}
	if got := must(s.Profile(uuid.New())); len(got.Stats)+len(got.Recent) != 0 {
		t.Errorf("a stranger has %+v", got)
	}
}

func TestOneBadResultDoesNotSpoilASharedCommit(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	var saving sync.WaitGroup
	for i := range 64 {
		saving.Go(func() {
			result := solo(player, "expert", 100)
			if i%8 == 0 {
				result.Standings = append(result.Standings, protocol.Standing{Player: "nobody"})
			}
			if err := s.Save(t.Context(), result); (err != nil) != (i%8 == 0) {
				t.Errorf("result %d: %v", i, err)
			}
		})
	}
	saving.Wait()
	if played := must(s.Profile(player)).Stats[0].Played; played != 56 {
		t.Fatalf("%d results were counted, want 56", played)
	}
}

func tamper(t *testing.T, path string, change func(*bbolt.Tx) error) {
	db := must(bbolt.Open(path, 0o600, nil))
	check(t, errors.Join(db.Update(change), db.Close()))
}

func TestBadFileIsRefusedUntouchedWithWhatToDo(t *testing.T) {
	const damaged = "is damaged .*restore it from a backup"
	page := os.Getpagesize()
	overwrite := func(change func([]byte) []byte) func(*testing.T, string) {
		return func(t *testing.T, path string) { check(t, os.WriteFile(path, change(must(os.ReadFile(path))), 0o600)) }
	}
	for name, c := range map[string]struct {
		spoil func(t *testing.T, path string)
		want  string
	}{
		"text":      {overwrite(func([]byte) []byte { return []byte("hello") }), damaged},
		"noise":     {overwrite(func(b []byte) []byte { return bytes.Repeat([]byte{0xa5}, len(b)) }), damaged},
		"cut short": {overwrite(func(b []byte) []byte { return b[:4*page] }), damaged},
		"zeroed pages": {overwrite(func(b []byte) []byte {
			clear(b[2*page:])
			return b
		}), damaged},
		"wild pages": {overwrite(func(b []byte) []byte {
			for at := 2 * page; at < len(b); at += page {
				copy(b[at+16:], bytes.Repeat([]byte{0x7e}, 64))
			}
			return b
		}), damaged},
		"another program's": {func(t *testing.T, path string) {
			tamper(t, path, func(tx *bbolt.Tx) error { return tx.DeleteBucket(metaBucket) })
		}, "other program"},
		"newer": {func(t *testing.T, path string) {
			tamper(t, path, func(tx *bbolt.Tx) error { return tx.Bucket(metaBucket).Put(formatKey, []byte("99")) })
		}, "has format 99 .*run the newer release"},
		"locked": {func(t *testing.T, path string) { open(t, filepath.Dir(path)) }, "is locked by another process: stop"},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			s, path := open(t, dir), filepath.Join(dir, fileName)
			for range 40 {
				check(t, s.Save(t.Context(), solo(uuid.New(), "expert", 1)))
			}
			check(t, s.Close())
			c.spoil(t, path)
			before := must(os.ReadFile(path))
			if _, err := Open(dir, quiet); err == nil || !regexp.MustCompile(c.want).MatchString(err.Error()) || !strings.Contains(err.Error(), path) {
				t.Errorf("got %v, want %q and the path", err, c.want)
			}
			if !bytes.Equal(before, must(os.ReadFile(path))) {
				t.Error("the file was changed")
			}
		})
	}
}

func TestUnwritableDirectoryNamesThePathTheUserAndTheRemedy(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	check(t, os.WriteFile(file, nil, 0o600))
	dir := filepath.Join(file, "data") // not even root can make this
	want := fmt.Sprintf("user id %d cannot write to %s", os.Getuid(), dir)
	if _, err := Open(dir, quiet); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "--data") {
		t.Fatalf("got %v, want %q", err, want)
	}
}

var quiet = slog.New(slog.DiscardHandler)
