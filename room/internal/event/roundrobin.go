package event

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// roundRobin is the format in which everyone meets everyone once.
type roundRobin struct{ rounds }

// MaxRoundRobin is the field that takes [MaxRounds].
const MaxRoundRobin = MaxRounds + 1

func (roundRobin) traits() traits { return roundsTraits(byRound, "") }

func (f roundRobin) check(plan *protocol.EventPlan, _ int64) *protocol.Error {
	switch {
	case plan.Rounds != 0:
		return badPlan("", 0, "a round robin's rounds follow from its entrants: leave out rounds")
	case plan.HeatSize != 0:
		return errHeatSize
	}
	return f.checkTimes(plan)
}

func (roundRobin) refusesEntry(e *Event, newcomer bool, _ int64) *protocol.Error {
	switch {
	case newcomer && e.State != protocol.EventWaiting:
		return errClosed
	case newcomer && len(e.Entrants) >= MaxRoundRobin:
		return errFullAt(MaxRoundRobin)
	}
	return nil
}

// begin gives an odd field one round more, since someone rests in each.
func (roundRobin) begin(e *Event, _ Supply) error {
	field := len(e.checkedIn())
	e.Rounds = field - 1 + field%2
	return nil
}

// score gives a point for a win and half for a dead heat. A bye is a rest, and gives none. Those who are level are ranked by their races against each other.
func (roundRobin) score(e *Event, lines []line) {
	met := slices.DeleteFunc(slices.Clone(e.Heats), func(h *Heat) bool { return len(h.Players) < 2 })
	for _, h := range met {
		for _, p := range h.Places {
			lines[p.Entrant].Points += float64(halves(h, p)) / 2
			lines[p.Entrant].merit[0] = lines[p.Entrant].Points
		}
	}
	for _, h := range met {
		for _, p := range h.Places {
			if lines[h.Players[0]].Points == lines[h.Players[1]].Points {
				lines[p.Entrant].merit[1] += float64(halves(h, p))
			}
		}
	}
}

// nextTurn is the [pairing] by the circle method. The field is those who were checked in at the start, and the two best seeds meet last.
func (e *Event) nextTurn() (heats []Heat, worthWaiting bool) {
	var field []int
	for _, h := range e.Heats {
		if h.Round == 1 {
			field = append(field, h.Players...)
		}
	}
	if e.Round == 0 {
		field = e.checkedIn()
	}
	slices.SortFunc(field, e.bySeed)
	// The first stays in place while the others move round. An odd field has an empty place.
	ring := e.Rounds
	at := func(place int) int {
		if place == 0 {
			return 0
		}
		return 1 + (place-1-e.Round+ring)%ring
	}
	for slot := range (ring + 1) / 2 {
		var players []int
		for _, seed := range []int{min(at(slot), at(ring-slot)), max(at(slot), at(ring-slot))} {
			if seed < len(field) {
				players = append(players, field[seed])
			}
		}
		heats = append(heats, Heat{Slot: slot, Players: players})
	}
	return heats, false
}
