package event

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

const (
	// absentWait is how long a round that cannot be paired waits for those who are not checked in.
	absentWait = 10 * minute
	// longestPause is how long it takes for a paused event to end by itself.
	longestPause = 30 * day
)

// rounds is what the formats in which everyone plays at once have in common. Each of them has a [pairing] of its own.
type rounds struct{ pair pairing }

// A pairing returns the heats of an event's next round. If there can be none, it reports whether entrants who check in could change that.
type pairing func(e *Event) (heats []Heat, worthWaiting bool)

func roundsTraits(listing listing, figure string) traits {
	return traits{room: room.Heat, inRounds: true, acts: roundsActs, listing: listing, figure: figure}
}

var roundsActs = []string{"rollCall", "pause", "resume", "next"}

func (rounds) checkTimes(plan *protocol.EventPlan) *protocol.Error {
	plan.BreakMs, plan.WaitMs = cmp.Or(plan.BreakMs, new(30*second)), cmp.Or(plan.WaitMs, new(minute))
	switch {
	case *plan.BreakMs < 0 || *plan.BreakMs > day:
		return badPlan("", 0, "breakMs cannot be %d: choose from 0 to %d", *plan.BreakMs, day)
	case *plan.WaitMs < second || *plan.WaitMs > 30*minute:
		return badPlan("", 0, "waitMs cannot be %d: choose from %d to %d", *plan.WaitMs, second, 30*minute)
	case plan.Deadline != 0 || plan.Tries != 0:
		return badPlan("", 0, "only an open event has a deadline or tries")
	}
	return nil
}

func (rounds) refusesStart(e *Event, _ int64) *protocol.Error {
	if present := len(e.checkedIn()); present < 2 {
		return refuse("too_few_entrants", "an event needs two entrants who are checked in, and this one has %d", present)
	}
	return nil
}

func (rounds) dueAt(e *Event) int64 {
	racing := func(h *Heat) bool { return !h.over() && h.GoAt != 0 }
	switch {
	case e.Paused && !slices.ContainsFunc(e.Heats, racing):
		return e.ChangedAt + longestPause
	case e.Unpaired:
		return e.NextAt + absentWait
	}
	return e.NextAt
}

func (rounds) refusesAmending(e *Event, h *Heat, kind string) *protocol.Error {
	switch {
	case len(h.Players) == 1:
		return errBye
	case h.Round < e.Round && kind == "replay":
		return errRoundPast
	}
	return nil
}

var (
	errBye       = refuse("", "a bye has no result to change")
	errRoundPast = refuse("round_past", "the next round has been paired from this result")
)

func (rounds) racesAgain(*Event, *Heat) bool { return false }

func (f rounds) advance(e *Event, now int64, supply Supply) error {
	if e.Paused && now >= e.ChangedAt+longestPause {
		e.finish(now)
		return nil
	}
	e.Unpaired = false
	for e.endRound(now) && !e.Paused && now >= e.NextAt && e.pairRound(now, f.pair) {
		e.NextAt = 0
	}
	return e.call(now, supply)
}

// endRound settles the heats that have nobody to race against, and reports whether the event is then in a break.
func (e *Event) endRound(now int64) bool {
	underWay, raced := false, false
	for i, h := range e.Heats {
		if !h.over() {
			if left := e.competing(h.Players); h.GoAt == 0 && len(left) < 2 || len(left) == 0 {
				e.settleUnraced(e.edit(i), left)
			} else {
				underWay = true
			}
		}
		raced = raced || h.Round == e.Round && h.Room != ""
	}
	switch {
	case underWay:
		e.NextAt = 0
	case e.Round >= e.Rounds:
		e.finish(now)
	case e.NextAt == 0 && raced:
		e.NextAt = now + *e.BreakMs
	case e.NextAt == 0:
		e.NextAt = now
	}
	return e.NextAt != 0
}

// pairRound reports whether it has paired one.
func (e *Event) pairRound(now int64, pair pairing) bool {
	heats, worthWaiting := pair(e)
	if len(heats) == 0 {
		if e.Unpaired = true; !worthWaiting || now >= e.NextAt+absentWait {
			e.finish(now)
		}
		return false
	}
	e.Round++
	for _, h := range heats {
		h.Round = e.Round
		e.Heats = append(e.Heats, &h)
	}
	return true
}

