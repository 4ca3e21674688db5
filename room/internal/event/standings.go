package event

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// A line is an entrant's standing, with what it is ranked by: the greater the better, the first figure first.
type line struct {
	protocol.EventStanding
	entrant int
	merit   [3]float64
	// In a knockout, reached is the latest round that they have been in or have qualified for, and out says that they will race no more.
	reached int
	out     bool
}

// standings are in rank order. Those who are disqualified come last.
func (e *Event) standings() []line {
	lines := make([]line, len(e.Entrants))
	for index, en := range e.Entrants {
		lines[index] = line{entrant: index, EventStanding: protocol.EventStanding{Number: index + 1, Status: en.Status}}
	}
	e.format().score(e, lines)
	order := func(a, b line) int {
		if out := a.Status == disqualified; out != (b.Status == disqualified) {
			return map[bool]int{true: 1, false: -1}[out]
		}
		return slices.Compare(b.merit[:], a.merit[:])
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Or(order(a, b), e.bySeed(a.entrant, b.entrant)) })
	for i := range lines {
		if lines[i].Rank = i + 1; i > 0 && order(lines[i-1], lines[i]) == 0 {
			lines[i].Rank = lines[i-1].Rank
		}
	}
	return lines
}

// Places are those of the entrants who have raced, in rank order. The status is [protocol.Finished] for each.
func (e *Event) Places() (places []protocol.Row) {
	raced := make([]bool, len(e.Entrants))
	for _, h := range e.Heats {
		for _, p := range h.Places {
			raced[p.Entrant] = raced[p.Entrant] || p.Status != noShow && p.Status != bye
		}
	}
	for _, l := range e.standings() {
		if raced[l.entrant] && l.Status != disqualified {
			places = append(places, protocol.Row{Rank: l.Rank, Player: e.Entrants[l.entrant].Player, Status: protocol.Finished})
		}
	}
	return places
}

// Marks has those of an open event's standings by player, for the entrants who have tried any puzzle.
func (e *Event) Marks() map[string]string {
	marks := map[string]string{}
	for _, l := range e.standings() {
		if strings.ContainsAny(l.Marks, "01") {
			marks[e.Entrants[l.entrant].Player] = l.Marks
		}
	}
	return marks
}
