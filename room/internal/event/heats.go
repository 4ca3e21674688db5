package event

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// Orders returns what the rooms of the heats that are not over must be told, by their codes.
func (e *Event) Orders() map[string]room.Order {
	orders := map[string]room.Order{}
	for _, h := range e.Heats {
		if order, stands := e.order(h); stands {
			orders[h.Room] = order
		}
	}
	return orders
}

// longestTimeLimit is a room's.
const longestTimeLimit = 120 * minute

// RoomSettings are those of an order's room. Boards may be watched only if the round has one race, since otherwise one race would show the puzzle to another.
func (e *Event) RoomSettings(order room.Order) protocol.Settings {
	settings, races := e.Settings, 0
	if !e.InRounds() {
		if e.Entrants[e.entrant(order.Guests[0].Player)].MoreTime {
			settings.TimeLimitMs = new(min(2**settings.TimeLimitMs, longestTimeLimit))
		}
		return settings
	}
	for _, h := range e.Heats {
		if h.Round == order.Round && len(h.Players) > 1 {
			races++
		}
	}
	if races == 1 {
		settings.Watch = protocol.WatchFair
	}
	return settings
}

// OrderFor returns the order for one room, as [Event.Orders] has it.
func (e *Event) OrderFor(code string) (room.Order, bool) {
	if i := e.heatIn(code); i >= 0 {
		return e.order(e.Heats[i])
	}
	return room.Order{}, false
}

// heatIn returns the index of the heat that is yet to end in a room, or -1.
func (e *Event) heatIn(code string) int {
	return slices.IndexFunc(e.Heats, func(h *Heat) bool { return h.Called() && h.Room == code })
}

// order reports false for a heat that has no room to tell. The end of an event calls off those that it has left unplayed.
func (e *Event) order(h *Heat) (room.Order, bool) {
	if !h.Called() {
		return room.Order{}, false
	}
	order := room.Order{
		ID: e.ID + "/" + h.Room, Event: e.ID, Title: e.Name, Round: h.Round, Classroom: e.Classroom, Listed: e.Listed,
		Challenge: h.Challenge, Seal: e.seal(h.CalledAt), Until: h.Until, GoAt: h.GoAt, EndBy: e.Deadline,
	}
	if len(e.Puzzles) > 0 {
		order.Challenge = e.Puzzles[h.Round-1]
	}
	if e.Day != "" || e.InRounds() && !e.Classroom {
		order.Group = e.Group
	}
	if e.Day != "" {
		order.Day, order.Ghosts = e.Day, e.ghosts()
	}
	if e.HeatSize > 0 {
		order.Through, order.Final = e.cut(h), h.Round == e.Rounds
	}
	if e.Paused {
		order.Until = 0
	}
	if e.State == protocol.EventOver {
		order.Off, order.Seal, order.EndBy = true, "", min(order.EndBy, e.EndedAt)
	}
	for _, index := range e.competing(h.Players) {
		order.Guests = append(order.Guests, protocol.Guest{Player: e.Entrants[index].Player, Name: e.shownName(e.Entrants[index])})
	}
	return order, len(order.Guests) > 0
}

// mostGhosts is how many lanes a phone has room for.
const mostGhosts = 7

// ghosts are the best tries so far at a group's daily puzzle.
func (e *Event) ghosts() (best []protocol.Pace) {
	for _, h := range e.Heats {
		for _, p := range h.Places {
			if en := e.Entrants[p.Entrant]; en.competes() {
				best = append(best, protocol.Pace{Name: en.Name, Status: p.Status, TimeMs: p.TimeMs, Progress: p.Progress, Steps: append([]int64{}, p.Steps...)})
			}
		}
	}
	slices.SortStableFunc(best, func(a, b protocol.Pace) int {
		return cmp.Or(cmp.Compare(b.Progress, a.Progress), cmp.Compare(a.TimeMs, b.TimeMs))
	})
	return best[:min(len(best), mostGhosts)]
}

// seal is the same for all heats that have the same puzzle, and for all of an event whose puzzles were made at its start.
func (e *Event) seal(calledAt int64) string { return e.ID + "/" + strconv.FormatInt(calledAt, 10) }

// sealedCalls returns the instants of the calls whose puzzles someone has yet to finish.
func (e *Event) sealedCalls() (calls []int64) {
	if e.State != protocol.EventRunning {
		return nil
	} else if len(e.Puzzles) > 0 {
		return []int64{0}
	}
	for _, h := range e.Heats {
		if h.Called() && !slices.Contains(calls, h.CalledAt) {
			calls = append(calls, h.CalledAt)
		}
	}
	return calls
}

// Seals lists the seals of the puzzles that someone has yet to finish.
func (e *Event) Seals() (seals []string) {
	for _, at := range e.sealedCalls() {
		seals = append(seals, e.seal(at))
	}
	return seals
}

// settle ends a heat. Those who have no place in it have not come, and are not paired again until they check in.
func (e *Event) settle(h *Heat, places []entrantPlace) {
	for _, index := range h.Players {
		if slices.ContainsFunc(places, func(p entrantPlace) bool { return p.Entrant == index }) {
			continue
		}
		if places = append(places, entrantPlace{Entrant: index, Status: noShow}); e.Entrants[index].Status == checkedIn {
			e.Entrants[index].Status = absent
		}
	}
	h.Places, h.Challenge = bestFirst(places), ""
}

func bestFirst(places []entrantPlace) []entrantPlace {
	slices.SortStableFunc(places, func(a, b entrantPlace) int { return cmp.Or(a.Rank, MaxHeatSize+1) - cmp.Or(b.Rank, MaxHeatSize+1) })
	return places
}

// Record takes the result of a heat. It ignores one that it has, or that the event no longer waits for.
func (e *Event) Record(scoresheet *room.HeatScoresheet) {
	i := e.heatIn(scoresheet.Room)
	if i < 0 || e.State == protocol.EventOver && scoresheet.EndedAt > e.EndedAt+lastReports {
		return
	}
	h := e.edit(i)
	e.settle(h, e.placesFrom(h, scoresheet))
	if h.Result = scoresheet.Result; e.State == protocol.EventRunning && e.format().racesAgain(e, h) {
		h.replay()
	}
}

// placesFrom shares a rank between racers whom only their seats, or less than a millisecond, would tell apart.
func (e *Event) placesFrom(h *Heat, scoresheet *room.HeatScoresheet) (places []entrantPlace) {
	var before protocol.Standing
	rank, ranked := 0, 0
	for _, s := range scoresheet.Standings {
		index := e.entrant(s.Player)
		if !slices.Contains(h.Players, index) {
			continue
		}
		place := entrantPlace{Entrant: index, Status: s.Status, TimeMs: s.TimeMs, Progress: s.Progress, Answers: scoresheet.Answers[s.Player], Steps: scoresheet.Steps}
		finished := s.Status == protocol.Finished
		// A solved try takes nothing from a rival, so it stays solved in case its player is reinstated.
		if e.InRounds() && e.Entrants[index].Status != disqualified || !e.InRounds() && finished {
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
