package event

import (
	"fmt"
	"testing"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

func TestRoundRobinHasEveryPairMeetOnceAndTheBestTwoLast(t *testing.T) {
	for size := 2; size <= MaxRoundRobin; size++ {
		h := newHall(t, protocol.EventPlan{Format: protocol.FormatRoundRobin}, size).do("start")
		for h.State != protocol.EventOver {
			h.playRound()
		}
		met, busy := map[[2]int]int{}, map[[2]int]bool{}
		for _, heat := range h.Heats {
			for _, index := range heat.Players {
				if busy[[2]int{heat.Round, index}] {
					t.Fatalf("of %d, entrant %d races twice in round %d", size, index, heat.Round)
				}
				busy[[2]int{heat.Round, index}] = true
			}
			if len(heat.Players) == 2 {
				met[[2]int(heat.Players)] = heat.Round
			}
		}
		if rounds := size - 1 + size%2; len(met) != size*(size-1)/2 || len(busy) != size*rounds || met[[2]int{0, 1}] != rounds {
			t.Errorf("%d entrants met like this: %v", size, met)
		}
		for i, line := range h.view(Viewer{}).Standings {
			h.expect(fmt.Sprintf("%s %v", line.Player, line.Points), fmt.Sprintf("p%d %d", i+1, size-1-i))
		}
	}
	if h := newHall(t, protocol.EventPlan{Format: protocol.FormatRoundRobin}, MaxRoundRobin); h.enter("one more") {
		t.Error("it took more entrants than it has rounds for")
	}
}

func TestTimedEventStartsByItselfOrIsCalledOff(t *testing.T) {
	plan := protocol.EventPlan{Format: protocol.FormatSwiss, StartsAt: 2 * day}
	for entrants, want := range map[int]string{1: "waiting over", 2: "running running"} {
		h := newHall(t, plan, entrants)
		h.wait(day - 1)
		h.expect(string(h.State), "waiting")
		h.wait(1)
		atItsTime := h.State
		h.now += latestStart
		h.must(h.keepAppointment(h.now, h))
		h.expect(fmt.Sprint(atItsTime, " ", h.State), want)
	}
}

func TestFurtherTriesAreAtTheSamePuzzleUntilItIsSolved(t *testing.T) {
	h := newHall(t, protocol.EventPlan{Format: protocol.FormatOpen, Rounds: 2, Tries: 2, Settings: protocol.Settings{TimeLimitMs: new(minute)}}, 2).do("start")
	h.must(h.try(protocol.EventAct{Kind: "moreTime", Player: "p2"}))
	played := map[string]string{}
	for len(h.Orders()) > 0 && len(played["p2"]) < 9 {
		for code, order := range h.Orders() {
			player, status := order.Guests[0].Player, protocol.Out
			if played[player] += fmt.Sprint(order.Round); played[player] == "11" && player == "p1" || player == "p1" && order.Round == 2 {
				status = protocol.Finished
			}
			h.expect(fmt.Sprint(*h.RoomSettings(order).TimeLimitMs), fmt.Sprint(byNumber(player)*minute))
			h.Record(&room.HeatScoresheet{Room: code, Standings: []protocol.Standing{{Player: player, Status: status, TimeMs: 9}}})
		}
		h.wait(0)
	}
	h.expect(fmt.Sprint(played, h.Marks()), "map[p1:112 p2:1122] map[p1:11 p2:00]")
}
