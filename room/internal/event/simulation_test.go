package event

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/flagrace/flagrace/protocol"
)

var evenings = flag.Uint64("evenings", 200, "how many seeds TestSimulation runs")

// TestSimulation plays whole events with late entries, drop-outs, no-shows, an organiser who meddles, and restarts.
func TestSimulation(t *testing.T) {
	for seed := range *evenings {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 0))
			plan, size := protocol.EventPlan{Format: protocol.FormatSwiss, Rounds: random.IntN(8)}, 2+random.IntN(30)
			if seed%2 == 0 {
				plan = protocol.EventPlan{Format: protocol.FormatKnockout, HeatSize: 2 + random.IntN(7)}
			}
			if seed%50 < 2 {
				size = 2 + random.IntN(mostEntrants-1)
			}
			if seed%5 == 4 {
				plan, size = protocol.EventPlan{Format: protocol.FormatRoundRobin}, 2+random.IntN(MaxRoundRobin-1)
			}
			h := newHall(t, plan, size).do("start")
			for step := 0; h.State != protocol.EventOver; step++ {
				before := slices.Clone(h.Heats)
				if h.happen(random, fmt.Sprint("p", 1+random.IntN(size+2))); step > 5000 {
					t.Fatalf("it does not end: %+v", h.Head)
				}
				for i, was := range before {
					if is := h.Heats[i]; !slices.Equal(is.Players, was.Players) || is.Round != was.Round || is.Replays == was.Replays && is.Room != was.Room {
						t.Fatalf("%+v has become %+v", was, is)
					}
				}
			}
			h.checkHeats()
		})
	}
}

func (h *hall) happen(random *rand.Rand, who string) {
	switch roll := random.IntN(20); {
	case roll < 5:
		h.gather(who)
	case roll < 10:
		h.race(func(string) int64 { return random.Int64N(20) })
	case roll < 14:
		h.wait(40 * second)
	case roll == 14:
		h.enter(who)
	case roll == 15:
		_ = h.Withdraw(who)
		h.wait(0)
	case roll == 16:
		h.Erase(who, fmt.Sprint("alias", random.Int()), "trace of "+who)
		h.wait(0)
	case roll == 17: // a restart keeps only what is stored
		head, _ := json.Marshal(h.Head)
		rest, _ := json.Marshal(map[string]any{"Entrants": h.Entrants, "Heats": h.Heats})
		var stored struct {
			Entrants []Entrant
			Heats    []*Heat
		}
		h.must(json.Unmarshal(rest, &stored))
		h.Event, h.since = &Event{Entrants: stored.Entrants, Heats: stored.Heats}, h.now
		h.must(json.Unmarshal(head, &h.Head))
	default:
		kinds := []string{"pause", "resume", "resume", "next", "correct", "replay", "disqualify", "reinstate"}
		_ = h.try(protocol.EventAct{Kind: kinds[random.IntN(len(kinds))], Player: who, Pairing: len(h.Heats) - random.IntN(3)})
	}
	h.view(Viewer{Player: who})
}

func (h *hall) checkHeats() {
	seen := map[string]bool{}
	once := func(what ...any) {
		if seen[fmt.Sprint(what...)] {
			h.Fatal("twice:", what)
		}
		seen[fmt.Sprint(what...)] = true
	}
	for _, heat := range h.Heats {
		if len(heat.Places) != len(heat.Players) || len(heat.Players) > max(h.HeatSize, 2) {
			h.Fatalf("got %+v", heat)
		}
		if h.Format == protocol.FormatSwiss {
			once("met, or had a bye", slices.Sorted(slices.Values(heat.Players)))
		}
		for _, index := range heat.Players {
			once("in the round", heat.Round, index)
			if h.Format == protocol.FormatKnockout && heat.Round > 1 && !seen[fmt.Sprint("in the round", heat.Round-1, index)] {
				h.Fatalf("%d has skipped a round", index)
			}
		}
	}
}

func TestEveryFieldIsPairedWholeOnLikeScores(t *testing.T) {
	for size := 2; size <= mostEntrants; size += 1 + size/16 {
		random := rand.New(rand.NewPCG(uint64(size), 0))
		h := newHall(t, protocol.EventPlan{Format: protocol.FormatSwiss}, size).do("start")
		for h.State != protocol.EventOver {
			points, paired, apart := h.swissPoints(), 0, 0
			for _, heat := range h.Heats {
				if first, last := heat.Players[0], heat.Players[len(heat.Players)-1]; heat.Round == h.Round {
					paired, apart = paired+len(heat.Players), apart+max(points[first]-points[last], points[last]-points[first])/2
				}
			}
			if paired != size || apart > 3*h.Round {
				t.Fatalf("round %d of %d entrants has %d paired, %d points apart in all", h.Round, size, paired, apart)
			}
			h.gather()
			h.race(func(string) int64 { return 1 + random.Int64N(1e9) })
			h.wait(minute)
		}
		if h.checkHeats(); h.Round != h.Rounds {
			t.Fatalf("%d entrants had %d rounds of %d", size, h.Round, h.Rounds)
		}
	}
}

func TestKnockoutOfAnySizeIsWonByTheBest(t *testing.T) {
	for size := 2; size <= mostEntrants; size += 1 + size/3 {
		for heatSize := 2; heatSize <= MaxHeatSize; heatSize++ {
			h := newHall(t, protocol.EventPlan{Format: protocol.FormatKnockout, HeatSize: heatSize}, size).do("start")
			for h.State != protocol.EventOver {
				h.playRound()
			}
			if h.checkHeats(); h.standings()[0].entrant != 0 || h.standings()[1].entrant != 1 || h.standings()[1].Rank != 2 {
				t.Fatalf("%d in heats of %d: %s", size, heatSize, h.table())
			}
		}
	}
}

func canBeMatched(free []int, allowed func(a, b int) bool) bool {
	for i := 1; i < len(free); i++ {
		if allowed(free[0], free[i]) && canBeMatched(slices.Delete(slices.Clone(free), i, i+1)[1:], allowed) {
			return true
		}
	}
	return len(free) == 0
}

func TestMatchingIsFoundWheneverThereIsOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 3000 {
		size, edges := 2+2*random.IntN(7), [14][14]bool{}
		for range random.IntN(3 * size) {
			a, b := random.IntN(size), random.IntN(size)
			edges[a][b], edges[b][a] = a != b, a != b
		}
		allowed := func(a, b int) bool { return edges[a][b] }
		mates := perfectMatching(size, allowed)
		if (mates != nil) != canBeMatched(random.Perm(size), allowed) {
			t.Fatalf("got %v for %v", mates, edges)
		}
		for a, b := range mates {
			if mates[b] != a || !allowed(a, b) {
				t.Fatalf("got %v for %v", mates, edges)
			}
		}
	}
}

// BenchmarkLargestSwiss takes the fifteenth round of 512, and reports its share of a room's tick.
func BenchmarkLargestSwiss(b *testing.B) {
	h := newHall(b, protocol.EventPlan{Format: protocol.FormatSwiss, Rounds: MaxRounds}, mostEntrants).do("start")
	for random := rand.New(rand.NewPCG(1, 0)); h.Round < MaxRounds; h.wait(minute) {
		h.gather()
		h.race(func(string) int64 { return 1 + random.Int64N(1e9) })
	}
	for name, work := range map[string]func(){"pairing": func() { h.nextPairings() }, "standings": func() { h.view(Viewer{Round: LatestRound}) }} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N)/0.1, "ticks")
		})
	}
}
