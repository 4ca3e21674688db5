package group

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

// A ledger adds up members' lines. What others have earned is left out.
type ledger struct {
	// memberOf leads from each of a member's players to them.
	memberOf map[string]*Member
	lines    map[string]protocol.GroupLine
}

// A Screen reports whether a member is shown to the reader.
type Screen func(*Member) bool

func (g *Group) ledger(shown Screen) ledger {
	l := ledger{map[string]*Member{}, map[string]protocol.GroupLine{}}
	for i := range g.Members {
		if m := &g.Members[i]; shown(m) {
			for _, player := range append([]string{m.Player}, m.Former...) {
				l.memberOf[player] = m
			}
		}
	}
	return l
}

// blank returns an empty ledger of the same members.
func (l ledger) blank() ledger { return ledger{l.memberOf, map[string]protocol.GroupLine{}} }

func (l ledger) add(earned protocol.GroupLine) {
	if m := l.memberOf[earned.Player]; m != nil {
		sum := summed(l.lines[m.Player], earned)
		sum.Player, sum.Name = m.Player, m.Name
		l.lines[m.Player] = sum
	}
}

func summed(a, b protocol.GroupLine) protocol.GroupLine {
	return protocol.GroupLine{Races: a.Races + b.Races, Wins: a.Wins + b.Wins, Points: a.Points + b.Points}
}

// addPlaces counts a contest as one race, given who has which rank in it. Those who share a rank do not beat each other.
func (l ledger) addPlaces(places []protocol.Row) {
	for _, own := range places {
		first, _ := slices.BinarySearchFunc(places, own.Rank+1, func(other protocol.Row, rank int) int { return other.Rank - rank })
		earned := protocol.GroupLine{Player: own.Player, Races: 1, Points: len(places) - first}
		if earned.Points > 0 && earned.Points == len(places)-1 {
			earned.Wins = 1
		}
		if own.Status == protocol.Finished {
			earned.Points++
		}
		l.add(earned)
	}
}

// table is in the order of points, and then of wins.
func (l ledger) table() []protocol.GroupLine {
	order := func(a, b protocol.GroupLine) int { return cmp.Or(b.Points-a.Points, b.Wins-a.Wins) }
	table := slices.AppendSeq([]protocol.GroupLine{}, maps.Values(l.lines))
	slices.SortFunc(table, func(a, b protocol.GroupLine) int { return cmp.Or(order(a, b), strings.Compare(a.Name, b.Name)) })
	for i := range table {
		if table[i].Rank = i + 1; i > 0 && order(table[i-1], table[i]) == 0 {
			table[i].Rank = table[i-1].Rank
		}
	}
	return table
}

// ranked returns everyone's first try at a daily puzzle, in rank order: those who solved it by time, and then the others by
// progress. Those who have since left stay in it with no name, so that their leaving takes no points from anyone.
func (l ledger) ranked(all []protocol.Row) []protocol.Row {
	tries := []protocol.Row{}
	seen := map[string]bool{}
	for _, try := range slices.SortedFunc(slices.Values(all), func(a, b protocol.Row) int { return strings.Compare(a.Result, b.Result) }) {
		if m := l.memberOf[try.Player]; m != nil {
			try.Player, try.Name = m.Player, m.Name
		}
		if !seen[try.Player] {
			seen[try.Player], tries = true, append(tries, try)
		}
	}
	order := func(a, b protocol.Row) int {
		if a.Status == protocol.Finished && b.Status == protocol.Finished {
			return cmp.Compare(a.TimeMs, b.TimeMs)
		}
		return cmp.Compare(b.Progress, a.Progress)
	}
	slices.SortStableFunc(tries, order)
	for i := range tries {
		if tries[i].Rank = i + 1; i > 0 && order(tries[i-1], tries[i]) == 0 {
			tries[i].Rank = tries[i-1].Rank
		}
	}
	return tries
}

// shownTries is [ledger.ranked] without those who have left.
func (l ledger) shownTries(all []protocol.Row) []protocol.Row {
	return slices.DeleteFunc(l.ranked(all), func(try protocol.Row) bool { return l.memberOf[try.Player] == nil })
}

// byMonth adds up races, daily puzzles, and what was brought from the room that the group was made from.
func (g *Group) byMonth(records storage.GroupRecords, members ledger) map[string]ledger {
	months := map[string]ledger{}
	of := func(period string) ledger {
		month := period[:min(len(period), len("2027-01"))]
		if _, begun := months[month]; !begun {
			months[month] = members.blank()
		}
		return months[month]
	}
	for month, lines := range records.Months {
		for _, line := range lines {
			of(month).add(line)
		}
	}
	for date, tries := range records.Days {
		of(date).addPlaces(members.ranked(tries))
	}
	for _, m := range g.Members {
		for month, line := range m.Brought {
			line.Player = m.Player
			of(month).add(line)
		}
	}
	return months
}

// mostChampions is how many past months are listed.
const mostChampions = 24

// Tables returns the table of all time, and the champions of the months that are over.
func (r Registry) Tables(g *Group, shown Screen) (protocol.GroupTables, error) {
	records, err := r.Store.GroupRecords(g.ID, "")
	all, now := g.ledger(shown), g.Month(r.Clock.Millis())
	months, tables := g.byMonth(records, all), protocol.GroupTables{Champions: []protocol.Champions{}}
	for _, month := range slices.Backward(slices.Sorted(maps.Keys(months))) {
		table := months[month].table()
		for _, line := range table {
			all.add(line)
		}
		best := slices.DeleteFunc(table, func(line protocol.GroupLine) bool { return line.Rank > 1 || line.Points == 0 })
		if month < now && len(best) > 0 && len(tables.Champions) < mostChampions && !g.Class {
			tables.Champions = append(tables.Champions, protocol.Champions{Month: month, Lines: best})
		}
	}
	tables.AllTime = all.table()
	return tables, err
}

// SeasonTable counts each event as a race among those who took part, given their places in rank order.
func (g *Group) SeasonTable(events [][]protocol.Row, shown Screen) []protocol.GroupLine {
	season := g.ledger(shown)
	for _, places := range events {
		season.addPlaces(places)
	}
	return season.table()
}
