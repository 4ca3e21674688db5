package event

import (
	"bytes"
	"cmp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// open is the format in which everyone plays the same puzzles in turn, in their own time, until a deadline. Each try is a heat of one.
type open struct{}

const (
	// MaxPuzzles is how many an open event may have.
	MaxPuzzles = 10
	// MaxTries is how often it may let one be tried.
	MaxTries = 5
	// longestOpen is how far a deadline may be from the event's making.
	longestOpen = 90 * day
	// lastReports is how long after the deadline the runs that it has cut short are waited for.
	lastReports = 2 * second
)

var openActs = []string{"deadline", "moreTime", "usualTime"}

func (open) traits() traits {
	return traits{room: room.Try, acts: openActs, listing: byEntrant, figure: "total_seconds"}
}

func (open) check(plan *protocol.EventPlan, now int64) *protocol.Error {
	plan.Rounds, plan.Deadline, plan.BreakMs, plan.WaitMs = cmp.Or(plan.Rounds, 1), cmp.Or(plan.Deadline, max(now, plan.StartsAt)+7*day), nil, nil
	switch {
	case plan.Rounds < 1 || plan.Rounds > MaxPuzzles:
		return badPlan("", 0, "rounds cannot be %d: an open event has 1 to %d puzzles", plan.Rounds, MaxPuzzles)
	case plan.Tries < 0 || plan.Tries > MaxTries:
		return badPlan("", 0, "tries cannot be %d: choose from 1 to %d", plan.Tries, MaxTries)
	case plan.HeatSize != 0:
		return errHeatSize
	}
	return checkDeadline(plan.Deadline, now, now)
}

func checkDeadline(deadline, createdAt, now int64) *protocol.Error {
	if deadline <= now || deadline > createdAt+longestOpen {
		return badPlan("deadline", int(longestOpen/day), "the deadline must be an instant in milliseconds that is yet to come, at most %d days after the event was made", longestOpen/day)
	}
	return nil
}

func (open) refusesEntry(e *Event, _ bool, now int64) *protocol.Error {
	if now >= e.Deadline {
		return errOver
	}
	return nil
}

func (open) refusesStart(e *Event, now int64) *protocol.Error {
	return checkDeadline(e.Deadline, e.CreatedAt, now)
}

func (open) begin(e *Event, supply Supply) (err error) {
	e.Puzzles, e.Round = make([]string, e.Rounds), e.Rounds
	for i := 0; i < e.Rounds && err == nil; i++ {
		e.Puzzles[i], err = supply.Puzzle(e.Settings)
	}
	return err
}

func (open) dueAt(e *Event) int64 { return e.Deadline + lastReports }

// advance gives each entrant who has none their next try: at the same puzzle, while it is unsolved and they have tries left.
func (f open) advance(e *Event, now int64, supply Supply) (err error) {
	if now >= f.dueAt(e) {
		e.finish(now)
		return nil
	}
	offered, busy := make([]int, len(e.Entrants)), make([]bool, len(e.Entrants))
	tried, solved := map[[2]int]int{}, map[[2]int]bool{}
	for _, h := range e.Heats {
		offered[h.Slot], busy[h.Slot] = max(offered[h.Slot], h.Round), busy[h.Slot] || !h.over()
		if at := [2]int{h.Slot, h.Round}; e.Tries > 1 && h.over() {
			tried[at], solved[at] = tried[at]+1, solved[at] || h.Places[0].Rank == 1
		}
	}
	for index, en := range e.Entrants {
		round := offered[index] + 1
		if at := [2]int{index, offered[index]}; tried[at] > 0 && tried[at] < e.Tries && !solved[at] {
			round--
		}
		if en.competes() && !busy[index] && round <= e.Rounds {
			e.Heats = append(e.Heats, &Heat{Round: round, Slot: index, Players: []int{index}})
		}
	}
	for i, h := range e.Heats {
		if h.Room == "" && !h.over() && err == nil {
			e.edit(i).Room, err = supply.Room()
		}
	}
	return err
}

// score ranks by puzzles solved, then by the time that those took, and then by the progress on the rest.
func (open) score(e *Event, lines []line) {
	marks := bytes.Repeat([]byte{'-'}, len(lines)*e.Rounds)
	for _, h := range e.Heats {
		for _, p := range h.Places {
			l, mark := &lines[p.Entrant], &marks[p.Entrant*e.Rounds+h.Round-1]
			if *mark == '1' {
				continue
			} else if *mark = '0'; p.Rank == 1 {
				l.Points, l.TimeMs, *mark = l.Points+1, l.TimeMs+e.solvingTime(p), '1'
			} else if !h.Corrected && e.Tries <= 1 { // or failing again would count for something
				l.merit[2] += p.Progress
			}
			l.merit[0], l.merit[1] = l.Points, -float64(l.TimeMs)
		}
	}
	for index := range lines {
		lines[index].Marks, lines[index].MoreTime = string(marks[index*e.Rounds:][:e.Rounds]), e.Entrants[index].MoreTime
	}
}

// solvingTime is the whole time limit for a try that only the organiser has called solved, since its own time is that of giving up.
func (e *Event) solvingTime(p entrantPlace) int64 {
	if p.Status != protocol.Finished && !e.endedInFormat3() {
		return *e.Settings.TimeLimitMs
	}
	return p.TimeMs
}

var errNotPlayed = refuse("", "only a try that has been played can be given again, and only before the deadline")

func (open) refusesAmending(e *Event, h *Heat, kind string) *protocol.Error {
	if kind == "replay" && (e.State == protocol.EventOver || !h.over()) {
		return errNotPlayed
	}
	return nil
}

func (open) racesAgain(*Event, *Heat) bool { return false }
