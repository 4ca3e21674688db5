package storage

import (
	"fmt"
	"testing"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
)

func TestAssistedRunSetsNoBestTimeAndRanksBelowHonestOnes(t *testing.T) {
	s, hinted, named, lost := open(t, t.TempDir()), uuid.UUID{1}, uuid.UUID{2}, uuid.UUID{3}
	runs := []*protocol.Result{solo(hinted, "expert", 100), solo(named, "expert", 200), solo(lost, "expert", -900)}
	runs[0].Standings[0].Assisted, runs[0].Standings[0].Progress = true, 1
	runs[1].Standings[0].Assisted, runs[1].Standings[0].Progress = true, 1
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
	s, ada := open(t, sampleDir(t, "unmarked")), uuid.UUID{0xad}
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
