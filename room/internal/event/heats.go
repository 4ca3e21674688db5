package event

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

const (
	// leastLead is the least time from deciding on "go" to "go", in which every room must hear of it and have its puzzle on disk.
	leastLead = 1500
	// comeBack is how long players get to return after the server has been away, before anyone forfeits.
	comeBack = 30 * second
)

// Orders returns what the rooms of the heats that are not over must be told, by their codes.
func (e *Event) Orders() map[string]room.Order {
	orders := map[string]room.Order{}
	for _, h := range e.Heats {
		if !h.over() && h.Room != "" && e.State == protocol.EventRunning && len(e.competing(h.Players)) > 0 {
			orders[h.Room] = e.order(h)
		}
	}
	return orders
}

func (e *Event) order(h Heat) room.Order {
	order := room.Order{
		ID: e.ID + "/" + h.Room, Event: e.ID, Title: e.Name, Round: h.Round, Classroom: e.Classroom,
		Challenge: h.Challenge, Seal: e.seal(h), Until: h.Until, GoAt: h.GoAt,
	}
	if e.Format == protocol.FormatOpen {
		order.Challenge, order.EndBy = e.Puzzles[h.Round-1], e.Deadline
	}
	if e.Paused {
		order.Until = 0
	}
	for _, index := range e.competing(h.Players) {
		order.Guests = append(order.Guests, protocol.Guest{Player: e.Entrants[index].Player, Name: e.shownName(e.Entrants[index])})
	}
	return order
}

// seal is the same for all heats that have the same puzzle.
func (e *Event) seal(h Heat) string { return e.ID + "/" + strconv.FormatInt(h.CalledAt, 10) }

// Seals lists those of the puzzles that someone has yet to finish.
func (e *Event) Seals() (seals []string) {
	if e.State == protocol.EventRunning && e.Format == protocol.FormatOpen {
		return []string{e.seal(Heat{})}
	}
	for _, h := range e.Heats {
		if !h.over() && h.Room != "" && e.State == protocol.EventRunning && !slices.Contains(seals, e.seal(h)) {
			seals = append(seals, e.seal(h))
		}
	}
	return seals
}

// Gather says "go" for the heats of a call once all their players have come or the wait is over, and reports whether it has changed
// anything. It takes the attendance of each room that has answered, and the instant since which rooms have been reachable.
func (e *Event) Gather(now, since int64, rooms map[string]room.Attendance) (changed bool) {
	if !e.inRounds() { // an open event's tries start by themselves
		return false
	}
	calls := map[int64][]*Heat{}
	for i := range e.Heats {
		h := &e.Heats[i]
		attendance, answered := rooms[h.Room]
		switch {
		case h.over() || h.Room == "":
		case h.GoAt == 0:
			calls[h.CalledAt] = append(calls[h.CalledAt], h)
		case attendance.Done: // its report could not be stored
			h.replay()
			changed = true
		case answered && !attendance.Begun && now >= max(h.GoAt, since)+comeBack: // they all left during the countdown
			e.settleUnraced(h, nil)
			changed = true
		}
	}
	for _, heats := range calls {
		if e.Paused || !e.gathered(heats, now, since, rooms) {
			continue
		}
		for _, h := range heats {
			h.GoAt, changed = now+max(*e.Settings.CountdownMs, leastLead), true
			if present := e.present(*h, rooms[h.Room]); len(present) < 2 {
				e.settleUnraced(h, present)
			}
		}
	}
	return changed
}

func (e *Event) gathered(heats []*Heat, now, since int64, rooms map[string]room.Attendance) bool {
	until, everyone := heats[0].Until, true
	if heats[0].CalledAt < since {
		until = max(until, since+min(*e.WaitMs, comeBack))
	}
	for _, h := range heats {
		attendance, answered := rooms[h.Room]
		if !answered { // nobody forfeits for the server's fault
			return false
		}
		everyone = everyone && !attendance.Loading && len(e.present(*h, attendance)) == len(e.competing(h.Players))
	}
	return everyone || now >= until
}

func (e *Event) present(h Heat, attendance room.Attendance) []int {
	return slices.DeleteFunc(e.competing(h.Players), func(index int) bool { return !slices.Contains(attendance.Present, e.Entrants[index].Player) })
}

// settleUnraced gives a heat to the one who is left in it, if anyone is.
func (e *Event) settleUnraced(h *Heat, left []int) {
	status := walkover
	if len(h.Players) == 1 {
		status = bye
	}
	var places []Place
	for _, index := range left {
		places = append(places, Place{Entrant: index, Rank: 1, Status: status})
	}
	e.settle(h, places)
}

// settle ends a heat. Those who have no place in it have not come, and are not paired again until they check in.
func (e *Event) settle(h *Heat, places []Place) {
	for _, index := range h.Players {
		if slices.ContainsFunc(places, func(p Place) bool { return p.Entrant == index }) {
			continue
		}
		if places = append(places, Place{Entrant: index, Status: noShow}); e.Entrants[index].Status == checkedIn {
			e.Entrants[index].Status = absent
		}
	}
	h.Places, h.Challenge = bestFirst(places), ""
}

func bestFirst(places []Place) []Place {
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Or(a.Rank, largestHeat+1) - cmp.Or(b.Rank, largestHeat+1) })
	return places
}

// Record takes the result of a heat. It ignores one that it has, or that the event no longer waits for.
func (e *Event) Record(report *room.HeatReport) {
	i := slices.IndexFunc(e.Heats, func(h Heat) bool { return h.Room == report.Room && !h.over() })
	if i < 0 || e.State == protocol.EventOver && report.EndedAt > e.EndedAt+lastReports {
		return
	}
	h := &e.Heats[i]
	e.settle(h, e.placesFrom(*h, report))
	if h.Result = report.Result; e.Format == protocol.FormatKnockout && h.Replays == 0 && e.tiedAtTheCut(*h) && e.State == protocol.EventRunning {
		h.replay()
	}
}

// placesFrom shares a rank between racers whom only their seats, or less than a millisecond, would tell apart.
func (e *Event) placesFrom(h Heat, report *room.HeatReport) (places []Place) {
	var before protocol.Standing
	rank, ranked := 0, 0
	for _, s := range report.Standings {
		index := e.entrant(s.Player)
		if !slices.Contains(h.Players, index) {
			continue
		}
		place := Place{Entrant: index, Status: s.Status, TimeMs: s.TimeMs, Progress: s.Progress, Answers: report.Answers[s.Player]}
		finished := s.Status == protocol.Finished
		if e.Entrants[index].Status != disqualified && (finished || e.inRounds()) {
			level := ranked > 0 && (s.Level && s.Rank == before.Rank+1 || finished && before.Status == s.Status && before.TimeMs == s.TimeMs)
			if ranked++; !level {
				rank = ranked
			}
			place.Rank, before = rank, s
		}
		places = append(places, place)
	}
	return places
}

// replay has a heat called again. What it had is forgotten.
func (h *Heat) replay() {
	*h = Heat{Round: h.Round, Slot: h.Slot, Players: h.Players, Replays: h.Replays + 1}
}

// Calls returns, by player, the races that wait for them or that they are in.
func (e *Event) Calls() map[string]protocol.Call {
	calls := map[string]protocol.Call{}
	if !e.inRounds() {
		return calls
	}
	for code, order := range e.Orders() {
		if order.GoAt != 0 {
			order.Until = 0
		}
		for _, guest := range order.Guests {
			calls[guest.Player] = protocol.Call{Event: e.ID, Name: e.Name, Round: order.Round, Room: code, Until: order.Until}
		}
	}
	return calls
}
