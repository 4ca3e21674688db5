package storage

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

func TestAssistedRunSetsNoBestTimeAndRanksBelowHonestOnes(t *testing.T) {
	s, hinted, named, lost := open(t, t.TempDir()), uuid.UUID{1}, uuid.UUID{2}, uuid.UUID{3}
	runs := []*protocol.Result{solo(hinted, "expert", 100), solo(named, "expert", 200), solo(lost, "expert", -900)}
	runs[0].Standings[0].Hints, runs[0].Standings[0].Progress = 1, 1
	runs[1].Settings.Puzzle, runs[1].Standings[0].Progress = []byte(`{"showNames":true}`), 1
	for _, result := range runs {
		check(t, s.Save(t.Context(), result))
	}
	for _, player := range []uuid.UUID{hinted, named} {
		if p := must(s.Profile(player)); p.Stats[0].Won != 1 || p.Stats[0].Timed != 0 || !p.Recent[0].Standing.Assisted {
			t.Errorf("got %+v", p)
		}
	}
	page := must(s.Page(Tries(""), "", 2, named))
	if page.Rows[0].Player != lost.String() || page.Rows[0].Assisted || !page.Rows[1].Assisted || page.Own.Rank != 3 {
		t.Errorf("got %+v, and the own row %+v", page.Rows, page.Own)
	}
}

// The sample was written by the release of format 2. In it Ada wins Expert in 50 s
// with a hint and in 90 s without, and tries a daily puzzle twice. Lin loses Ada's first puzzle.
func TestEarlierReleasesAssistedRunsAndPracticeAreRecounted(t *testing.T) {
	dir, ada := t.TempDir(), uuid.UUID{0xad}
	check(t, os.WriteFile(filepath.Join(dir, fileName), unzip("testdata/unmarked.db.gz"), 0o600))
	s := open(t, dir)
	var stats, marks, tries []string
	profile := must(s.Profile(ada))
	for _, entry := range profile.Stats {
		stats = append(stats, fmt.Sprint(entry.Category, ":", entry.Played, ":", entry.BestMs))
	}
	for _, summary := range profile.Recent {
		result := must(s.Result(uuid.MustParse(summary.Result)))
		if result.Standings[0] != summary.Standing || fmt.Sprint(result.Daily) != fmt.Sprint(summary.Daily) || len(result.Moves) != 1 {
			t.Errorf("the history has %+v, and the result %+v", summary, result)
		}
		marks = append(marks, fmt.Sprint(summary.Standing.Assisted, summary.Daily != nil && summary.Daily.Practice))
	}
	for _, row := range must(s.Page(Tries("first"), "", 9, uuid.Nil)).Rows {
		tries = append(tries, row.Name)
	}
	const want = "[daily:1:0 expert:2:90000] [false true false false false false true false] [Lin Ada]"
	if got := fmt.Sprint(stats, marks, tries); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFirstTryThatPracticeCutShortStillCounts(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	var runs []*protocol.Result
	for i, try := range []string{"first", "second"} {
		daily, at := protocol.Daily{Date: "2026-12-01", Try: try}, int64(i+1)*60_000
		check(t, s.BeginDaily(t.Context(), "mines", daily, protocol.Row{Player: player.String(), Status: protocol.Playing, At: at}))
		result := solo(player, "daily", -70_000)
		result.Daily, result.EndedAt = &daily, at+70_005
		runs = append(runs, result)
	}
	for _, result := range runs {
		check(t, s.Save(t.Context(), result))
	}
	if p := must(s.Profile(player)); p.Stats[0].Played != 1 || !p.Recent[0].Daily.Practice || p.Recent[1].Daily.Practice {
		t.Errorf("got %+v", p)
	}
}

func TestWhatAnEarlierReleaseStoresLaterIsMarkedToo(t *testing.T) {
	dir, ada, alias := t.TempDir(), uuid.New(), uuid.New()
	s := must(Open(dir))
	hinted := solo(ada, "expert", 100)
	hinted.Standings[0].Hints = 1
	hinted.Standings = append(hinted.Standings, protocol.Standing{Player: alias.String(), Erased: true})
	// As that release saves it: unmarked, and with the alias credited.
	check(t, s.db.Update(func(tx *bbolt.Tx) (err error) {
		id := uuid.MustParse(hinted.Result)
		for _, standing := range hinted.Standings {
			player, summary := uuid.MustParse(standing.Player), protocol.Summary{Result: hinted.Result, Standing: standing}
			err = errors.Join(err, putJSON(tx.Bucket(historyBucket), slices.Concat(player[:], id[:]), summary), tally(tx, player, summary))
		}
		return errors.Join(err, must(pack(hinted)).put(tx, id))
	}))
	check(t, s.Close())
	s = open(t, dir)
	rows, stats := must(s.Page(Tries(""), "", 9, ada)).Rows, must(s.Profile(ada)).Stats
	if len(rows) != 1 || !rows[0].Assisted || stats[0].Timed != 0 || len(must(s.Profile(alias)).Stats) != 0 {
		t.Errorf("got %+v and %+v", rows, stats)
	}
}
