package event

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// A line is an entrant's standing, with what it is ranked by: the greater the better, the first figure first.
type line struct {
	protocol.EventStanding
	entrant int
	merit   [3]float64
}

// standings are in rank order. Those who are disqualified come last.
func (e *Event) standings() []line {
	lines := make([]line, len(e.Entrants))
	for index, en := range e.Entrants {
		lines[index] = line{entrant: index, EventStanding: protocol.EventStanding{Status: en.Status}}
	}
	switch e.Format {
	case protocol.FormatSwiss:
		e.scoreSwiss(lines)
	case protocol.FormatKnockout:
		e.scoreKnockout(lines)
	case protocol.FormatOpen:
		e.scoreOpen(lines)
	case protocol.FormatSeries:
		e.scoreSeries(lines)
	}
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

func (e *Event) scoreSwiss(lines []line) {
	points := e.swissPoints()
	for _, h := range e.Heats {
		if h.over() && len(h.Players) == 2 {
			for i, index := range h.Players {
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

// scoreKnockout ranks by the round that was reached, and then by the place in it. Each round that was got through is a point, as is the final.
func (e *Event) scoreKnockout(lines []line) {
	reached := e.reached()
	for index := range lines {
		lines[index].Seed, lines[index].Points = e.Entrants[index].Seed, float64(max(reached[index]-1, 0))
		lines[index].merit = [3]float64{float64(reached[index])}
	}
	for _, h := range e.Heats {
		for _, p := range h.Places {
			if h.Round == reached[p.Entrant] {
				lines[p.Entrant].merit[1] = -float64(cmp.Or(p.Rank, largestHeat+1))
			}
		}
		if winner := e.qualifiers(h); h.Round == e.Rounds && len(winner) > 0 {
			lines[winner[0]].Points++
			lines[winner[0]].merit[0]++
		}
	}
}

// scoreOpen ranks by puzzles solved, then by the time that those took, and then by the progress on the rest.
func (e *Event) scoreOpen(lines []line) {
	for _, h := range e.Heats {
		for _, p := range h.Places {
			l := &lines[p.Entrant]
			if p.Rank == 1 {
				l.Points, l.TimeMs = l.Points+1, l.TimeMs+p.TimeMs
			} else if !h.Corrected {
				l.merit[2] += p.Progress
			}
			l.merit[0], l.merit[1] = l.Points, -float64(l.TimeMs)
		}
	}
}
