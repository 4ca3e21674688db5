package storage

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

// bulky is a result that takes about that many bytes.
func bulky(player uuid.UUID, size int) *protocol.Result {
	result, noise := solo(player, "expert", 1), make([]byte, size)
	rand.Read(noise)
	result.Challenge = "puzzle"
	result.Solution = []byte(`"` + strings.Map(func(r rune) rune { return 'a' + r%26 }, string(bytes.ToValidUTF8(noise, []byte("z")))) + `"`)
	return result
}

func TestNoReaderHoldsUpASaveThatGrowsTheFile(t *testing.T) {
	s := open(t, t.TempDir())
	unread, pipe := io.Pipe()
	backedUp := make(chan error)
	go func() { backedUp <- s.Backup(pipe) }()
	must(unread.Read(make([]byte, 1)))
	reading := must(s.db.Begin(false))

	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for i := 0; i < 20 && ctx.Err() == nil; i++ {
		if err := s.Save(ctx, bulky(uuid.New(), 200_000)); err != nil {
			t.Error(err)
		}
	}
	check(t, reading.Rollback())
	check(t, unread.Close())
	if <-backedUp == nil || len(must(os.ReadDir(filepath.Dir(s.db.Path())))) != 1 {
		t.Error("a backup that was cut off passed for whole, or left its copy behind")
	}
}

func TestBackupHoldsNoErasedBytes(t *testing.T) {
	s, ada, lin := open(t, t.TempDir()), uuid.New(), uuid.New()
	for range 50 {
		result := bulky(ada, 5000)
		result.Standings[0].Name = "Adalind"
		check(t, s.Save(t.Context(), result))
	}
	check(t, s.Save(t.Context(), solo(lin, "expert", 5)))
	check(t, s.Erase(t.Context(), ada))
	var backup bytes.Buffer
	check(t, s.Backup(&backup))
	if live := must(os.ReadFile(s.db.Path())); !bytes.Contains(live, []byte("Adalind")) || bytes.Contains(backup.Bytes(), []byte("Adalind")) {
		t.Error("the erased name should lie in the file's free pages, and nowhere in the backup")
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), backup.Bytes(), 0o600))
	if restored := open(t, dir); len(must(restored.Profile(lin)).Recent) != 1 || !bytes.Equal(restored.SigningKey(), s.SigningKey()) {
		t.Error("the backup lacks a result or the key")
	}
}

func TestDamageInALargeFileIsReportedWhereItIsMet(t *testing.T) {
	dir := t.TempDir()
	s := must(Open(dir, quiet))
	var ids []uuid.UUID
	for range 60 {
		result := bulky(uuid.New(), readThroughBytes/15)
		check(t, s.Save(t.Context(), result))
		ids = append(ids, uuid.MustParse(result.Result))
	}
	check(t, s.Check())
	var moves int64
	check(t, s.db.View(func(tx *bbolt.Tx) error {
		moves = int64(tx.Bucket(logsBucket).Root()) * int64(s.db.Info().PageSize)
		return nil
	}))
	check(t, s.Close())
	file := must(os.OpenFile(filepath.Join(dir, fileName), os.O_WRONLY, 0))
	must(file.WriteAt(bytes.Repeat([]byte{0xff}, 64), moves))
	check(t, file.Close())

	s = open(t, dir)
	_, read := s.Result(ids[0])
	for what, err := range map[string]error{"reading": read, "saving": s.Save(t.Context(), bulky(uuid.New(), 9)), "checking": s.Check(), "backing up": s.Backup(io.Discard)} {
		if err == nil || !strings.Contains(err.Error(), "is damaged") {
			t.Errorf("%s gave %v", what, err)
		}
	}
	if rows := must(s.Page(Tries("puzzle"), "", 100, uuid.Nil)).Rows; len(rows) != 60 {
		t.Errorf("what is sound gave %d rows", len(rows))
	}
}

func TestFileCutToNothingIsRefused(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, fileName), nil, 0o600))
	if _, err := Open(dir, quiet); err == nil || !strings.Contains(err.Error(), "it is empty") {
		t.Fatalf("got %v", err)
	}
}

func TestBackupThatIsTakenWhileResultsAreSavedIsSound(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	entries := make([]Entry, 300)
	for i := range entries {
		entries[i] = Entry{Room: "ROOM", Whole: true, Result: solo(player, "expert", 9)}
	}
	check(t, s.Journal(t.Context(), entries)[0])
	s.db.NoSync = true // for more commits during each copy
	ctx, stop := context.WithCancel(t.Context())
	var saving sync.WaitGroup
	defer saving.Wait()
	defer stop()
	saving.Go(func() {
		for i := 0; i < 3000 && s.Save(ctx, solo(uuid.New(), "expert", 9)) == nil; i++ {
			runtime.Gosched()
		}
	})
	for range 8 {
		var backup bytes.Buffer
		check(t, s.Backup(&backup))
		dir := t.TempDir()
		check(t, os.WriteFile(filepath.Join(dir, fileName), backup.Bytes(), 0o600))
		restored := open(t, dir)
		if check(t, restored.Check()); must(restored.Profile(player)).Stats[0].Played != 300 || !bytes.Equal(restored.SigningKey(), s.SigningKey()) {
			t.Fatal("the backup lacks results or the key")
		}
	}
}

func TestCheckReadsMoreThanResults(t *testing.T) {
	for _, bucket := range [][]byte{resultsBucket, logsBucket, dailyTriesBucket, history.bucket(), statistics.bucket(), tables.bucket()} {
		s, player := open(t, t.TempDir()), uuid.New()
		check(t, s.BeginDaily(t.Context(), "maze", protocol.DailyOn(monday), protocol.Row{Player: player.String()}))
		check(t, s.Save(t.Context(), solo(player, "expert", 9)))
		check(t, s.Check())
		garble(t, s, bucket)
		if err := s.Check(); err == nil || !strings.Contains(err.Error(), "is damaged") {
			t.Errorf("with %s garbled, got %v", bucket, err)
		}
	}
}

func TestCompactGivesSpaceBackAndKeepsTheRest(t *testing.T) {
	dir, ada, lin := t.TempDir(), uuid.New(), uuid.New()
	s := open(t, dir)
	for range 20 {
		check(t, s.Save(t.Context(), bulky(ada, 100_000)))
	}
	check(t, errors.Join(s.Save(t.Context(), ranked(lin, 5, monday)), s.Erase(t.Context(), ada)))
	want := readAll(s, []uuid.UUID{lin})
	check(t, s.Close())
	before, after, err := Compact(dir, quiet)
	check(t, err)
	if got := readAll(open(t, dir), []uuid.UUID{lin}); after > before/4 || !reflect.DeepEqual(got, want) {
		t.Errorf("from %d to %d bytes, and got %+v", before, after, got)
	}
}
