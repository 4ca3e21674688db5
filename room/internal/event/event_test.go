package event

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A hall runs an event as the director does, with a clock that tests move. Its entrants are p1, p2 and so on.
type hall struct {
	testing.TB
	*Event
	now, since int64
	made       int
}

func (h *hall) Puzzle(protocol.Settings) (string, error) { return h.Room() }

func (h *hall) Room() (string, error) {
	h.made++
	return fmt.Sprint("R", h.made), nil
}

func newHall(t testing.TB, plan protocol.EventPlan, entrants int) *hall {
	plan.Name, plan.Settings.CountdownMs = "Cup", new(3*second)
	e, refusal := New("id", plan, "boss", day)
	if refusal != nil {
		t.Fatal(refusal)
	}
	h := &hall{TB: t, Event: e, now: day}
	for i := range entrants {
		h.enter(fmt.Sprint("p", i+1))
	}
	return h
}

func (h *hall) must(err error) {
	if h.Helper(); err != nil {
		h.Fatal(err)
	}
}

func (h *hall) wait(ms int64) {
	h.now += ms
	h.must(h.Advance(h.now, h))
}

// enter reports whether the player is taken.
func (h *hall) enter(player string) bool {
	defer h.wait(0)
	return h.Enter(Entrant{Player: player, Name: "Name of " + player, Alias: "Otter"}, h.now) == nil
}

// try leaves the event as it was if the act is refused.
func (h *hall) try(act protocol.EventAct) error {
	next := h.Clone()
	err := next.Do(act, h.now, h)
	if err == nil {
		h.Event, next.ChangedAt = next, h.now
		h.wait(0)
	}
	return err
}

func (h *hall) do(kind string) *hall {
	h.Helper()
	h.must(h.try(protocol.EventAct{Kind: kind}))
	return h
}

// gather has all who are called come, but for some.
func (h *hall) gather(missing ...string) {
	rooms := map[string]room.Attendance{}
	for code, order := range h.Orders() {
		a := room.Attendance{Begun: order.GoAt != 0}
		for _, g := range order.Guests {
			if !slices.Contains(missing, g.Player) {
				a.Present = append(a.Present, g.Player)
			}
		}
		rooms[code] = a
	}
	h.Gather(h.now, h.since, rooms)
	h.wait(0)
}

// race ends every heat that is under way. Each finishes in the time that a function gives, and with 0 has not come.
func (h *hall) race(timeOf func(player string) int64) {
	orders := h.Orders()
	for _, code := range slices.Sorted(maps.Keys(orders)) {
		scoresheet := &room.HeatScoresheet{Room: code, Result: "result " + code, EndedAt: h.now}
		for _, g := range orders[code].Guests {
			if ms := timeOf(g.Player); ms != 0 {
				scoresheet.Standings = append(scoresheet.Standings, protocol.Standing{Player: g.Player, Status: protocol.Finished, TimeMs: ms, Progress: 1})
			}
		}
		slices.SortStableFunc(scoresheet.Standings, func(a, b protocol.Standing) int { return cmp.Compare(a.TimeMs, b.TimeMs) })
		if orders[code].Off {
			continue
		}
		if orders[code].GoAt != 0 || !h.InRounds() && scoresheet.Standings != nil {
			h.Record(scoresheet)
			h.Record(scoresheet)
		}
	}
	h.wait(0)
}

// byNumber has p1 be the fastest.
func byNumber(player string) (ms int64) {
	_, _ = fmt.Sscanf(player, "p%d", &ms)
	return ms
}

func (h *hall) playRound() {
	h.gather()
	h.race(byNumber)
	h.wait(*h.BreakMs)
}

func (h *hall) expect(got, want string) {
	if h.Helper(); got != want {
		h.Errorf("got  %s\nwant %s", got, want)
	}
}

func (h *hall) view(viewer Viewer) protocol.Event { return h.View(viewer, h.now) }

func (h *hall) pairings() string {
	var all []string
	for _, p := range h.view(Viewer{Round: LatestRound}).Pairings {
		all = append(all, strings.Join(p.Players, "-"))
	}
	return strings.Join(all, " ")
}

