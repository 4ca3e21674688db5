package event

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/protocol"
)

// Everything that anyone learns of an event is built in this file, up from nothing.

// Summary is the event as a list shows it.
func (e *Event) Summary() protocol.EventSummary {
	summary := e.EventSummary
	summary.Entrants = len(e.Entrants)
	return summary
}

// A Viewer is who an event is shown to, and how much of it they ask for.
type Viewer struct {
	// Player is "" for someone who is not known.
	Player string
	// Round keeps the pairings to one round. It is 0 for all, and [LatestRound] for that.
	Round int
}

// LatestRound stands for the round that was paired last.
const LatestRound = -1

// Views builds the views of one state of an event. It works out once what they all need, so that a view of one's own part costs little.
type Views struct {
	*Event
	now   int64
	lines []line
	// These go by an entrant's index: their line, and the indexes of their heats.
	lineOf  []*line
	heatsOf [][]int
	indexOf map[string]int
	sealed  []int64
	played  int
}

// Views is for an event that will not be changed again.
func (e *Event) Views(now int64) *Views {
	count := len(e.Entrants)
	v := &Views{
		Event: e, now: now, lines: e.standings(), sealed: e.sealedCalls(),
		lineOf: make([]*line, count), heatsOf: make([][]int, count), indexOf: make(map[string]int, count),
	}
	for i, l := range v.lines {
		v.lineOf[l.entrant], v.indexOf[e.Entrants[l.entrant].Player] = &v.lines[i], l.entrant
	}
	for i, h := range e.Heats {
		for _, index := range h.Players {
			v.heatsOf[index] = append(v.heatsOf[index], i)
		}
		if h.over() {
			v.played++
		}
	}
	return v
}

// A perspective decides what one viewer sees of the entrants.
type perspective struct {
	*Views
	// own is the viewer's index, or -1.
	own       int
	organiser bool
	// all is false for those who are not shown a classroom's names.
	all bool
}

func (v *Views) perspectiveOf(player string) perspective {
	own, entered := v.indexOf[player]
	if !entered {
		own = -1
	}
	return perspective{v, own, v.Organises(player), !v.Classroom || v.Organises(player)}
}

// player hides a pupil's id, which would lead to their own page and so to their name.
func (s perspective) player(index int) string {
	if s.all || index == s.own {
		return s.Entrants[index].Player
	}
	return "entrant-" + strconv.Itoa(index+1)
}

// isHomework reports whether the viewer is kept from other pupils' results.
func (s perspective) isHomework() bool { return !s.all && s.traits().listing == byEntrant }

func (s perspective) sees(index int) bool { return index == s.own || !s.isHomework() }

// WireHead is the same for every viewer.
func (v *Views) WireHead() protocol.EventHead {
	return protocol.EventHead{EventSummary: v.Summary(), Round: v.Round, NextAt: v.NextAt, Paused: v.Paused, Closed: v.Closed, Unpaired: v.Unpaired}
}

// View returns the event as a viewer may see it, but for the organisers' key.
func (e *Event) View(viewer Viewer, now int64) protocol.Event {
	if viewer.Round == LatestRound {
		viewer.Round = e.Round
	}
	s := e.Views(now).perspectiveOf(viewer.Player)
	view := s.event(func(h *Heat) bool { return viewer.Round == 0 || viewer.Round == h.Round })
	view.Own, view.May = s.next(), s.may()
	return view
}

// An Audience is all those followers of an event who share one view of it.
type Audience struct {
	Organisers bool
	// Round is as in [protocol.Follow].
	Round int
}

// AudienceOf returns the audience that a follower belongs to.
func (v *Views) AudienceOf(player string, follow protocol.Follow) Audience {
	if v.traits().listing != byRound || follow.Round >= v.Round {
		follow.Round = 0
	}
	return Audience{v.Organises(player), max(follow.Round, 0)}
}

// mostTries is how many an open event may have had before they are shown an entrant at a time.
const mostTries = 12

// shows reports whether a heat is among those that an audience shares.
func (v *Views) shows(a Audience, h *Heat) bool {
	switch v.traits().listing {
	case byRound:
		return h.Round == cmp.Or(a.Round, v.Round)
	case byEntrant:
		return h.over() && v.played <= mostTries
	}
	return true
}

// Shared returns what all of an audience see.
func (v *Views) Shared(a Audience) protocol.Event {
	return perspective{v, -1, a.Organisers, !v.Classroom || a.Organisers}.event(func(h *Heat) bool { return v.shows(a, h) })
}

// Entry returns what a follower sees beside [Views.Shared], but for the organisers' key.
func (v *Views) Entry(player string, follow protocol.Follow) protocol.Entry {
	s := v.perspectiveOf(player)
	entry := protocol.Entry{Event: v.ID, Own: s.next(), May: s.may()}
	if follow.Brief {
		return entry
	}
	pupil, audience := !s.all && s.own >= 0, v.AudienceOf(player, follow)
	if pupil {
		entry.Standing = new(s.line(v.lineOf[s.own]))
		if slices.ContainsFunc(v.Acts, func(act storedAct) bool { return s.subjectOf(act) == s.own }) {
			entry.Acts = s.acts()
		}
	}
	if v.traits().listing == byEntrant && v.played > mostTries {
		entry.Pairings = s.pairingsOf(s.chosen(follow.Entrant), (*Heat).over)
	} else if pupil {
		entry.Pairings = s.pairingsOf(s.own, func(h *Heat) bool { return v.shows(audience, h) })
	}
	return entry
}

