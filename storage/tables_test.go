package storage

import (
	"errors"
	"fmt"
	"reflect"
	"testing"
	"time"

	"github.com/google/uuid"
	"go.etcd.io/bbolt"

	"github.com/flagrace/flagrace/protocol"
)

var monday = time.Date(2026, time.December, 28, 12, 0, 0, 0, time.UTC)

func ranked(player uuid.UUID, timeMs int64, at time.Time) *protocol.Result {
	result := solo(player, "expert", timeMs)
	result.EndedAt, result.Standings[0].Ranked, result.Standings[0].Progress = at.UnixMilli(), true, 1
	return result
}

func times(s *Store, period string, at time.Time, limit int) (got []string) {
	board, _ := Leaderboard("mines", "expert", period, at)
	for page := must(s.Page(board, "", limit, uuid.Nil)); ; page = must(s.Page(board, page.Next, limit, uuid.Nil)) {
		for _, row := range page.Rows {
			got = append(got, fmt.Sprintf("%d:%.1s:%d", row.Rank, row.Player, row.TimeMs))
		}
		if page.Next == "" {
			return got
		}
	}
}

func TestLeaderboardsKeepEachPlayersBestForEachPeriod(t *testing.T) {
	s, a, b, c := open(t, t.TempDir()), uuid.UUID{0xa0}, uuid.UUID{0xb0}, uuid.UUID{0xc0}
	const day = 24 * time.Hour
	sunday := monday.Add(6 * day) // in the next year, and the same ISO week
	other := ranked(c, 1, sunday)
	other.Category = "expert-noguess"
	for _, result := range []*protocol.Result{
		ranked(a, 100, monday.Add(-day)), ranked(c, 300, monday), ranked(b, 300, monday.Add(day)),
		ranked(a, 900, sunday), ranked(a, 700, sunday), ranked(a, 800, sunday), solo(b, "expert", 2), other,
	} {
		check(t, s.Save(t.Context(), result))
	}
	for period, want := range map[string]string{"day": "[1:a:700]", "week": "[1:c:300 2:b:300 3:a:700]", "all": "[1:a:100 2:c:300 3:b:300]"} {
		for _, limit := range []int{1, 2, 25} {
			if got := fmt.Sprint(times(s, period, sunday, limit)); got != want {
				t.Errorf("%s, %d a page: got %s, want %s", period, limit, got, want)
			}
		}
	}
}

func TestHistoryPagesHoldEveryResultOnce(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	for i := range int64(7) {
		check(t, s.Save(t.Context(), solo(player, "expert", i)))
	}
	var got []int64
	for page := must(s.History(player, "", 3)); ; page = must(s.History(player, page.Next, 3)) {
		for _, summary := range page.Results {
			got = append(got, summary.Standing.TimeMs)
		}
		if page.Next == "" {
			break
		}
	}
	if fmt.Sprint(got) != "[6 5 4 3 2 1 0]" {
		t.Fatalf("got %v", got)
	}
}

func TestDailyResultOpensWhenItsDayIsOver(t *testing.T) {
	s := open(t, t.TempDir())
	for opens, open := range map[time.Duration]bool{-time.Second: true, time.Hour: false} {
		player := uuid.New()
		result := solo(player, "expert", 5)
		result.Challenge, result.Daily = "code", &protocol.Daily{OpensAt: time.Now().Add(opens).UnixMilli()}
		check(t, s.Save(t.Context(), result))
		got := must(s.Result(uuid.MustParse(result.Result)))
		if reflect.DeepEqual(got, result) != open || (must(s.Profile(player)).Recent[0].Challenge != "") != open {
			t.Errorf("opening in %v: got %+v", opens, got)
		}
	}
	if seed := s.DailySeed("mines", "2027-01-01"); seed == s.DailySeed("mines", "2027-01-02") || seed == s.DailySeed("maze", "2027-01-01") {
		t.Error("two daily puzzles share a seed")
	}
}

func TestErasureLeavesNoTraceAndKeepsOthersResults(t *testing.T) {
	s, ada, lin := open(t, t.TempDir()), uuid.New(), uuid.New()
	s.db.NoSync = true
	for i := range int64(30) {
		check(t, s.Save(t.Context(), ranked(ada, 100+i, monday.Add(time.Duration(i)*24*time.Hour))))
	}
	race, haunted := ranked(lin, 50, monday), solo(lin, "expert", 60)
	race.Standings[0].Name, haunted.Standings[0].Name = "Lin", "Lin"
	race.Standings = append(race.Standings, protocol.Standing{Player: ada.String(), Name: "Ada", Rank: 2})
	race.Moves[ada.String()] = race.Moves[lin.String()]
	haunted.Standings = append(haunted.Standings, protocol.Standing{Player: uuid.NewString(), Name: "Ada", Ghost: true})
	haunted.Ghost = &protocol.Run{Result: race.Result, Player: ada.String()}
	check(t, s.Save(t.Context(), race))
	check(t, s.Save(t.Context(), haunted))
	check(t, s.BeginDaily(t.Context(), "maze", protocol.DailyOn(monday), protocol.Row{Player: ada.String(), Name: "Ada"}))
	before := must(s.Profile(lin))

	s.Attach(Hooks{Worker: &worker{done: make(chan FollowUp, 1)}})
	check(t, s.Erase(t.Context(), ada))
	if where := holding(s, ada[:], []byte(ada.String()), []byte("Ada")); where != nil {
		t.Errorf("the player is still in %s", where)
	}
	kept := must(s.Result(uuid.MustParse(race.Result)))
	if second := kept.Standings[1]; !second.Erased || len(kept.Moves[second.Player]) != 1 || len(kept.Moves) != 2 || !reflect.DeepEqual(must(s.Profile(lin)), before) {
		t.Errorf("the race is now %+v", kept)
	}
}

