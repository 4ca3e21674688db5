package storage

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/storage/internal/disk"
	"github.com/flagrace/flagrace/storage/internal/migrate"
)

// largeOldFile returns a directory with the sample of format 2, to which results of one player have been added.
func largeOldFile(t *testing.T, player uuid.UUID, results int) (dir string) {
	dir = sampleDir(t, "format2")
	addOldResults(t, dir, player, results)
	return dir
}

func addOldResults(t *testing.T, dir string, player uuid.UUID, count int) {
	tamper(t, filepath.Join(dir, fileName), func(tx *bbolt.Tx) (err error) {
		moves := must(deflateJSON(solo(player, "", 1).Moves))
		for range count {
			result := solo(player, "expert", 5)
			id := uuid.MustParse(result.Result)
			result.Challenge, result.Moves = "added", nil
			err = errors.Join(err, tx.Bucket([]byte(oldResults)).Put(id[:], must(json.Marshal(result))), tx.Bucket([]byte(oldMoves)).Put(id[:], moves))
		}
		return err
	})
}

// upgradeAndKill upgrades in another process, which it kills as soon as the new file has grown.
// It reports false if the upgrade was over by then.
func upgradeAndKill(t *testing.T, dir string) bool {
	path := filepath.Join(dir, fileName+migrate.NewSuffix)
	before := disk.SizeOf(path)
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run", "^TestUpgradeGoesOnAfterKills$")
	child.Env = append(os.Environ(), "FLAGRACE_UPGRADE="+dir)
	check(t, child.Start())
	ended := make(chan error)
	go func() { ended <- child.Wait() }()
	for disk.SizeOf(path) <= before {
		select {
		case err := <-ended:
			check(t, err)
			return false
		case <-time.After(time.Millisecond):
		}
	}
	_ = child.Process.Kill() // it may have just ended
	_ = <-ended              //nolint:staticcheck // it says that it was killed
	return true
}

func TestUpgradeGoesOnAfterKills(t *testing.T) {
	if dir := os.Getenv("FLAGRACE_UPGRADE"); dir != "" {
		open(t, dir)
		return
	}
	const results = 5000 // several commits of a migration
	ada := uuid.New()
	dir := largeOldFile(t, ada, results)
	path := filepath.Join(dir, fileName)
	old, done := must(os.ReadFile(path)), 0
	for upgradeAndKill(t, dir) && must(inspect(path)) < Format {
		if !bytes.Equal(must(os.ReadFile(path)), old) {
			t.Fatal("the old file has been changed")
		}
		if progress := migrate.ProgressIn(path + migrate.NewSuffix); progress != nil {
			if progress.Done < done {
				t.Fatalf("it has gone back from %d results to %d", done, progress.Done)
			}
			done = progress.Done
		}
	}
	s := open(t, dir)
	check(t, s.Check())
	checkSample(t, s, "format2")
	if played := must(s.Profile(ada)).Stats[0].Played; done == 0 || played != results || len(must(os.ReadDir(dir))) != 2 {
		t.Errorf("the last kill came after %d results; %d are counted, and there are %v", done, played, must(os.ReadDir(dir)))
	}
	if kept := s.KeptBackups(); len(kept) != 1 || must(inspect(kept[0].Path)) != 2 || checkFile(kept[0].Path, never) != nil {
		t.Errorf("the backups from before the upgrade are %v", kept)
	}
}

func TestUpgradeBeginsAgainIfTheOldReleaseHasRunMeanwhile(t *testing.T) {
	ada, lin := uuid.New(), uuid.New()
	dir := largeOldFile(t, ada, 3)
	path := filepath.Join(dir, fileName)
	check(t, disk.View(path, func(from *bbolt.Tx) error {
		return (&Store{log: quiet}).fromFormat2().Convert(from, path+migrate.NewSuffix, quiet)
	}))
	addOldResults(t, dir, lin, 2)

	var said bytes.Buffer
	s := must(Open(dir, slog.New(slog.NewTextHandler(&said, nil))))
	defer func() { check(t, s.Close()) }()
	if must(s.Profile(ada)).Stats[0].Played != 3 || len(must(s.Profile(lin)).Recent) != 2 || !strings.Contains(said.String(), "is being upgraded\" results=0 of=") {
		t.Errorf("got %+v, and it said %s", must(s.Profile(lin)), &said)
	}
}

func TestUpgradeLeavesOutADamagedResultAndKeepsTheOldFile(t *testing.T) {
	dir := sampleDir(t, "format2")
	path := filepath.Join(dir, fileName)
	tamper(t, path, func(tx *bbolt.Tx) error { return tx.Bucket([]byte(oldResults)).Put(uuid.Max[:], []byte("{")) })
	old, before := must(os.ReadFile(path)), must(OpenReadOnly(dir))
	if err := errors.Join(before.Check(), before.Close()); err == nil || !strings.Contains(err.Error(), "is damaged (results ffff") {
		t.Errorf("checking gave %v", err)
	}
	if checkSample(t, open(t, dir), "format2"); !bytes.Equal(must(os.ReadFile(path+migrate.DamagedSuffix)), old) {
		t.Error("the old file was not kept as it was")
	}
}

func TestCheckAndBackupLeaveAnOldFileToItsRelease(t *testing.T) {
	dir := sampleDir(t, "format2")
	s := must(OpenReadOnly(dir))
	check(t, errors.Join(s.Check(), s.Backup(io.Discard), s.Close()))
	if !bytes.Equal(must(os.ReadFile(filepath.Join(dir, fileName))), unzip("testdata/format2.db.gz")) {
		t.Error("the file has been changed")
	}
}
