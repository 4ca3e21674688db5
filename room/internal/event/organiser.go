package event

import (
	"maps"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// mostActs bounds the list that the page shows. The earliest make way.
const mostActs = 500

// A storedAct is something that an organiser has done.
type storedAct struct {
	Kind string `json:"kind"`
	At   int64  `json:"at"`
	// Heat and Entrant count from 1, and are 0 for none.
	Heat    int `json:"heat,omitempty"`
	Entrant int `json:"entrant,omitempty"`
}

// formatKinds is how many of the first kinds are for only the formats whose traits list them.
const formatKinds = 7

// kinds are all those of acts.
var kinds = []string{"rollCall", "pause", "resume", "next", "deadline", "moreTime", "usualTime", "start", "close", "open", "end", "correct", "replay", "disqualify", "reinstate", "rename"}

// refusesAct returns why an act of some kind cannot be done now, whatever it is about, or nil.
func (e *Event) refusesAct(kind string, now int64) *protocol.Error {
	waiting, running := e.State == protocol.EventWaiting, e.State == protocol.EventRunning
	switch i := slices.Index(kinds, kind); {
	case i < 0:
		return protocol.Errorf(protocol.BadMessage, "kind cannot be %.40q: choose one of %s", kind, strings.Join(kinds, ", "))
	case i < formatKinds && !slices.Contains(e.traits().acts, kind):
		return refuse("", "%s is not for this event: its format, %s, takes %s", kind, e.Format, strings.Join(e.traits().acts, ", "))
	}
	switch kind {
	case "start", "rollCall":
		if !waiting {
			return refuse("", "this event has already started")
		} else if kind == "start" {
			return e.format().refusesStart(e, now)
		}
	case "pause", "resume", "next", "end":
		if !running {
			return refuse("", "this event is not running")
		} else if kind == "next" && e.NextAt == 0 && !slices.ContainsFunc(e.Heats, (*Heat).waits) {
			return refuse("round_under_way", "the next round cannot start while this one is being raced")
		}
	case "deadline":
		if !waiting && !running {
			return refuse("", "the deadline of an event that is over cannot be moved: its puzzles are known")
		}
	}
	return nil
}

// organiserMay lists the acts that can be done now and would change something. Those on a pairing are listed with it.
func (e *Event) organiserMay(now int64) []string {
	takesNewcomers := e.State != protocol.EventOver && e.format().refusesEntry(e, true, now) == nil
	pointless := map[string]bool{
		"pause": e.Paused, "resume": !e.Paused, "close": e.Closed || !takesNewcomers, "open": !e.Closed || !takesNewcomers,
		"correct": true, "replay": true, "disqualify": len(e.Entrants) == 0, "reinstate": e.State == protocol.EventWaiting,
		"rename": len(e.Entrants) == 0, "moreTime": len(e.Entrants) == 0, "usualTime": len(e.Entrants) == 0,
	}
	return slices.DeleteFunc(slices.Clone(kinds), func(kind string) bool { return pointless[kind] || e.refusesAct(kind, now) != nil })
}

// Do carries out what an organiser asks for. [Event.Advance] must follow.
func (e *Event) Do(act protocol.EventAct, now int64, supply Supply) error {
	done, refusal := storedAct{Kind: act.Kind, At: now}, e.refusesAct(act.Kind, now)
	if refusal != nil {
		return refusal
	}
	switch act.Kind {
	case "start":
		return e.begin(supply)
	case "close", "open":
		e.Closed = act.Kind == "close"
	case "rollCall":
		for i := range e.Entrants {
			e.Entrants[i].Status = absent
		}
	case "end":
		e.finish(now)
	case "pause":
		e.Paused = true
	case "resume":
		e.goOn(now+*e.WaitMs, max(e.NextAt, now))
	case "next":
		e.goOn(now, now)
	case "deadline":
		e.Deadline, refusal = act.Deadline, checkDeadline(act.Deadline, e.CreatedAt, now)
	case "correct", "replay":
		done.Heat, refusal = act.Pairing, e.amend(act)
	case "disqualify", "reinstate", "rename", "moreTime", "usualTime":
		done.Entrant, refusal = e.entrant(act.Player)+1, e.judge(act)
	}
	if refusal != nil {
		return refusal
	}
	if e.State != protocol.EventWaiting {
		e.Acts = append(e.Acts[max(len(e.Acts)+1-mostActs, 0):], done)
	}
	return nil
}

// begin seeds those who have entered by their ratings, and those who are level in the order of their entry.
func (e *Event) begin(supply Supply) error {
	order := make([]int, len(e.Entrants))
	for index := range order {
		order[index] = index
	}
	slices.SortStableFunc(order, func(a, b int) int { return e.Entrants[b].Rating - e.Entrants[a].Rating })
	for seed, index := range order {
		e.Entrants[index].Seed = seed + 1
	}
	e.State = protocol.EventRunning
	return e.format().begin(e, supply)
}

// goOn ends any pause. It sets when the wait for entrants ends, or else the break.
func (e *Event) goOn(waitEnds, breakEnds int64) {
	if e.Paused = false; e.NextAt != 0 {
		e.NextAt = breakEnds
	}
	for i, h := range e.Heats {
		if h.waits() {
			e.edit(i).Until = waitEnds
		}
	}
}

func (e *Event) judge(act protocol.EventAct) *protocol.Error {
	switch index := e.entrant(act.Player); {
	case index < 0:
		return refuse("", "player %.40q has not entered this event", act.Player)
	case act.Kind == "rename" && e.Entrants[index].Name == "":
		return refuse("", "this entrant has erased their data, and cannot be given a name")
	case act.Kind == "moreTime", act.Kind == "usualTime":
		e.Entrants[index].MoreTime = act.Kind == "moreTime"
	case act.Kind == "rename":
		e.Rename(act.Player, act.Name)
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
	h := e.edit(act.Pairing - 1)
	if refusal := e.format().refusesAmending(e, h, act.Kind); refusal != nil {
		return refusal
	} else if act.Kind == "correct" {
		return e.correct(h, act.Ranks)
	}
	for _, index := range h.Players {
		if e.Entrants[index].Status == absent {
			e.Entrants[index].Status = checkedIn
		}
	}
	h.replay()
	for i, other := range e.Heats {
		if e.State == protocol.EventOver && other.Called() { // it was cut off by the end, which has opened its puzzle
			e.edit(i).replay()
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
	// Others move up when a winner is made to forfeit, but not because the first place was left out.
	all := slices.Collect(maps.Values(given))
	deposed := slices.ContainsFunc(h.Places, func(p entrantPlace) bool {
		rank, named := given[p.Entrant]
		return p.Rank == 1 && named && rank == 0
	})
	if !deposed && !slices.Contains(all, 1) && slices.ContainsFunc(all, func(rank int) bool { return rank > 1 }) {
		return refuse("no_first_place", "ranks must give someone the first place, unless the winner or everyone forfeits")
	}
	var places []entrantPlace
	for _, index := range h.Players {
		place := entrantPlace{Entrant: index, Status: noShow}
		if i := slices.IndexFunc(h.Places, func(p entrantPlace) bool { return p.Entrant == index }); i >= 0 {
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
