package event

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

func TestSwissPlaysEveryRoundThatItsFieldAllowsAndGivesByesToTheLowest(t *testing.T) {
	for entrants := 2; entrants <= 33; entrants++ {
		for seed := range uint64(max(40-2*entrants, 2)) {
			random := rand.New(rand.NewPCG(seed, uint64(entrants)))
			most := min(entrants-1+entrants%2, MaxRounds)
			rounds := max(most-int(seed%3), 1)
			h := newHall(t, protocol.EventPlan{Format: protocol.FormatSwiss, Rounds: rounds}, entrants).do("start")
			for h.State == protocol.EventRunning {
				if entrants%2 == 1 {
					h.checkBye(rounds == most || rounds <= entrants/2)
				}
				h.gather()
				h.race(func(string) int64 { return 1 + random.Int64N(1000) })
				h.wait(*h.BreakMs)
			}
			if h.Round != rounds {
				t.Errorf("%d entrants, seed %d: it ended after %d of %d rounds", entrants, seed, h.Round, rounds)
			}
		}
	}
}

// checkBye holds the latest bye to the lowest score that has had none, if no look ahead can stand against that.
func (h *hall) checkBye(anyCouldHaveIt bool) {
	bye, points := h.Heats[len(h.Heats)-1].Players[0], h.swissPoints()
	for other := range h.Entrants {
		had := slices.ContainsFunc(h.Heats, func(heat *Heat) bool { return slices.Equal(heat.Players, []int{other}) })
		if anyCouldHaveIt && !had && points[other] < points[bye]-2 {
			h.Errorf("%d entrants, round %d: the bye went to %d half points, and one with %d has had none", len(h.Entrants), h.Round, points[bye]-2, points[other])
		}
	}
}

func (h *hall) buchholz() (all []float64) {
	for _, l := range h.view(Viewer{}).Standings {
		all = append(all, l.Buchholz)
	}
	return all
}

func TestByesAndForfeitsCountAsOnesOwnScoreUnlessTheEventEndedBeforeThatRule(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatSwiss, Rounds: 1}, 5).do("start")
	h.expect(h.pairings(), "p1-p3 p2-p4 p5")
	h.wait(minute)
	h.gather("p4")
	h.race(byNumber)
	h.expect(h.table(), "1:p2:1 1:p5:1 3:p1:1 4:p3:0 5:p4:0")
	h.expect(fmt.Sprint(h.buchholz()), "[1 1 0 1 0]")
	h.Scoring = 0
	h.expect(h.table(), "1:p1:1 1:p2:1 1:p5:1 4:p3:0 4:p4:0")
}

func TestSecondPlaceAloneIsRefused(t *testing.T) {
	h := newHall(t, swissOfThree, 2).do("start")
	for _, ranks := range []map[string]int{{"p2": 2}, {"p1": 0, "p2": 2}, {"p1": 2, "p2": 2}} {
		if h.try(protocol.EventAct{Kind: "correct", Pairing: 1, Ranks: ranks}) == nil {
			t.Errorf("%v was taken, and gives %s", ranks, h.table())
		}
	}
}

func newHomework(t *testing.T) *hall {
	return newHall(t, protocol.EventPlan{Format: protocol.FormatOpen, Rounds: 2, Settings: protocol.Settings{TimeLimitMs: new(minute)}}, 2).do("start")
}

func TestTryThatIsCorrectedToSolvedCountsTheTimeLimit(t *testing.T) {
	h := newHomework(t)
	h.Record(&room.HeatScoresheet{Room: h.Heats[0].Room, Standings: []protocol.Standing{{Player: "p1", Status: protocol.Resigned, TimeMs: 5}}})
	h.Record(&room.HeatScoresheet{Room: h.Heats[1].Room, Standings: []protocol.Standing{{Player: "p2", Status: protocol.Finished, TimeMs: 50_000}}})
	h.must(h.try(protocol.EventAct{Kind: "correct", Pairing: 1, Ranks: map[string]int{"p1": 1}}))
	h.expect(h.table(), "1:p2:1 2:p1:1")
}

func TestErasingGivesNoTryBackAndUndoesNoDisqualification(t *testing.T) {
	h := newHomework(t)
	h.race(byNumber)
	h.must(h.try(protocol.EventAct{Kind: "disqualify", Player: "p2"}))
	for _, player := range []string{"p1", "p2"} {
		h.Erase(player, "alias of "+player, "trace of "+player)
		h.wait(0)
	}
	again := func(player string) *protocol.Error {
		defer h.wait(0)
		return h.Enter(Entrant{Player: player, Name: "New", Trace: "trace of " + player}, h.now)
	}
	if refusal := again("p1"); refusal != nil || h.view(Viewer{Player: "p1"}).Own.Round != 2 {
		t.Errorf("p1 is refused with %v, or has the first puzzle again", refusal)
	}
	if refusal := again("p2"); refusal == nil || refusal.Reason != "disqualified" {
		t.Errorf("p2 gets %v", refusal)
	}
	h.Erase("p1", "another alias", "trace of p1")
	if h.do("end"); len(h.Entrants) != 2 || h.Entrants[0].Trace != "" {
		t.Errorf("the event ends with %+v", h.Entrants)
	}
}

func TestOnlyARoundOfOneRaceIsWatched(t *testing.T) {
	for entrants, want := range map[int]protocol.Watch{2: protocol.WatchFair, 3: protocol.WatchFair, 4: protocol.WatchProgress} {
		h := newHall(t, swissOfThree, entrants).do("start")
		h.expect(string(h.RoomSettings(h.Orders()[h.Heats[0].Room]).Watch), string(want))
	}
	h := newHomework(t)
	h.expect(string(h.RoomSettings(h.Orders()[h.Heats[0].Room]).Watch), "progress")
}

func TestTrySolvedWhileDisqualifiedCountsOnceReinstated(t *testing.T) {
	h := newHomework(t)
	h.must(h.try(protocol.EventAct{Kind: "disqualify", Player: "p2"}))
	h.Record(&room.HeatScoresheet{Room: h.Heats[1].Room, Standings: []protocol.Standing{{Player: "p2", Status: protocol.Finished, TimeMs: 5}}})
	h.must(h.try(protocol.EventAct{Kind: "reinstate", Player: "p2"}))
	h.expect(h.table(), "1:p2:1 2:p1:0")
}
