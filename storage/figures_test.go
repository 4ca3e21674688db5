package storage

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// byCell takes a run's one move for its 3BV and its answers, and its time for its clicks.
func byCell(*protocol.Result) func([]protocol.TimedMove) (*engine.Figures, string) {
	return func(moves []protocol.TimedMove) (*engine.Figures, string) {
		return &engine.Figures{Needed: moves[0].Cell, Cleared: moves[0].Cell, Clicks: int(moves[0].At), NoFlags: moves[0].Cell%2 == 1}, fmt.Sprint(moves[0].Cell)
	}
}

func measuredRuns(a, b uuid.UUID) (results []*protocol.Result) {
	for _, run := range []struct {
		player                  uuid.UUID
		timeMs, threeBV, clicks int64
	}{{a, 1000, 10, 20}, {a, 2000, 41, 100}, {b, 1500, 30, 25}, {b, 1800, 21, 30}} {
		result := ranked(run.player, run.timeMs, time.Now())
		move := &result.Moves[run.player.String()][0]
		move.Cell, move.At = int(run.threeBV), run.clicks
		results = append(results, result)
	}
	return results
}

func leaders(s *Store) (got []string) {
	for _, order := range []string{"time", "speed", "efficiency", "time NF", "speed NF"} {
		board, _ := Leaderboard("mines", "expert", "week", time.Now())
		board, _ = board.By(strings.CutSuffix(order, " NF"))
		got = append(got, order)
		for _, row := range must(s.Page(board, "", 9, uuid.Nil)).Rows {
			got = append(got, fmt.Sprintf("%.1s:%d", row.Player, row.TimeMs))
		}
	}
	return got
}

func TestResultsFromBeforeThereWereFiguresGetTheSameAsNewOnes(t *testing.T) {
	a, b := uuid.UUID{0xa0}, uuid.UUID{0xb0}
	early, late := byHand(t, t.TempDir()), byHand(t, t.TempDir())
	early.Attach(Hooks{Measure: byCell})
	results := measuredRuns(a, b)
	for _, result := range results {
		check(t, early.Save(t.Context(), result))
		check(t, late.Save(t.Context(), result))
	}
	late.Attach(Hooks{Measure: byCell})
	check(t, late.finishUpkeep())
	if keys := difference(sharedRows(late), sharedRows(early)); keys != nil {
		t.Errorf("these rows differ: %q", keys)
	}
	if got, want := fmt.Sprint(leaders(late)), "[time a:1000 b:1500 speed a:2000 b:1500 efficiency b:1500 a:1000 time NF b:1800 a:2000 speed NF a:2000 b:1800]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	want := protocol.Figures{ThreeBV: 41, Cleared: 41, Clicks: 100, PerSecond: 20.5, Efficiency: 0.41, NoFlags: true}
	if got := must(late.History(a, "", 1)).Results[0].Figures; *got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}

	check(t, late.RemoveResult(t.Context(), uuid.MustParse(results[1].Result)))
	check(t, late.Erase(t.Context(), b))
	if got, want := fmt.Sprint(leaders(late)), "[time a:1000 speed a:1000 efficiency a:1000 time NF speed NF]"; got != want || late.Check() != nil {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestResultThatIsSavedUnmeasuredIsMeasuredLater(t *testing.T) {
	s, player := byHand(t, t.TempDir()), uuid.New()
	s.Attach(Hooks{Measure: byCell})
	check(t, s.finishUpkeep())
	s.Attach(Hooks{}) // as for a Go program that opens the file without a server
	check(t, s.Save(t.Context(), solo(player, "expert", 9)))
	s.Attach(Hooks{Measure: byCell})
	if check(t, s.finishUpkeep()); must(s.History(player, "", 1)).Results[0].Figures == nil {
		t.Error("it has no figures")
	}
}

func answersOf(s *Store, player uuid.UUID) (all []string) {
	for _, answers := range must(s.Answers(player, "mines")) {
		all = append(all, answers)
	}
	return all
}

func TestAnswersOutlastExpiryAndGoWithTheirRunOrPlayer(t *testing.T) {
	s, a, b := byHand(t, t.TempDir()), uuid.UUID{0xa0}, uuid.UUID{0xb0}
	results := measuredRuns(a, b)
	for _, result := range results {
		result.Standings[0].Ranked = result.Standings[0].Player == b.String()
		check(t, s.Save(t.Context(), result))
	}
	s.Attach(Hooks{Measure: byCell}) // expiry now comes before the work in the background
	check(t, s.ExpireUnranked(t.Context(), time.Now().Add(time.Hour)))
	check(t, s.ExpireReplays(t.Context(), time.Now().Add(time.Hour)))
	before := sharedRows(s)
	loseProjections(t, s, &answers)
	check(t, s.finishUpkeep())
	if got := fmt.Sprint(answersOf(s, a), answersOf(s, b), difference(sharedRows(s), before)); got != "[10 41] [30 21] []" {
		t.Errorf("got %s", got)
	}
	check(t, s.RemoveResult(t.Context(), uuid.MustParse(results[2].Result)))
	check(t, s.Erase(t.Context(), a))
	if got := fmt.Sprint(answersOf(s, a), answersOf(s, b)); got != "[] [21]" {
		t.Errorf("got %s", got)
	}
}

func TestOnlyAFileFromAnEarlierReleaseIsUpgradedToday(t *testing.T) {
	today, fresh := protocol.DailyOn(time.Now()).Date, open(t, t.TempDir())
	old := must(open(t, sampleDir(t, "format2")).UpgradedOn(today))
	if today == protocol.DailyOn(time.Now()).Date && (!old || must(fresh.UpgradedOn(today))) {
		t.Error("the files are not told apart")
	}
}
