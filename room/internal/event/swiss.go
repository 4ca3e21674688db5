package event

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// swiss is the format in which each round pairs neighbours in the standings who have not met.
type swiss struct{ rounds }

// MaxRounds is how many a Swiss may have.
const MaxRounds = 15

func (swiss) traits() traits { return roundsTraits(byRound, "buchholz") }

func (f swiss) check(plan *protocol.EventPlan, _ int64) *protocol.Error {
	switch {
	case plan.Rounds < 0 || plan.Rounds > MaxRounds:
		return badPlan("", 0, "rounds cannot be %d: choose from 1 to %d", plan.Rounds, MaxRounds)
	case plan.HeatSize != 0:
		return errHeatSize
	}
	return f.checkTimes(plan)
}

func (swiss) refusesEntry(*Event, bool, int64) *protocol.Error { return nil }

func (swiss) begin(e *Event, _ Supply) error {
	e.Rounds = cmp.Or(e.Rounds, knockoutRounds(len(e.checkedIn()), 2)) // as many as can leave one entrant unbeaten
	return nil
}

func (swiss) score(e *Event, lines []line) {
	points := e.swissPoints()
	for _, h := range e.Heats {
		unplayed := h.unplayed() && !e.endedInFormat3()
		for i, index := range h.Players {
			if unplayed { // it counts as a rival with one's own score, as in article 16 of FIDE's tie-break rules
				lines[index].Buchholz += float64(points[index]) / 2
			} else if h.over() && len(h.Players) == 2 {
				lines[index].Buchholz += float64(points[h.Players[1-i]]) / 2
			}
		}
	}
	for index := range lines {
		l := &lines[index]
		l.Points = float64(points[index]) / 2
		l.merit = [3]float64{l.Points, l.Buchholz}
	}
}

// unplayed reports whether a heat was a bye, or was settled by a forfeit.
func (h *Heat) unplayed() bool {
	forfeited := func(p entrantPlace) bool { return p.Rank == 0 && (h.Corrected || p.Status == noShow) }
	return h.over() && len(h.Players) == 1 || slices.ContainsFunc(h.Places, forfeited)
}

// halves is what a place in a Swiss is worth, in half points.
func halves(h *Heat, p entrantPlace) int {
	switch {
	case p.Rank != 1:
		return 0
	case len(h.Places) > 1 && h.Places[1].Rank == 1:
		return 1
	}
	return 2
}

// swissPoints returns each entrant's score, in half points.
func (e *Event) swissPoints() []int {
	points := make([]int, len(e.Entrants))
	for _, h := range e.Heats {
		for _, p := range h.Places {
			points[p.Entrant] += halves(h, p)
		}
	}
	return points
}

// nextPairings is the [pairing] of those who are checked in.
func (e *Event) nextPairings() (heats []Heat, worthWaiting bool) {
	field := e.checkedIn()
	points := e.swissPoints()
	slices.SortFunc(field, func(a, b int) int { return cmp.Or(points[b]-points[a], e.bySeed(a, b)) })
	met := map[[2]int]bool{}
	for _, h := range e.Heats {
		first, last := h.Players[0], h.Players[len(h.Players)-1] // the same for a bye
		met[[2]int{first, last}], met[[2]int{last, first}] = true, true
	}
	pairs := halfAgainstHalf(field)
	if e.Round > 0 {
		pairs = pair(field, e.Rounds-e.Round, func(a, b int) bool { return met[[2]int{a, b}] })
	}
	for slot, players := range pairs {
		heats = append(heats, Heat{Slot: slot, Players: players})
	}
	return heats, slices.ContainsFunc(e.Entrants, func(en Entrant) bool { return en.Status == absent })
}