func (h *hall) table() string {
	var all []string
	for _, l := range h.view(Viewer{Player: "boss"}).Standings {
		all = append(all, fmt.Sprint(l.Rank, ":", l.Player, ":", l.Points))
	}
	return strings.Join(all, " ")
}

var swissOfThree = protocol.EventPlan{Format: protocol.FormatSwiss, Rounds: 3}

func TestSwissPairsLikeScoresAndBreaksTiesByBuchholz(t *testing.T) {
	h := newHall(t, swissOfThree, 5).do("start")
	h.expect(h.pairings(), "p1-p3 p2-p4 p5")
	h.playRound()
	h.expect(h.pairings(), "p1-p2 p5-p3 p4")
	h.playRound()
	h.expect(h.pairings(), "p1-p4 p2-p5 p3")
	h.playRound()
	h.expect(h.table(), "1:p1:3 2:p3:2 3:p2:2 4:p4:1 5:p5:1")
	h.expect(string(h.State), "over")
}

func TestNoShowForfeitsAndIsNotPairedUntilTheyCheckIn(t *testing.T) {
	h := newHall(t, swissOfThree, 4).do("start")
	h.wait(minute - 1)
	h.gather("p1")
	h.expect(fmt.Sprint(h.Heats[1].GoAt), "0")
	h.wait(1)
	h.gather("p1")
	h.enter("p5")
	h.playRound()
	h.expect(h.pairings(), "p2-p3 p4-p5")
	h.enter("p1")
	h.playRound()
	h.expect(h.pairings(), "p2-p1 p3-p4 p5")
}

func TestNobodyForfeitsForAnOutage(t *testing.T) {
	h := newHall(t, swissOfThree, 2).do("start")
	h.wait(60 * minute)
	h.Gather(h.now, 0, nil)
	h.since = h.now
	h.gather("p1", "p2")
	h.wait(comeBack - 1)
	h.gather("p2")
	h.expect(h.table(), "1:p1:0 1:p2:0")
	h.wait(1)
	h.gather("p2")
	h.expect(h.table(), "1:p1:1 2:p2:0")
}

func TestPauseHoldsBothTheWaitAndTheBreak(t *testing.T) {
	h := newHall(t, swissOfThree, 4).do("start").do("pause")
	h.wait(10 * minute)
	h.gather("p1")
	h.do("resume").gather("p1")
	h.expect(fmt.Sprint(h.Heats[0].GoAt), "0")
	h.gather()
	h.do("pause").race(byNumber)
	h.wait(10 * minute)
	h.expect(fmt.Sprint(h.Round), "1")
	h.expect(h.do("next").pairings(), "p1-p2 p3-p4")
}

func TestCorrectionReachesTheStandingsAndTheNextPairing(t *testing.T) {
	h := newHall(t, swissOfThree, 4).do("start")
	h.gather()
	h.race(func(string) int64 { return 7 })
	h.expect(h.table(), "1:p1:0.5 1:p2:0.5 1:p3:0.5 1:p4:0.5")
	h.must(h.try(protocol.EventAct{Kind: "correct", Pairing: 1, Ranks: map[string]int{"p3": 1, "p1": 2}}))
	h.must(h.try(protocol.EventAct{Kind: "replay", Pairing: 2}))
	h.expect(fmt.Sprint(len(h.Orders()), h.NextAt), "1 0")
	h.playRound()
	h.expect(h.pairings(), "p2-p3 p1-p4")
	h.must(h.try(protocol.EventAct{Kind: "disqualify", Player: "p3"}))
	h.expect(h.table(), "1:p2:2 2:p4:0 3:p1:0 4:p3:1")
	if view := h.view(Viewer{}); len(view.Acts) != 3 || !view.Pairings[0].Corrected || !view.Pairings[1].Replayed || h.try(protocol.EventAct{Kind: "replay", Pairing: 1}) == nil {
		t.Errorf("got %+v", view)
	}
}

func TestReplayAfterTheEndAlsoCallsTheHeatsThatWereCutOff(t *testing.T) {
	h := newHall(t, swissOfThree, 4).do("start")
	h.gather()
	h.must(h.try(protocol.EventAct{Kind: "correct", Pairing: 1}))
	h.must(h.do("end").try(protocol.EventAct{Kind: "replay", Pairing: 1}))
	h.expect(fmt.Sprint(h.Heats[1].GoAt, h.Heats[1].Challenge == h.Heats[0].Challenge), "0 true")
}

