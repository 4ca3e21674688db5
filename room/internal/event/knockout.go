package event

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// A knockout's bracket is fixed at its start. Its first round has a power of two of heats, and the best of
// two neighbouring heats meet in one of the next round.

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

// nextHeats leaves out those that nobody has come through to.
func (e *Event) nextHeats() []Heat {
	var field []int
	heats := make([]Heat, 1<<(e.Rounds-1-e.Round))
	if e.Round == 0 {
		for index, en := range e.Entrants {
			if en.Status == checkedIn {
				field = append(field, index)
			}
		}
		slices.SortFunc(field, e.bySeed)
		heats = firstHeats(field, e.Rounds)
	}
	for _, h := range e.Heats {
		if h.Round == e.Round {
			next := &heats[h.Slot/2]
			next.Slot, next.Players = h.Slot/2, append(next.Players, e.qualifiers(h)...)
		}
	}
	return slices.DeleteFunc(heats, func(h Heat) bool { return len(h.Players) == 0 })
}

func (e *Event) bySeed(a, b int) int { return e.Entrants[a].Seed - e.Entrants[b].Seed }

// cut is how many go through from a heat, or win it if it is the final.
func (e *Event) cut(h Heat) int {
	if h.Round == e.Rounds {
		return 1
	}
	return min(e.HeatSize/2, (len(h.Players)+1)/2)
}

// contenders are those of a heat who could go on, the best first. Between two who are level it is the better seed.
func (e *Event) contenders(h Heat) []Place {
	places := slices.DeleteFunc(slices.Clone(h.Places), func(p Place) bool { return p.Rank == 0 || !e.Entrants[p.Entrant].competes() })
	slices.SortFunc(places, func(a, b Place) int { return cmp.Or(a.Rank-b.Rank, e.bySeed(a.Entrant, b.Entrant)) })
	return places
}

func (e *Event) qualifiers(h Heat) (through []int) {
	places := e.contenders(h)
	for _, p := range places[:min(len(places), e.cut(h))] {
		through = append(through, p.Entrant)
	}
	return through
}

// tiedAtTheCut is false of those who are level because neither has got anywhere, for whom nobody should have to race again.
func (e *Event) tiedAtTheCut(h Heat) bool {
	places, cut := e.contenders(h), e.cut(h)
	return len(places) > cut && places[cut-1].Rank == places[cut].Rank && places[cut].Status == protocol.Finished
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
