package event

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// mostActs bounds the list that the page shows. The earliest make way.
const mostActs = 500

// An Act is something that an organiser has done.
type Act struct {
	Kind string `json:"kind"`
	At   int64  `json:"at"`
	// Heat and Entrant count from 1, and are 0 for none.
	Heat    int `json:"heat,omitempty"`
	Entrant int `json:"entrant,omitempty"`
}

// Do carries out what an organiser asks for. [Event.Advance] must follow.
func (e *Event) Do(act protocol.EventAct, now int64, supply Supply) error {
	done := Act{Kind: act.Kind, At: now}
	var refusal *protocol.Error
	switch act.Kind {
	case "start":
		if e.State != protocol.EventWaiting {
			return refuse("", "this event has already started")
		}
		return e.begin(now, supply)
	case "close", "open":
		e.Closed = act.Kind == "close"
	case "rollCall":
		refusal = e.rollCall()
	case "pause", "resume", "next", "end":
		refusal = e.steer(act.Kind, now)
	case "deadline":
		refusal = e.moveDeadline(act.Deadline, now)
	case "correct", "replay":
		done.Heat, refusal = act.Pairing, e.amend(act)
	case "disqualify", "reinstate":
		done.Entrant, refusal = e.entrant(act.Player)+1, e.judge(act)
	default:
		refusal = protocol.Errorf(protocol.BadMessage,
			"kind cannot be %.40q: choose start, close, open, rollCall, pause, resume, next, end, deadline, correct, replay, disqualify or reinstate", act.Kind)
	}
	if refusal != nil {
		return refusal
	}
	if e.State != protocol.EventWaiting {
		e.Acts = append(e.Acts[max(len(e.Acts)+1-mostActs, 0):], done)
	}
	return nil
}

// rollCall has everyone check in again, for an event that was entered days before.
func (e *Event) rollCall() *protocol.Error {
	if e.State != protocol.EventWaiting || !e.inRounds() {
		return refuse("", "a roll call is for a Swiss or a knockout that has not started")
	}
	for i := range e.Entrants {
		e.Entrants[i].Status = absent
	}
	return nil
}

func (e *Event) steer(kind string, now int64) *protocol.Error {
	waits := func(h Heat) bool { return !h.over() && h.GoAt == 0 }
	until := now
	switch {
	case e.State != protocol.EventRunning:
		return refuse("", "this event is not running")
	case kind == "end":
		e.finish(now)
		return nil
	case !e.inRounds():
		return refuse("", "an open event has no rounds to pause or start: move its deadline")
	case kind == "pause":
		e.Paused = true
		return nil
	case kind == "resume":
		until += *e.WaitMs
	case e.NextAt != 0:
		e.NextAt = now
	case !slices.ContainsFunc(e.Heats, waits):
		return refuse("round_under_way", "the next round cannot start while this one is being raced")
	}
	if e.Paused = false; e.NextAt != 0 {
		e.NextAt = max(e.NextAt, now)
	}
	for i, h := range e.Heats {
		if waits(h) {
			e.Heats[i].Until = until
		}
	}
	return nil
}

func (e *Event) moveDeadline(deadline, now int64) *protocol.Error {
	if e.Format != protocol.FormatOpen || e.State == protocol.EventOver {
		return refuse("", "only an open event that is not over has a deadline to move: afterwards its puzzles are known")
	}
	e.Deadline = deadline
	return checkDeadline(deadline, e.CreatedAt, now)
}

func (e *Event) judge(act protocol.EventAct) *protocol.Error {
	switch index := e.entrant(act.Player); {
	case index < 0:
		return refuse("", "player %.40q has not entered this event", act.Player)
	case e.State == protocol.EventWaiting && act.Kind == "disqualify":
		e.Entrants = slices.Delete(e.Entrants, index, index+1)
	case act.Kind == "disqualify":
		e.Entrants[index].Status = disqualified
	case e.Entrants[index].Name == "":
		e.Entrants[index].Status = withdrawn
	default:
		e.Entrants[index].Status = checkedIn
	}
	return nil
}

// amend corrects a heat's result, or has it played again.
func (e *Event) amend(act protocol.EventAct) *protocol.Error {
	if act.Pairing < 1 || act.Pairing > len(e.Heats) {
		return refuse("", "this event has no pairing %d", act.Pairing)
	}
	h := &e.Heats[act.Pairing-1]
	switch past := e.inRounds() && h.Round < e.Round; {
	case e.inRounds() && len(h.Players) == 1:
		return refuse("", "a bye has no result to change")
	case past && (act.Kind == "replay" || e.Format == protocol.FormatKnockout):
		return refuse("round_past", "the next round has been paired from this result")
	case act.Kind == "correct":
		return e.correct(h, act.Ranks)
	case !e.inRounds() && (e.State == protocol.EventOver || !h.over()):
		return refuse("", "only a try that has been played can be given again, and only before the deadline")
	}
	for _, index := range h.Players {
		if e.Entrants[index].Status == absent {
			e.Entrants[index].Status = checkedIn
		}
	}
	h.replay()
	for i := range e.Heats {
		if e.State == protocol.EventOver && !e.Heats[i].over() && e.Heats[i].Room != "" { // it was cut off by the end, which has opened its puzzle
			e.Heats[i].replay()
		}
	}
	e.State, e.EndedAt = protocol.EventRunning, 0
	return nil
}

// correct gives a heat's players their ranks, and leaves what is known of their runs.
func (e *Event) correct(h *Heat, ranks map[string]int) *protocol.Error {
	given := map[int]int{}
	for player, rank := range ranks {
		index := e.entrant(player)
		if given[index] = rank; !slices.Contains(h.Players, index) || rank < 0 || rank > len(h.Players) {
			return protocol.Errorf(protocol.BadMessage, "ranks must give players of this pairing a rank from 1 to %d, or 0 for a forfeit", len(h.Players))
		}
	}
	var places []Place
	for _, index := range h.Players {
		place := Place{Entrant: index, Status: noShow}
		if i := slices.IndexFunc(h.Places, func(p Place) bool { return p.Entrant == index }); i >= 0 {
			place = h.Places[i]
		}
		place.Rank = min(given[index], 1)
		for _, other := range given {
			if other > 0 && other < given[index] {
				place.Rank++
			}
		}
		places = append(places, place)
	}
	h.Places, h.Challenge, h.Corrected = bestFirst(places), "", true
	return nil
}
