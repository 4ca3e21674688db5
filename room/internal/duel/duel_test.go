package duel

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// The paper rounds as it goes, and so has 1464.06 where the exact figure is 1464.05.
func TestGlickmansWorkedExample(t *testing.T) {
	got := strength{1500, 200, 0.06}.after(game{strength{1400, 30, 0}, 1}, game{strength{1550, 100, 0}, 0}, game{strength{1700, 300, 0}, 0})
	if math.Abs(got.rating-1464.06) > 0.01 || math.Abs(got.deviation-151.52) > 0.01 || math.Abs(got.volatility-0.05999) > 0.00001 {
		t.Errorf("got %+v", got)
	}
}

// A player wins a duel with the chance that Elo's curve gives for the two true strengths, and is paired as the queue would.
func TestRatingsFindTheTrueOrderIn20Duels(t *testing.T) { synctest.Test(t, ratingsFindTheTrueOrder) }

// duels are rooms in which a duel is over as soon as it is booked.
type duels func(first, second protocol.Guest)

func (duels) Vacancies(match.Pool) []match.Vacancy { return nil }
func (duels) FreeCode() (string, *protocol.Error)  { return "room", nil }

func (play duels) Open(_ string, tickets []match.Ticket) *protocol.Error {
	play(tickets[0].Guest, tickets[1].Guest)
	return nil
}

func ratingsFindTheTrueOrder(t *testing.T) {
	const players = 1000
	random, now := rand.New(rand.NewPCG(1, 2)), time.Now()
	truth, rated := make([]float64, players), make([]standing, players)
	for i := range players {
		truth[i], rated[i] = 1500+300*random.NormFloat64(), standing{Rating: newRating, Deviation: newDeviation * 1e3, Volatility: newVolatility * 1e6}
	}
	q := match.New(duels(func(first, second protocol.Guest) {
		a, b := first.Rating.Duels, second.Rating.Duels // which carries the index
		if random.Float64() > 1/(1+math.Pow(10, (truth[b]-truth[a])/400)) {
			a, b = b, a
		}
		rated[a], rated[b] = rated[a].after(game{rated[b].strength(now), 1}, now), rated[b].after(game{rated[a].strength(now), 0}, now)
	}), supervise.New(slog.New(slog.DiscardHandler), clock.New(nil)))
	atOnce, cancel := context.WithCancel(t.Context())
	cancel()
	for round := range 20 {
		for waited := time.Duration(0); slices.ContainsFunc(rated, func(s standing) bool { return s.Duels == round }); waited += 10 * time.Second {
			for _, i := range random.Perm(players) {
				if guest := (protocol.Guest{Player: fmt.Sprint(i), Rating: &protocol.Rating{Rating: rated[i].Rating, Duels: i}}); rated[i].Duels == round {
					q.Seek(atOnce, match.Ticket{ID: fmt.Sprint(round), Pool: match.Pool{Rated: true}, Guest: guest, WaitedMs: waited.Milliseconds()})
					synctest.Wait()
				}
			}
		}
	}
	ranks := func(order func(a, b int) int) []int {
		sorted, ranks := slices.SortedFunc(slices.Values(random.Perm(players)), order), make([]int, players)
		for rank, i := range sorted {
			ranks[i] = rank
		}
		return ranks
	}
	byTruth, byRating := ranks(func(a, b int) int { return cmp.Compare(truth[a], truth[b]) }), ranks(func(a, b int) int { return rated[a].Rating - rated[b].Rating })
	squares, provisional := 0, 0
	for i := range players {
		if squares += (byTruth[i] - byRating[i]) * (byTruth[i] - byRating[i]); rated[i].wire("", now).Provisional {
			provisional++
		}
	}
	spearman := 1 - 6*float64(squares)/(players*(players*players-1))
	if t.Logf("rank correlation %.3f, with %d still provisional", spearman, provisional); spearman < 0.9 {
		t.Error("it should be 0.9 or more")
	}
}

type club struct {
	*testing.T
	Ratings
	now time.Time
}

func newClub(t *testing.T) *club {
	store := must(storage.Open(t.TempDir(), slog.New(slog.DiscardHandler)))
	t.Cleanup(func() { must(0, store.Close()) })
	return &club{t, Ratings{store}, time.Now()}
}

func (c *club) duel(winner, loser string) (*room.DuelScoresheet, room.Receipt) {
	c.now = c.now.Add(time.Minute)
	scoresheet := &room.DuelScoresheet{
		ID: must(uuid.NewV7()).String(), Game: "maze", Results: []string{uuid.NewString(), uuid.NewString()},
		Winner: protocol.Guest{Player: winner, Name: strings.ToUpper(winner)}, Loser: protocol.Guest{Player: loser, Name: strings.ToUpper(loser)},
	}
	return scoresheet, must(c.Record(c.Context(), scoresheet, c.now))
}

func (c *club) rating(player string) protocol.Rating { return must(c.Of(player, "maze", c.now)) }

func TestDuelCountsOnceHoweverOftenItIsReported(t *testing.T) {
	c := newClub(t)
	scoresheet, first := c.duel("ada", "lin")
	again := must(c.Record(t.Context(), scoresheet, c.now))
	if want := (protocol.Rating{Game: "maze", Rating: 1662, Deviation: 290, Duels: 1, Provisional: true}); c.rating("ada") != want || first.Changes["lin"] != -162 || again.Changes["lin"] != -162 {
		t.Errorf("got %+v, %+v and %+v", c.rating("ada"), first, again)
	}
}