// chosen returns the index of the entrant whose tries a viewer is shown, or -1.
func (s perspective) chosen(player string) int {
	switch index, entered := s.indexOf[player]; {
	case !s.all:
		return s.own
	case entered:
		return index
	case s.own >= 0:
		return s.own
	}
	return s.lines[0].entrant
}

func (s perspective) event(wanted func(*Heat) bool) protocol.Event {
	view := protocol.Event{EventHead: s.WireHead(), Standings: make([]protocol.EventStanding, 0, len(s.lines)), Pairings: []protocol.Pairing{}, Acts: s.acts()}
	for i := range s.lines {
		if s.sees(s.lines[i].entrant) {
			view.Standings = append(view.Standings, s.line(&s.lines[i]))
		}
	}
	for i, h := range s.Heats {
		if wanted(h) && s.seesHeat(h) {
			view.Pairings = append(view.Pairings, s.pairing(i))
		}
	}
	return view
}

// seesHeat is false of one that the event's end has left unplayed, and of another pupil's homework.
func (s perspective) seesHeat(h *Heat) bool {
	unplayed := !h.over() && s.State == protocol.EventOver && !s.traits().kept
	return !unplayed && (len(h.Players) == 0 || s.sees(h.Players[0]))
}

func (s perspective) pairingsOf(index int, wanted func(*Heat) bool) (pairings []protocol.Pairing) {
	if index < 0 {
		return nil
	}
	for _, i := range s.heatsOf[index] {
		if h := s.Heats[i]; wanted(h) && s.seesHeat(h) {
			pairings = append(pairings, s.pairing(i))
		}
	}
	return pairings
}

// next returns the pairing that the viewer has to play, or nil.
func (s perspective) next() *protocol.Pairing {
	if left := s.pairingsOf(s.own, func(h *Heat) bool { return !h.over() }); len(left) > 0 && s.Entrants[s.own].competes() {
		return &left[0]
	}
	return nil
}

// may lists what the viewer can do now that would change something.
func (s perspective) may() (may []string) {
	if s.organiser {
		may = s.organiserMay(s.now)
	}
	switch takes := s.refusesEntry(s.own, s.now) == nil; {
	case !takes:
	case s.own < 0:
		may = append(may, "enter")
	case s.lineOf[s.own].out:
	case s.Entrants[s.own].Status != checkedIn && s.next() == nil:
		may = append(may, "checkIn")
	case s.InRounds() || s.State == protocol.EventWaiting:
		may = append(may, "withdraw")
	}
	return may
}

func (s perspective) line(l *line) protocol.EventStanding {
	shown, en := l.EventStanding, s.Entrants[l.entrant]
	if shown.Player, shown.Name = s.player(l.entrant), s.shownName(en); s.all || l.entrant == s.own {
		shown.Name, shown.Alias = en.Name, en.Alias
	}
	if s.isHomework() {
		shown.Rank = 0
	}
	return shown
}

func (s perspective) pairing(i int) protocol.Pairing {
	h := s.Heats[i]
	p := protocol.Pairing{
		Number: i + 1, Round: h.Round, Slot: h.Slot, Players: make([]string, 0, len(h.Players)), Corrected: h.Corrected, Replayed: h.Replays > 0,
	}
	if h.waits() {
		p.Until = h.Until
	}
	// A result names its racers by their ids, as does a room to those who watch it.
	if s.all || slices.Contains(h.Players, s.own) || s.traits().kept {
		p.Room, p.Result, p.Sealed = h.Room, h.Result, h.Result != "" && slices.Contains(s.sealed, h.CalledAt)
	}
	for _, index := range h.Players {
		p.Players = append(p.Players, s.player(index))
	}
	for _, place := range h.Places {
		p.Places = append(p.Places, protocol.Place{
			Player: s.player(place.Entrant), Rank: place.Rank, Status: place.Status, TimeMs: place.TimeMs, Progress: place.Progress,
			Through: s.lineOf[place.Entrant].reached > h.Round,
		})
	}
	for _, kind := range []string{"correct", "replay"} {
		if s.organiser && s.format().refusesAmending(s.Event, h, kind) == nil {
			p.May = append(p.May, kind)
		}
	}
	return p
}

// subjectOf returns the index of the entrant whom an act is about, or -1.
func (s perspective) subjectOf(act storedAct) int {
	if act.Heat != 0 {
		return s.Heats[act.Heat-1].Players[0]
	}
	return act.Entrant - 1
}

func (s perspective) acts() []protocol.EventAct {
	acts := []protocol.EventAct{}
	for _, act := range s.Acts {
		shown, about := protocol.EventAct{Kind: act.Kind, At: act.At, Pairing: act.Heat}, s.subjectOf(act)
		if act.Heat != 0 {
			shown.Round = s.Heats[act.Heat-1].Round
		}
		if about >= 0 {
			shown.Player = s.player(about)
		}
		if about < 0 || s.sees(about) {
			acts = append(acts, shown)
		}
	}
	return acts
}

// Answers gives what each run in a classroom shows that its pupil knows.
func (e *Event) Answers() iter.Seq2[int64, string] {
	return func(yield func(int64, string) bool) {
		for _, h := range e.Heats {
			for _, p := range h.Places {
				if p.Answers != "" && !yield(0, p.Answers) {
					return
				}
			}
		}
	}
}