// call gives the heats that lack them a room each, and one puzzle.
func (e *Event) call(now int64, supply Supply) (err error) {
	var call Call
	for i, h := range e.Heats {
		if h.over() || h.Room != "" {
			continue
		}
		if call.Challenge == "" {
			call = Call{CalledAt: now, Until: now + *e.WaitMs}
			if call.Challenge, err = supply.Puzzle(e.Settings); err != nil {
				return err
			}
		}
		h = e.edit(i)
		h.Call = call
		if h.Room, err = supply.Room(); err != nil {
			return err
		}
	}
	return nil
}

const (
	// leastLead is the least time from deciding on "go" to "go", in which every room must hear of it and have its puzzle on disk.
	leastLead = 1500
	// comeBack is how long players get to return after the server has been away, before anyone forfeits.
	comeBack = 30 * second
)

// Gather says "go" for the heats of a call once all their players have come or the wait is over, and reports whether it has changed
// anything. It takes the attendance of each room that has answered, and the instant since which rooms have been reachable.
func (e *Event) Gather(now, since int64, rooms map[string]room.Attendance) (changed bool) {
	if !e.InRounds() || e.State != protocol.EventRunning {
		return false
	}
	calls := map[int64][]int{}
	for i, h := range e.Heats {
		if !h.Called() {
			continue
		}
		switch attendance, answered := rooms[h.Room]; {
		case h.GoAt == 0:
			calls[h.CalledAt] = append(calls[h.CalledAt], i)
		case attendance.Done: // its scoresheet could not be stored
			e.edit(i).replay()
			changed = true
		case answered && !attendance.Begun && now >= max(h.GoAt, since)+comeBack: // they all left during the countdown
			e.settleUnraced(e.edit(i), nil)
			changed = true
		}
	}
	for _, heats := range calls {
		if e.Paused || !e.gathered(heats, now, since, rooms) {
			continue
		}
		for _, i := range heats {
			h := e.edit(i)
			h.GoAt, changed = now+max(*e.Settings.CountdownMs, leastLead), true
			if present := e.present(h, rooms[h.Room]); len(present) < 2 {
				e.settleUnraced(h, present)
			}
		}
	}
	return changed
}

func (e *Event) gathered(heats []int, now, since int64, rooms map[string]room.Attendance) bool {
	call, everyone := e.Heats[heats[0]].Call, true
	if call.CalledAt < since {
		call.Until = max(call.Until, since+min(*e.WaitMs, comeBack))
	}
	for _, i := range heats {
		h := e.Heats[i]
		attendance, answered := rooms[h.Room]
		if !answered { // nobody forfeits for the server's fault
			return false
		}
		everyone = everyone && !attendance.Loading && len(e.present(h, attendance)) == len(e.competing(h.Players))
	}
	return everyone || now >= call.Until
}

func (e *Event) present(h *Heat, attendance room.Attendance) []int {
	return slices.DeleteFunc(e.competing(h.Players), func(index int) bool { return !slices.Contains(attendance.Present, e.Entrants[index].Player) })
}

// settleUnraced gives a heat to the one who is left in it, if anyone is.
func (e *Event) settleUnraced(h *Heat, left []int) {
	status := walkover
	if len(h.Players) == 1 {
		status = bye
	}
	var places []entrantPlace
	for _, index := range left {
		places = append(places, entrantPlace{Entrant: index, Rank: 1, Status: status})
	}
	e.settle(h, places)
}

// Calls returns, by player, the races that wait for them or that they are in.
func (e *Event) Calls() map[string]protocol.Call {
	calls := map[string]protocol.Call{}
	if !e.InRounds() || e.State != protocol.EventRunning {
		return calls
	}
	for _, h := range e.Heats {
		if !h.Called() {
			continue
		}
		call := protocol.Call{Event: e.ID, Name: e.Name, Round: h.Round, Room: h.Room}
		if h.GoAt == 0 && !e.Paused {
			call.Until = h.Until
		}
		for _, index := range e.competing(h.Players) {
			calls[e.Entrants[index].Player] = call
		}
	}
	return calls
}
