package event

import (
	"slices"
)

// halves is what a place in a Swiss is worth, in half points.
func halves(h Heat, p Place) int {
	switch {
	case p.Rank != 1:
		return 0
	case len(h.Places) > 1 && h.Places[1].Rank == 1:
		return 1
	}
	return 2
}

// swissPoints returns each entrant's, in half points.
func (e *Event) swissPoints() []int {
	points := make([]int, len(e.Entrants))
	for _, h := range e.Heats {
		for _, p := range h.Places {
			points[p.Entrant] += halves(h, p)
		}
	}
	return points
}

// nextPairings pairs those who are checked in, or returns none if that cannot be done.
func (e *Event) nextPairings() (heats []Heat) {
	var field []int
	for index, en := range e.Entrants {
		if en.Status == checkedIn {
			field = append(field, index)
		}
	}
	points := e.swissPoints()
	slices.SortFunc(field, func(a, b int) int {
		if points[a] != points[b] {
			return points[b] - points[a]
		}
		return e.Entrants[a].Seed - e.Entrants[b].Seed
	})
	met := map[[2]int]bool{}
	for _, h := range e.Heats {
		first, last := h.Players[0], h.Players[len(h.Players)-1] // the same for a bye
		met[[2]int{first, last}], met[[2]int{last, first}] = true, true
	}
	for slot, players := range pair(field, func(a, b int) bool { return met[[2]int{a, b}] }) {
		heats = append(heats, Heat{Slot: slot, Players: players})
	}
	return heats
}

// pair takes a field with the best first, and pairs each with the next whom they have not met (the Monrad system). In an odd
// field the last who has had no bye gets one; met says of the same player twice whether they have. It returns nil if there is no way.
func pair(field []int, met func(a, b int) bool) (pairs [][]int) {
	if len(field) < 2 {
		return nil
	}
	// The bye is one more vertex, behind all the others.
	size := len(field) + len(field)%2
	allowed := func(a, b int) bool {
		a, b = min(a, b), max(a, b)
		if b == len(field) {
			return a != b && !met(field[a], field[a])
		}
		return a != b && !met(field[a], field[b])
	}
	mates := perfectMatching(size, allowed)
	var byes [][]int
	for a, b := range mates {
		if b == len(field) {
			byes = [][]int{{field[a]}}
		} else if a < b {
			pairs = append(pairs, []int{field[a], field[b]})
		}
	}
	return append(pairs, byes...)
}