func TestClassroomDoesNotTellWhetherANameIsTaken(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatOpen, Classroom: true}, 1)
	_ = h.Enter(Entrant{Player: "stranger", Name: "Name of p1"}, h.now)
	h.expect(h.view(Viewer{Player: "stranger"}).Standings[0].Name, "Name of p1")
}

func TestKnockoutKeepsTheBestSeedsApart(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatKnockout, HeatSize: 2}, 6).do("start")
	h.expect(h.pairings(), "p1 p4-p5 p2 p3-p6")
	h.playRound()
	h.expect(h.pairings(), "p1-p4 p2-p3")
	h.playRound()
	h.playRound()
	h.expect(h.table(), "1:p1:3 2:p2:2 3:p3:1 3:p4:1 5:p5:0 5:p6:0")
}

func TestDeadHeatAtTheCutIsRacedOnceMoreAndThenGoesToTheSeed(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatKnockout}, 3).do("start")
	for _, want := range []string{"running", "over"} {
		h.gather()
		h.race(func(string) int64 { return 7 })
		h.expect(string(h.State), want)
	}
	h.expect(h.table(), "1:p1:1 2:p2:0 2:p3:0")
}

func TestOpenEventGivesOneTryEachAndIsSealedUntilItsDeadline(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatOpen, Rounds: 2}, 2).do("start")
	for range 3 {
		h.race(func(player string) int64 { return map[string]int64{"p2": 9}[player] })
	}
	h.enter("p3")
	h.race(byNumber)
	h.expect(h.table(), "1:p2:2 2:p1:1 3:p3:1")
	h.wait(7 * day)
	h.expect(fmt.Sprint(len(h.Seals()), h.enter("p4")), "1 false")
	h.wait(lastReports)
	h.expect(fmt.Sprint(h.State, h.Seals(), len(h.Orders())), "over[] 2")
	for _, order := range h.Orders() {
		h.expect(fmt.Sprint(order.Off, order.Seal == "", order.EndBy == h.Deadline), "true true true")
	}
}

func TestClassroomShowsNamesToTheOrganiserAlone(t *testing.T) {
	for _, format := range []protocol.EventFormat{protocol.FormatOpen, protocol.FormatSwiss} {
		h := newHall(t, protocol.EventPlan{Format: format, Classroom: true}, 4).do("start")
		h.gather()
		h.race(byNumber)
		h.must(h.try(protocol.EventAct{Kind: "disqualify", Player: "p4"}))
		for viewer, want := range map[string]string{"": "", "p1": "p1", "boss": "p1 p2 p3 p4"} {
			raw, _ := json.Marshal(h.view(Viewer{Player: viewer}))
			h.expect(strings.Join(slices.DeleteFunc(strings.Fields("p1 p2 p3 p4"), func(p string) bool { return !strings.Contains(string(raw), p+`"`) }), " "), want)
		}
		if raw, _ := json.Marshal(h.Orders()); strings.Contains(string(raw), "Name of") {
			t.Errorf("the rooms are told %s", raw)
		}
	}
}

func TestBadPlanIsRefusedWithItsCause(t *testing.T) {
	for raw, cause := range map[string]string{
		`{"format":"swiss"}`: "name", `{"name":"a","format":"league"}`: "format", `{"name":"a","format":"swiss","rounds":16}`: "rounds",
		`{"name":"a","format":"knockout","heatSize":9}`: "heatSize", `{"name":"a","format":"open","deadline":5}`: "deadline",
		`{"name":"a","format":"swiss","breakMs":-1}`: "breakMs", `{"name":"a","format":"open","listed":true,"classroom":true}`: "listed",
	} {
		var plan protocol.EventPlan
		_ = json.Unmarshal([]byte(raw), &plan)
		if _, refusal := New("id", plan, "boss", day); refusal == nil || !strings.Contains(refusal.Message, cause) {
			t.Errorf("%s gave %v", raw, refusal)
		}
	}
	if refusal := newHall(t, swissOfThree, mostEntrants).Enter(Entrant{Player: "late"}, day); refusal == nil || refusal.Most != 512 {
		t.Errorf("got %v", refusal)
	}
}
