package event

import (
	"fmt"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

var (
	errOver   = refuse("event_over", "this event takes no more entrants: it is over")
	errClosed = refuse("entry_closed", "this event takes no more entrants")
	errFull   = errFullAt(mostEntrants)
)

func errFullAt(most int) *protocol.Error {
	return &protocol.Error{Code: protocol.RoomFull, Reason: "event_full", Most: most, Message: fmt.Sprintf("this event takes at most %d entrants", most)}
}

// refusesEntry returns why someone cannot enter now, or nil. The index is theirs if they have entered before, and otherwise -1.
func (e *Event) refusesEntry(index int, now int64) *protocol.Error {
	if e.State == protocol.EventOver {
		return errOver
	}
	switch refusal := e.format().refusesEntry(e, index < 0, now); {
	case refusal != nil:
		return refusal
	case index >= 0 && e.Entrants[index].Status == disqualified:
		return refuse("disqualified", "the organiser has disqualified you from this event")
	case index >= 0:
		return nil
	case e.Closed:
		return errClosed
	case len(e.Entrants) >= mostEntrants:
		return errFull
	}
	return nil
}

// Enter adds an entrant, checked in. Someone who has entered before is checked in again, under the name that they give now.
// So is someone who has erased their data since, or that would give them every try again.
func (e *Event) Enter(entrant Entrant, now int64) *protocol.Error {
	index := e.entrant(entrant.Player)
	erased := slices.IndexFunc(e.Entrants, func(en Entrant) bool { return en.Trace != "" && en.Trace == entrant.Trace })
	if index < 0 {
		index = erased
	}
	if refusal := e.refusesEntry(index, now); refusal != nil {
		return refusal
	}
	if index >= 0 && index != erased {
		known := &e.Entrants[index]
		if known.Status = checkedIn; e.State == protocol.EventWaiting {
			known.Name = e.ownName(entrant.Name, index)
		}
		return nil
	}
	entrant.Status, entrant.Name, entrant.Trace = checkedIn, e.ownName(entrant.Name, -1), ""
	if entrant.Alias = e.unique(entrant.Alias, -1, func(en Entrant) string { return en.Alias }); !e.Classroom {
		entrant.Alias = ""
	}
	if index >= 0 {
		entrant.Seed = e.Entrants[index].Seed
		e.Entrants[index] = entrant
		return nil
	}
	if e.State == protocol.EventRunning {
		entrant.Seed = len(e.Entrants) + 1
	}
	e.Entrants = append(e.Entrants, entrant)
	return nil
}

// ownName returns the name that an entrant gets, with a number if it is taken. A pupil's gets none,
// since a number would tell a stranger that the class has someone of that name.
func (e *Event) ownName(wanted string, owner int) string {
	if e.Classroom {
		return wanted
	}
	return e.unique(wanted, owner, func(en Entrant) string { return en.Name })
}

// unique gives a name a number if an entrant other than its owner has it.
func (e *Event) unique(wanted string, owner int, nameOf func(Entrant) string) string {
	taken := map[string]bool{}
	for i, en := range e.Entrants {
		taken[strings.ToLower(nameOf(en))] = taken[strings.ToLower(nameOf(en))] || i != owner
	}
	name := wanted
	for n := 2; taken[strings.ToLower(name)]; n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return name
}

// Withdraw takes an entrant out. Once the event has begun their results stay.
func (e *Event) Withdraw(player string) *protocol.Error {
	switch index := e.entrant(player); {
	case index < 0:
		return refuse("", "you have not entered this event")
	case e.State == protocol.EventOver || e.traits().kept:
		return refuse("event_over", "this event is over")
	case e.State == protocol.EventWaiting:
		e.Entrants = slices.Delete(e.Entrants, index, index+1)
	case e.Entrants[index].competes():
		e.Entrants[index].Status = withdrawn
	}
	return nil
}

// Organise makes a player one of the organisers.
func (e *Event) Organise(player string) {
	if e.Organises(player) {
		return
	}
	if len(e.Organisers) >= mostOrganisers { // the first stays, and the earliest of the others makes way
		e.Organisers = slices.Delete(e.Organisers, 1, 2)
	}
	e.Organisers = append(e.Organisers, player)
}

// Erase leaves a player's results in the event under another id and no name. If they made the event, the words that they wrote go too, unless it is a group's.
func (e *Event) Erase(player, alias, trace string) {
	if slices.Index(e.Organisers, player) == 0 && e.Group == "" {
		e.Name, e.About = "", ""
	}
	e.Organisers = slices.DeleteFunc(e.Organisers, func(other string) bool { return other == player })
	if index := e.entrant(player); index >= 0 && e.State == protocol.EventWaiting {
		e.Entrants = slices.Delete(e.Entrants, index, index+1)
	} else if index >= 0 {
		en := &e.Entrants[index]
		if en.Player, en.Name, en.Alias, en.Rating = alias, "", "", 0; en.competes() && e.State == protocol.EventRunning {
			en.Status = withdrawn
		}
		if e.forgetAnswers(index); e.State == protocol.EventRunning && !e.traits().kept || en.Status == disqualified {
			en.Trace = trace
		}
	}
}

// IsAnyones is false of an event that only erased players have had a part in, or that nobody is left to start.
func (e *Event) IsAnyones() bool {
	named := slices.ContainsFunc(e.Entrants, func(en Entrant) bool { return en.Name != "" && (en.Score == nil || !en.Score.Bot) })
	return len(e.Organisers) > 0 || e.Group != "" || named && e.State != protocol.EventWaiting
}

func (e *Event) forgetAnswers(index int) {
	for i, h := range e.Heats {
		if at := slices.IndexFunc(h.Places, func(p entrantPlace) bool { return p.Entrant == index && p.Answers != "" }); at >= 0 {
			h = e.edit(i)
			h.Places = slices.Clone(h.Places)
			h.Places[at].Answers = ""
		}
	}
}

// checkedIn returns the indexes of the entrants who are checked in.
func (e *Event) checkedIn() (field []int) {
	for index, en := range e.Entrants {
		if en.Status == checkedIn {
			field = append(field, index)
		}
	}
	return field
}

// competing returns those of some entrants who are not out of the event.
func (e *Event) competing(players []int) []int {
	out := func(index int) bool { return !e.Entrants[index].competes() }
	return slices.DeleteFunc(slices.Clone(players), out)
}

// Rename changes an entrant's name, as the operator may.
func (e *Event) Rename(player, name string) {
	if index := e.entrant(player); index >= 0 {
		e.Entrants[index].Name = e.ownName(name, index)
	}
}

// NameOf returns an entrant's own name, or "" for a player who has not entered.
func (e *Event) NameOf(player string) string {
	if index := e.entrant(player); index >= 0 {
		return e.Entrants[index].Name
	}
	return ""
}

// CorrectName changes an entrant's name at their own wish. A name that the organiser has given them stays.
func (e *Event) CorrectName(player, name string) *protocol.Error {
	switch index := e.entrant(player); {
	case index < 0:
		return refuse("", "you have not entered this event")
	case e.State == protocol.EventOver || e.traits().kept:
		return refuse("event_over", "this event is over")
	case slices.ContainsFunc(e.Acts, func(act storedAct) bool { return act.Kind == "rename" && act.Entrant == index+1 }):
		return refuse("name_given", "the organiser has given you this name: ask them to change it")
	}
	e.Rename(player, name)
	return nil
}

// ForgetResult drops the link to a result that has been removed. What it has decided is for the organiser to correct.
func (e *Event) ForgetResult(result string) {
	for i := range e.Heats {
		if e.Heats[i].Result == result {
			e.edit(i).Result = ""
		}
	}
}
