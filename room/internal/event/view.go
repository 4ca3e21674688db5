package event

import (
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

// A sight decides what one viewer sees of the entrants.
type sight struct {
	*Event
	own int
	// all is false for those who are not shown a classroom's names.
	all bool
}

// player hides a pupil's id, which would lead to their own page and so to their name.
func (s sight) player(index int) string {
	if s.all || index == s.own {
		return s.Entrants[index].Player
	}
	return "entrant-" + strconv.Itoa(index+1)
}

// sees is false of the other pupils' homework.
func (s sight) sees(index int) bool {
	return s.all || index == s.own || s.Format != protocol.FormatOpen
}

// View returns the event as a viewer may see it, but for the organisers' key.
func (e *Event) View(viewer Viewer) protocol.Event {
	s := sight{e, e.entrant(viewer.Player), !e.Classroom || e.Organises(viewer.Player)}
	view := protocol.Event{
		EventSummary: e.Summary(), Round: e.Round, NextAt: e.NextAt, Paused: e.Paused, Closed: e.Closed,
		Standings: s.lines(), Pairings: []protocol.Pairing{}, Acts: []protocol.EventAct{},
	}
	if viewer.Round == LatestRound {
		viewer.Round = e.Round
	}
	var reached []int
	if e.Format == protocol.FormatKnockout {
		reached = e.reached()
	}
	for i, h := range e.Heats {
		unplayed := !h.over() && e.State == protocol.EventOver && e.Format != protocol.FormatSeries
		if unplayed || len(h.Players) > 0 && !s.sees(h.Players[0]) {
			continue
		}
		if viewer.Round == 0 || viewer.Round == h.Round {
			view.Pairings = append(view.Pairings, s.pairing(i, reached))
		}
		if view.Own == nil && !h.over() && slices.Contains(h.Players, s.own) && e.Entrants[s.own].competes() {
			view.Own = new(s.pairing(i, reached))
		}
	}
	for _, act := range e.Acts {
		if shown, seen := s.act(act); seen {
			view.Acts = append(view.Acts, shown)
		}
	}
	return view
}

func (s sight) lines() []protocol.EventStanding {
	lines := []protocol.EventStanding{}
	for _, l := range s.standings() {
		en := s.Entrants[l.entrant]
		if l.Player, l.Name = s.player(l.entrant), s.shownName(en); s.all || l.entrant == s.own {
			l.Name, l.Alias = en.Name, en.Alias
		}
		if !s.all && s.Format == protocol.FormatOpen {
			l.Rank = 0
		}
		if s.sees(l.entrant) {
			lines = append(lines, l.EventStanding)
		}
	}
	return lines
}

func (s sight) pairing(i int, reached []int) protocol.Pairing {
	h := s.Heats[i]
	p := protocol.Pairing{
		Number: i + 1, Round: h.Round, Slot: h.Slot, Players: []string{}, Room: h.Room, Corrected: h.Corrected, Replayed: h.Replays > 0,
	}
	if !h.over() && h.GoAt == 0 {
		p.Until = h.Until
	}
	// A result names its racers by their ids, as does a room to those who watch it.
	if own := slices.Contains(h.Players, s.own); s.all || own || s.Format == protocol.FormatSeries {
		p.Result = h.Result
	} else {
		p.Room = ""
	}
	for _, index := range h.Players {
		p.Players = append(p.Players, s.player(index))
	}
	for _, place := range h.Places {
		p.Places = append(p.Places, protocol.Place{
			Player: s.player(place.Entrant), Rank: place.Rank, Status: place.Status, TimeMs: place.TimeMs, Progress: place.Progress,
			Through: reached != nil && reached[place.Entrant] > h.Round,
		})
	}
	return p
}

func (s sight) act(act Act) (shown protocol.EventAct, seen bool) {
	shown, about := protocol.EventAct{Kind: act.Kind, At: act.At, Pairing: act.Heat}, act.Entrant-1
	if act.Heat != 0 {
		h := s.Heats[act.Heat-1]
		shown.Round, about = h.Round, h.Players[0]
	}
	if about >= 0 {
		shown.Player = s.player(about)
	}
	return shown, about < 0 || s.sees(about)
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