func TestOnePairMovesItsRatingsThreeTimesADay(t *testing.T) {
	c := newClub(t)
	c.duel("ada", "lin")
	_, second := c.duel("lin", "ada")
	_, third := c.duel("ada", "lin")
	_, fourth := c.duel("lin", "ada")
	if second.LastToday || !third.LastToday || fourth.Unrated != "too_often" || c.rating("ada").Duels != 3 {
		t.Errorf("got %+v, %+v and %+v", second, third, fourth)
	}
	c.now = c.now.Add(day)
	if _, next := c.duel("ada", "lin"); next.Unrated != "" {
		t.Errorf("the next day gave %+v", next)
	}
	if got := must(c.Latest("ada", "maze", false)).Rivals; !slices.Equal(got, []protocol.Rivalry{{Player: "lin", Name: "LIN", Won: 3, Lost: 1}}) {
		t.Errorf("got %+v", got)
	}
}

func TestRemovingARoundGivesThePointsBackOnce(t *testing.T) {
	c := newClub(t)
	cheated, _ := c.duel("eve", "ada")
	_, honest := c.duel("ada", "lin")
	for _, result := range cheated.Results {
		must(0, c.RemoveResult(t.Context(), result))
	}
	if c.rating("eve").Rating != 1500 || c.rating("ada").Rating != 1500+honest.Changes["ada"] || len(must(c.Latest("ada", "maze", false)).Duels) != 1 {
		t.Errorf("got %+v and %+v", c.rating("eve"), c.rating("ada"))
	}
}

func TestTableHasOnlySettledRatings(t *testing.T) {
	c := newClub(t)
	table := func() []protocol.RatingRow {
		return must(c.Table("maze", 10, c.now, func(string) bool { return true }))
	}
	c.duel("sam", "kim")
	for range 10 {
		c.duel("lin", "ada")
		c.duel("ada", "lin")
		c.now = c.now.Add(day)
	}
	for _, rival := range []string{"a", "b", "c", "d"} {
		if len(table()) != 0 {
			t.Errorf("before rival %s it has %+v", rival, table())
		}
		c.duel("ada", rival)
		c.duel(rival, "lin")
		if rival == "c" { // with each other, they now have four who have met others
			c.duel("ada", "someone who meets nobody else")
		}
	}
	if rows := table(); len(rows) != 2 || rows[0].Name != "ADA" || rows[1].Rank != 2 {
		t.Errorf("got %+v", rows)
	}
	if c.now = c.now.Add(2 * 365 * day); len(table()) != 0 {
		t.Errorf("two years later it has %+v", table())
	}
}

func TestErasingLeavesNothingOfThePlayerAndTheRivalsPoints(t *testing.T) {
	c := newClub(t)
	for i := range 120 {
		c.duel(fmt.Sprint("rival", i), "ada")
	}
	before := c.rating("rival0")
	must(0, c.Erase(t.Context(), "ada"))
	for _, found := range must(c.Store.Documents(storage.Span{})) {
		if text := strings.ToLower(found.Key + string(found.Value)); strings.Contains(text, "/ada/") || strings.HasSuffix(found.Key, "/ada") || strings.Contains(text, `"ada"`) {
			t.Fatalf("%s is left", text)
		}
	}
	if c.rating("rival0") != before {
		t.Errorf("got %+v", c.rating("rival0"))
	}
}

func TestRemovingADuelRestoresTheDeviation(t *testing.T) {
	c, without := newClub(t), newClub(t)
	var reports []*room.DuelScoresheet
	for i := range 9 {
		scoresheet, _ := c.duel("ada", fmt.Sprint(i))
		if reports = append(reports, scoresheet); i != 4 && i != 8 {
			without.duel("ada", fmt.Sprint(i))
		}
	}
	before := c.rating("ada").Deviation
	last, _ := c.duel("ada", "lin")
	if must(0, c.RemoveResult(t.Context(), last.Results[0])); c.rating("ada").Deviation != before || c.rating("lin").Deviation != newDeviation {
		t.Errorf("the deviation was %d, and they have %+v and %+v", before, c.rating("ada"), c.rating("lin"))
	}
	must(0, c.RemoveResult(t.Context(), reports[4].Results[1]))
	must(0, c.RemoveResult(t.Context(), reports[8].Results[0]))
	if got, want := c.rating("ada").Deviation, without.rating("ada").Deviation; got <= before || max(got-want, want-got) > 5 {
		t.Errorf("the deviation has gone from %d to %d, and without those duels it would be %d", before, got, want)
	}
}

func TestWhoeverKeepsLeavingWaitsLonger(t *testing.T) {
	c := newClub(t)
	for i, want := range []time.Duration{0, firstWait, 2 * firstWait, 4 * firstWait} {
		scoresheet := &room.DuelScoresheet{ID: fmt.Sprint(i), Game: "maze", Unplayed: true, Winner: protocol.Guest{Player: "ada", Name: "Ada"}, Loser: protocol.Guest{Player: "lin", Name: "Lin"}}
		must(c.Record(t.Context(), scoresheet, c.now))
		must(c.Record(t.Context(), scoresheet, c.now))
		if got := must(c.LeavingOf("lin")).Wait(c.now).Round(time.Second); got != want || c.rating("ada").Duels != 0 || must(c.LeavingOf("ada")).Times != 0 {
			t.Errorf("after %d times the wait is %v, want %v; the winner has %+v", i+1, got, want, c.rating("ada"))
		}
	}
}