// fill stores ranked results by a tenth as many players, spread over a year.
func fill(b *testing.B, count int) (*Store, []uuid.UUID) {
	s, players := open(b, b.TempDir()), make([]uuid.UUID, count/10)
	s.db.NoSync = true
	for i := range players {
		players[i] = uuid.New()
	}
	const batch = 5000
	for done := 0; done < count; done += batch {
		check(b, s.db.Update(func(tx *bbolt.Tx) error {
			for i := done; i < done+batch; i++ {
				result := ranked(players[i%len(players)], int64(40_000+i*7919%200_000), monday.Add(-365*24*time.Hour/time.Duration(count)*time.Duration(count-i)))
				result.Challenge = result.Result
				check(b, must(pack(result)).insert(tx))
			}
			return nil
		}))
	}
	return s, players
}

// BenchmarkPages reports what a page costs among a million results, against ten
// thousand. The two are timed in turns, so that they share any noise.
func BenchmarkPages(b *testing.B) {
	small, few := fill(b, 10_000)
	large, many := fill(b, 1_000_000)
	board, _ := Leaderboard("mines", "expert", "all", monday)
	deep := map[*Store]string{small: must(small.Page(board, "", len(few)/2, uuid.Nil)).Next, large: must(large.Page(board, "", len(many)/2, uuid.Nil)).Next}
	var event []Document // as many as a Swiss of 512 has after nine rounds
	for i := range 512 + 9*256 {
		event = append(event, Document{fmt.Sprint("event/a/", i), make([]byte, 200)})
	}
	check(b, errors.Join(small.Update(b.Context(), Update{Written: event}), large.Update(b.Context(), Update{Written: event})))
	for name, read := range map[string]func(*Store, uuid.UUID){
		"event":            func(s *Store, _ uuid.UUID) { must(s.Documents(Span{Prefix: "event/a/"})) },
		"leaderboard":      func(s *Store, _ uuid.UUID) { must(s.Page(board, "", 25, uuid.Nil)) },
		"own-rank":         func(s *Store, player uuid.UUID) { must(s.Page(board, "", 25, player)) },
		"deep-leaderboard": func(s *Store, _ uuid.UUID) { must(s.Page(board, deep[s], 25, uuid.Nil)) },
		"history":          func(s *Store, player uuid.UUID) { must(s.History(player, "", 25)) },
		"profile":          func(s *Store, player uuid.UUID) { must(s.Profile(player)) },
	} {
		b.Run(name, func(b *testing.B) {
			var inSmall, inLarge time.Duration
			for i := 0; b.Loop(); i++ {
				began := time.Now()
				read(small, few[i%len(few)])
				between := time.Now()
				read(large, many[i%len(many)])
				inSmall, inLarge = inSmall+between.Sub(began), inLarge+time.Since(between)
			}
			b.ReportMetric(float64(inLarge)/float64(b.N), "ns/op")
			b.ReportMetric(float64(inLarge)/float64(inSmall), "times-the-cost")
		})
	}
}

func TestNeitherASecondTabNorErasingBuysARehearsal(t *testing.T) {
	s, today := open(t, t.TempDir()), protocol.DailyOn(monday)
	begin := func(player uuid.UUID, try string) *protocol.Result {
		daily, result := today, solo(player, "expert", 5)
		daily.Try, result.Daily = try, &daily
		check(t, s.BeginDaily(t.Context(), "mines", daily, protocol.Row{Player: player.String(), Status: protocol.Playing}))
		return result
	}
	honest, twoTabs, eraser := uuid.UUID{1}, uuid.UUID{2}, uuid.UUID{3}
	check(t, s.Save(t.Context(), begin(honest, "a")))
	first := begin(twoTabs, "a")
	check(t, s.Save(t.Context(), begin(twoTabs, "b")))
	check(t, s.Save(t.Context(), first))
	begin(eraser, "a")
	check(t, s.Erase(t.Context(), eraser))
	check(t, s.Save(t.Context(), begin(eraser, "b")))
	rows := must(s.Page(DailyTries("mines", today.Date), "", 9, uuid.Nil)).Rows
	if len(rows) != 2 || rows[0].Player != honest.String() || rows[0].Status != protocol.Finished || rows[1].Status != protocol.Playing {
		t.Fatalf("got %+v", rows)
	}
}

func TestGhostWhoseRunWasErasedMeanwhileIsStoredWithNoName(t *testing.T) {
	s, haunted, ghost := open(t, t.TempDir()), solo(uuid.New(), "expert", 60), uuid.NewString()
	haunted.Standings = append(haunted.Standings, protocol.Standing{Player: ghost, Name: "Gone", Ghost: true})
	haunted.Ghost = &protocol.Run{Result: uuid.NewString(), Player: uuid.NewString()}
	check(t, s.Save(t.Context(), haunted))
	if got := must(s.Result(uuid.MustParse(haunted.Result))); got.Ghost != nil || got.Standings[1].Name != "" || got.Standings[1].Player == ghost {
		t.Fatalf("got %+v", got)
	}
}

func TestChallengesSetNoTimeAndNoStreak(t *testing.T) {
	s, player := open(t, t.TempDir()), uuid.New()
	for i, timeMs := range []int64{900, 5, -5} {
		result := solo(player, "expert", timeMs)
		result.Challenged = i > 0
		check(t, s.Save(t.Context(), result))
	}
	if got := must(s.Profile(player)).Stats[0]; got.Played != 3 || got.Won != 2 || got.BestMs != 900 || got.MeanMs != 900 || got.Streak != 1 {
		t.Fatalf("got %+v", got)
	}
}
