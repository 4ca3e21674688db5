package protocol

import (
	"cmp"
	"slices"
)

// Follow asks to be told of an event's changes, in place of any that the socket followed before. It works in or out of a room.
// An [EventNews] and an [Entry] come before its reply, which is [OK].
type Follow struct {
	// Event is an id, or empty to follow none.
	Event string `json:"event"`
	// Round picks the pairings of a Swiss, and is 0 for the latest.
	Round int `json:"round,omitempty"`
	// Entrant picks the tries of an open event that has too many to list. Left out, it is the viewer, or else the leader.
	Entrant string `json:"entrant,omitempty"`
	// Anonymous shows only what anyone with the link may see.
	Anonymous bool `json:"anonymous,omitempty"`
	// Brief leaves the standings, the pairings and the acts out of the news.
	Brief bool `json:"brief,omitempty"`
}

// EventNews is what has changed in the part of an event that many viewers share.
type EventNews struct {
	Head EventHead `json:"head"`
	// Fresh says that this replaces all that came before.
	Fresh bool `json:"fresh,omitempty"`
	// Standings and Pairings are those that are new or have changed, each known by its number.
	Standings []EventStanding `json:"standings,omitempty"`
	Pairings  []Pairing       `json:"pairings,omitempty"`
	// Table is there when a result has moved the standings. It has every line's number, rank, points and Buchholz, in their
	// order. A line that has changed in nothing else is not among the standings.
	Table [][4]float64 `json:"table,omitempty"`
	// Acts are all of them, if there is a new one.
	Acts []EventAct `json:"acts,omitempty"`
	// Error says why the event is no longer followed. The head then has only its id.
	Error *Error `json:"error,omitempty"`
}

// An Entry is the part of a followed event that is one viewer's own. It replaces the one before.
type Entry struct {
	Event string `json:"event"`
	// Standing, Pairings and Acts are what the viewer sees and others do not. They take the place of any with the same numbers.
	Standing *EventStanding `json:"standing,omitempty"`
	Pairings []Pairing      `json:"pairings,omitempty"`
	Acts     []EventAct     `json:"acts,omitempty"`
	// These are as in [Event].
	Key string   `json:"key,omitempty"`
	Own *Pairing `json:"own,omitempty"`
	May []string `json:"may,omitempty"`
}

// A Followed puts an event together from the messages that a [Follow] brings. The zero one is ready for the first.
type Followed struct {
	shared Event
	entry  Entry
}

// Take reports whether a message was about the event.
func (f *Followed) Take(message Message) bool {
	switch news := message.(type) {
	case *Entry:
		f.entry = *news
	case *EventNews:
		e := &f.shared
		if news.Fresh {
			*e = Event{Standings: []EventStanding{}, Pairings: []Pairing{}, Acts: []EventAct{}}
		}
		e.EventHead, e.Standings, e.Pairings = news.Head, withLines(e.Standings, news.Standings), withPairings(e.Pairings, news.Pairings)
		if news.Table != nil {
			e.Standings = inOrderOf(news.Table, e.Standings)
		}
		if news.Acts != nil {
			e.Acts = news.Acts
		}
	default:
		return false
	}
	return true
}

// Event returns the event as it stands.
func (f *Followed) Event() Event {
	e, own := f.shared, f.entry
	e.Key, e.Own, e.May, e.Pairings = own.Key, own.Own, own.May, withPairings(e.Pairings, own.Pairings)
	if own.Standing != nil {
		e.Standings = withLines(e.Standings, []EventStanding{*own.Standing})
	}
	if own.Acts != nil {
		e.Acts = own.Acts
	}
	return e
}

func withLines(lines, changed []EventStanding) []EventStanding {
	return replacing(lines, changed, func(l EventStanding) int { return l.Number })
}

func withPairings(pairings, changed []Pairing) []Pairing {
	all := replacing(pairings, changed, func(p Pairing) int { return p.Number })
	slices.SortFunc(all, func(a, b Pairing) int { return cmp.Compare(a.Number, b.Number) })
	return all
}

// replacing returns a copy of a list in which changed items stand in the place of those with their numbers, or else at the end.
func replacing[T any](items, changed []T, number func(T) int) []T {
	all, at := slices.Clone(items), make(map[int]int, len(items))
	for i, item := range items {
		at[number(item)] = i
	}
	for _, item := range changed {
		if i, known := at[number(item)]; known {
			all[i] = item
		} else {
			all = append(all, item)
		}
	}
	return all
}

func inOrderOf(table [][4]float64, lines []EventStanding) (ordered []EventStanding) {
	byNumber := make(map[int]EventStanding, len(lines))
	for _, l := range lines {
		byNumber[l.Number] = l
	}
	for _, row := range table {
		l := byNumber[int(row[0])]
		l.Rank, l.Points, l.Buchholz = int(row[1]), row[2], row[3]
		ordered = append(ordered, l)
	}
	return ordered
}
