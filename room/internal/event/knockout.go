package event

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// knockout is the format whose bracket is fixed at its start. Its first round has a power of two of heats, and the best of
// two neighbouring heats meet in one of the next round.
type knockout struct{ rounds }

func (knockout) traits() traits { return roundsTraits(allPairings, "") }

func (f knockout) check(plan *protocol.EventPlan, _ int64) *protocol.Error {
	switch plan.HeatSize = cmp.Or(plan.HeatSize, 4); {
	case plan.Rounds != 0:
		return badPlan("", 0, "a knockout's rounds follow from its entrants: leave out rounds")
	case plan.HeatSize < 2 || plan.HeatSize > MaxHeatSize:
		return badPlan("", 0, "heatSize cannot be %d: choose from 2 to %d", plan.HeatSize, MaxHeatSize)
	}
	return f.checkTimes(plan)
}

func (knockout) refusesEntry(e *Event, newcomer bool, _ int64) *protocol.Error {
	if newcomer && e.State != protocol.EventWaiting {
		return errClosed
	}
	return nil
}

func (knockout) begin(e *Event, _ Supply) error {
	e.Rounds = knockoutRounds(len(e.checkedIn()), e.HeatSize)
	return nil
}

func (f knockout) refusesAmending(e *Event, h *Heat, _ string) *protocol.Error {
	return f.rounds.refusesAmending(e, h, "replay") // a correction too would change who should have met whom
}

// racesAgain holds once for two who finish level at the cut. Those who are level because neither has got anywhere need not race again.
func (knockout) racesAgain(e *Event, h *Heat) bool {
	places, cut := e.contenders(h), e.cut(h)
	return h.Replays == 0 && len(places) > cut && places[cut-1].Rank == places[cut].Rank && places[cut].Status == protocol.Finished
}

// score ranks by the round that was reached, and then by the place in it. Each round that was got through is a point, as is the final.
func (knockout) score(e *Event, lines []line) {
	for index, reached := range e.reached() {
		l := &lines[index]
		l.Seed, l.Points, l.reached, l.merit[0] = e.Entrants[index].Seed, float64(max(reached-1, 0)), reached, float64(reached)
		l.out = reached < e.Round || reached == e.Round && reached < e.Rounds
	}
	for _, h := range e.Heats {
		for _, index := range h.Players {
			lines[index].out = lines[index].out && h.over()
		}
		for _, p := range h.Places {
			if h.Round == lines[p.Entrant].reached {
				lines[p.Entrant].merit[1] = -float64(cmp.Or(p.Rank, MaxHeatSize+1))
			}
		}
		if winner := e.qualifiers(h); h.Round == e.Rounds && len(winner) > 0 {
			lines[winner[0]].Points++
			lines[winner[0]].merit[0]++
		}
	}
}

// knockoutRounds is how many rounds it takes to bring so many entrants down to one heat, with that one.
func knockoutRounds(entrants, heatSize int) int {
	rounds := 1
	for heatSize<<(rounds-1) < entrants {
		rounds++
	}
	return rounds
}

// firstHeats deals a field with the best first to and fro over the heats, which are in such an order that the best meet last.
func firstHeats(field []int, rounds int) []Heat {
	order := []int{0}
	for range rounds - 1 {
		var wider []int
		for _, column := range order {
			wider = append(wider, column, 2*len(order)-1-column)
		}
		order = wider
	}
	heats := make([]Heat, len(order))
	for slot, column := range order {
		heats[slot].Slot = slot
		for row := 0; row*len(order) < len(field); row++ {
			if seed := row*len(order) + []int{column, len(order) - 1 - column}[row%2]; seed < len(field) {
				heats[slot].Players = append(heats[slot].Players, field[seed])
			}
		}
	}
	return heats
}

// nextHeats is the [pairing] of those who have come through. It leaves out the heats that nobody has come through to.
func (e *Event) nextHeats() (heats []Heat, worthWaiting bool) {
	heats = make([]Heat, 1<<(e.Rounds-1-e.Round))
	if e.Round == 0 {
		heats = firstHeats(slices.SortedFunc(slices.Values(e.checkedIn()), e.bySeed), e.Rounds)
	}
	for _, h := range e.Heats {
		if h.Round == e.Round {
			next := &heats[h.Slot/2]
			next.Slot, next.Players = h.Slot/2, append(next.Players, e.qualifiers(h)...)
		}
	}
	return slices.DeleteFunc(heats, func(h Heat) bool { return len(h.Players) == 0 }), false
}

func (e *Event) bySeed(a, b int) int { return e.Entrants[a].Seed - e.Entrants[b].Seed }

// cut is how many go through from a heat, or win it if it is the final.
func (e *Event) cut(h *Heat) int {
	if h.Round == e.Rounds {
		return 1
	}
	return min(e.HeatSize/2, (len(h.Players)+1)/2)
}

// contenders are those of a heat who could go on, the best first. Between two who are level it is the better seed.
func (e *Event) contenders(h *Heat) []entrantPlace {
	places := slices.DeleteFunc(slices.Clone(h.Places), func(p entrantPlace) bool { return p.Rank == 0 || !e.Entrants[p.Entrant].competes() })
	slices.SortFunc(places, func(a, b entrantPlace) int { return cmp.Or(a.Rank-b.Rank, e.bySeed(a.Entrant, b.Entrant)) })
	return places
}

func (e *Event) qualifiers(h *Heat) (through []int) {
	places := e.contenders(h)
	for _, p := range places[:min(len(places), e.cut(h))] {
		through = append(through, p.Entrant)
	}
	return through
}

// reached returns the latest round that each entrant has been in or has qualified for.
func (e *Event) reached() []int {
	reached := make([]int, len(e.Entrants))
	for _, h := range e.Heats {
		for _, index := range h.Players {
			reached[index] = max(reached[index], h.Round)
		}
		if h.Round == e.Round && h.Round < e.Rounds {
			for _, index := range e.qualifiers(h) {
				reached[index] = h.Round + 1
			}
		}
	}
	return reached
}
