package event

import (
	"cmp"
	"math"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// Never is the instant of something that is not due.
	Never int64 = math.MaxInt64

	// lastReports is how long after an open event's deadline the runs that it has cut short are waited for.
	lastReports = 2 * second
	// absentWait is how long a Swiss that cannot be paired waits for those who are not checked in.
	absentWait = 10 * minute
	// A paused event ends by itself after longestPause, and a series with no further round after longestSeries.
	longestPause, longestSeries = 30 * day, day
)

// DueAt is when the event next needs [Event.Advance] though nothing has happened. It is 0 while heats wait for [Event.Gather].
func (e *Event) DueAt() int64 {
	switch {
	case e.State != protocol.EventRunning:
		return Never
	case e.Format == protocol.FormatOpen:
		return e.Deadline + lastReports
	case e.Format == protocol.FormatSeries:
		return e.ChangedAt + longestSeries
	case e.Paused && e.NextAt != 0:
		return e.ChangedAt + longestPause
	}
	return e.NextAt
}

// PausedTooLong reports whether [Event.Advance] would end an event that its organiser has forgotten.
func (e *Event) PausedTooLong(now int64) bool { return e.Paused && now >= e.ChangedAt+longestPause }

// Advance draws the consequences of a change, or of the time: it settles what needs no race, pairs a round that is due, and calls its heats.
func (e *Event) Advance(now int64, supply Supply) error {
	switch {
	case e.State != protocol.EventRunning:
		return nil
	case !e.inRounds() && now >= e.DueAt(), e.PausedTooLong(now):
		e.finish(now)
		return nil
	case e.Format == protocol.FormatOpen:
		return e.offerPuzzles(supply)
	case e.Format == protocol.FormatSeries:
		return nil
	}
	for e.State == protocol.EventRunning && e.endRound(now) && !e.Paused && now >= e.NextAt && e.pairRound(now) {
		e.NextAt = 0
	}
	return e.call(now, supply)
}

// endRound settles the heats that have nobody to race against, and reports whether the event is then in a break.
func (e *Event) endRound(now int64) bool {
	underWay, raced := false, false
	for i := range e.Heats {
		h := &e.Heats[i]
		if left := e.competing(h.Players); !h.over() && (h.GoAt == 0 && len(left) < 2 || len(left) == 0) {
			e.settleUnraced(h, left)
		}
		underWay, raced = underWay || !h.over(), raced || h.Round == e.Round && h.Room != ""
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

func (e *Event) competing(players []int) []int {
	return slices.DeleteFunc(slices.Clone(players), func(index int) bool { return !e.Entrants[index].competes() })
}

// pairRound reports whether it has paired one.
func (e *Event) pairRound(now int64) bool {
	var heats []Heat
	if e.Format == protocol.FormatKnockout {
		heats = e.nextHeats()
	} else {
		heats = e.nextPairings()
	}
	if len(heats) == 0 {
		someoneMayCome := e.Format == protocol.FormatSwiss && slices.ContainsFunc(e.Entrants, func(en Entrant) bool { return en.Status == absent })
		if !someoneMayCome || now >= e.NextAt+absentWait {
			e.finish(now)
		}
		return false
	}
	e.Round++
	for _, h := range heats {
		h.Round = e.Round
		e.Heats = append(e.Heats, h)
	}
	return true
}

// call gives the heats that lack them a room each, and one puzzle.
func (e *Event) call(now int64, supply Supply) (err error) {
	var call Call
	for i := range e.Heats {
		h := &e.Heats[i]
		if h.over() || h.Room != "" {
			continue
		}
		if call.Challenge == "" {
			call = Call{CalledAt: now, Until: now + *e.WaitMs}
			if call.Challenge, err = supply.Puzzle(e.Settings); err != nil {
				return err
			}
		}
		h.Call = call
		if h.Room, err = supply.Room(); err != nil {
			return err
		}
	}
	return nil
}

// begin seeds those who have entered by their ratings, and those who are level in the order of their entry.
func (e *Event) begin(now int64, supply Supply) error {
	var order []int
	present := 0
	for i, en := range e.Entrants {
		if order = append(order, i); en.Status == checkedIn {
			present++
		}
	}
	switch {
	case e.inRounds() && present < 2:
		return refuse("too_few_entrants", "an event needs two entrants who are checked in, and this one has %d", present)
	case e.Format == protocol.FormatOpen && now >= e.Deadline:
		return checkDeadline(e.Deadline, e.CreatedAt, now)
	case e.Format == protocol.FormatKnockout:
		e.Rounds = knockoutRounds(present, e.HeatSize)
	case e.Format == protocol.FormatSwiss:
		e.Rounds = cmp.Or(e.Rounds, knockoutRounds(present, 2)) // as many as can leave one entrant unbeaten
	}
	slices.SortStableFunc(order, func(a, b int) int { return e.Entrants[b].Rating - e.Entrants[a].Rating })
	for seed, index := range order {
		e.Entrants[index].Seed = seed + 1
	}
	e.State = protocol.EventRunning
	for e.Format == protocol.FormatOpen && len(e.Puzzles) < e.Rounds {
		challenge, err := supply.Puzzle(e.Settings)
		if err != nil {
			return err
		}
		e.Puzzles, e.Round = append(slices.Clip(e.Puzzles), challenge), e.Rounds
	}
	return nil
}

// offerPuzzles gives each entrant of an open event who has none their next try.
func (e *Event) offerPuzzles(supply Supply) (err error) {
	offered, busy := make([]int, len(e.Entrants)), make([]bool, len(e.Entrants))
	for _, h := range e.Heats {
		index := h.Players[0]
		offered[index], busy[index] = max(offered[index], h.Round), busy[index] || !h.over()
	}
	for index, en := range e.Entrants {
		if en.competes() && !busy[index] && offered[index] < e.Rounds {
			e.Heats = append(e.Heats, Heat{Round: offered[index] + 1, Slot: index, Players: []int{index}})
		}
	}
	for i := range e.Heats {
		if h := &e.Heats[i]; h.Room == "" && !h.over() && err == nil {
			h.Room, err = supply.Room()
		}
	}
	return err
}
