// Package event is a tournament, an assignment or a kept series as a pure state machine: who has entered, who
// meets whom, and how they stand. It has no clock, disk or randomness, and knows rooms only by their codes.
//
// An event is stored, so the fields of its types keep their names and meanings.
package event

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// Spans of time are in milliseconds.
const (
	second int64 = 1000
	minute       = 60 * second
	day          = 24 * 60 * minute
)

// An Event is not safe for concurrent change. A method that returns a refusal may have changed it, so callers work on a [Event.Clone].
type Event struct {
	Head
	// Entrants hides the summary's count of them, which [Event.Summary] fills in.
	Entrants []Entrant
	// Heats are those of all rounds so far, in the order in which they were paired. Clones share them, so a heat
	// is changed only through [Event.edit]. That is also how a change says which heats it has touched.
	Heats []*Heat
}

// A Head is the part of an event whose size does not follow the number of its entrants.
type Head struct {
	protocol.EventSummary
	Organisers []string `json:"organisers,omitempty"`
	// ChangedAt is the instant of the latest change, and EndedAt that at which the event was over.
	ChangedAt int64 `json:"changedAt"`
	EndedAt   int64 `json:"endedAt,omitempty"`
	Paused    bool  `json:"paused,omitempty"`
	Closed    bool  `json:"closed,omitempty"`
	// Round is the latest that has been paired. NextAt is set during the break after it.
	Round  int   `json:"round,omitempty"`
	NextAt int64 `json:"nextAt,omitempty"`
	// Unpaired says that the break is over, and that the next round waits for entrants who are not checked in.
	Unpaired bool `json:"unpaired,omitempty"`
	// Scoring is the version of the rules by which an event that is over has been scored, so that its table never changes.
	Scoring int `json:"scoring,omitempty"`
	// Repeated says that next week's event has been made. RoundsAsked is the plan's Rounds as it was before the start filled it in.
	Repeated    bool `json:"repeated,omitempty"`
	RoundsAsked int  `json:"roundsAsked,omitempty"`
	// Day is the date of a group's daily puzzle. Such an event has no organiser.
	Day string `json:"day,omitempty"`
	// Puzzles are the challenges of an open event.
	Puzzles []string    `json:"puzzles,omitempty"`
	Acts    []storedAct `json:"acts,omitempty"`
}

// An Entrant is known to the rest of the event by their index, so that erasing them changes one record.
type Entrant struct {
	Player string `json:"player"`
	// Name is "" for someone who has erased their data. Alias is the one that a classroom shows.
	Name   string `json:"name"`
	Alias  string `json:"alias,omitempty"`
	Status string `json:"status"`
	// Rating is the one that they entered with, and Seed their place by it at the start, from 1.
	Rating int `json:"rating,omitempty"`
	Seed   int `json:"seed,omitempty"`
	// Trace is a keyed hash of someone who has erased their data while the event runs. If they enter again, it leads them back to this line.
	Trace string `json:"trace,omitempty"`
	// MoreTime doubles their time limit in an open event.
	MoreTime bool `json:"moreTime,omitempty"`
	// Score is their line in a series.
	Score *Score `json:"score,omitempty"`
}

// The statuses of an entrant.
const (
	checkedIn    = "in"
	absent       = "absent"
	withdrawn    = "withdrawn"
	disqualified = "disqualified"
)

// competes is false for someone who is out of the event.
func (en Entrant) competes() bool { return en.Status == checkedIn || en.Status == absent }

// A Heat is one race: a pairing in a Swiss, a heat of a knockout, or one entrant's try at a puzzle.
type Heat struct {
	Round   int   `json:"round"`
	Slot    int   `json:"slot,omitempty"`
	Players []int `json:"players"`
	// Room is "" for a bye, and until the heat has been called.
	Room string `json:"room,omitempty"`
	Call
	// Places are set once it is over, the best first. They never change, but are replaced.
	Places    []entrantPlace `json:"places,omitempty"`
	Result    string         `json:"result,omitempty"`
	Corrected bool           `json:"corrected,omitempty"`
	Replays   int            `json:"replays,omitempty"`
}

// A Call is shared by the heats that start together.
type Call struct {
	Challenge string `json:"challenge,omitempty"`
	CalledAt  int64  `json:"calledAt,omitempty"`
	// Until is how long the players are waited for. GoAt is set when the wait is over.
	Until int64 `json:"until,omitempty"`
	GoAt  int64 `json:"goAt,omitempty"`
}

func (h *Heat) over() bool { return h.Places != nil }

// Called reports whether the heat has a room, and has yet to end there.
func (h *Heat) Called() bool { return !h.over() && h.Room != "" }

// waits reports whether the heat has yet to have its "go".
func (h *Heat) waits() bool { return !h.over() && h.GoAt == 0 }

// An entrantPlace is as a [protocol.Place], with what a classroom's report needs.
type entrantPlace struct {
	Entrant  int             `json:"entrant"`
	Rank     int             `json:"rank"`
	Status   protocol.Status `json:"status"`
	TimeMs   int64           `json:"timeMs,omitempty"`
	Progress float64         `json:"progress,omitempty"`
	Answers  string          `json:"answers,omitempty"`
	// Steps are as in [protocol.Pace].
	Steps []int64 `json:"steps,omitempty"`
}

// The statuses of those who have not raced.
const (
	noShow   protocol.Status = "absent"
	walkover protocol.Status = "walkover"
	bye      protocol.Status = "bye"
)

// A Supply has what an event cannot make for itself.
type Supply interface {
	// Puzzle returns the challenge of a fresh puzzle.
	Puzzle(protocol.Settings) (string, error)
	// Room returns a code that no room has.
	Room() (string, error)
}

// Clone returns an event that can be changed without changing this one.
func (e *Event) Clone() *Event {
	clone := &Event{e.Head, slices.Clone(e.Entrants), slices.Clone(e.Heats)}
	clone.Organisers, clone.Acts = slices.Clone(e.Organisers), slices.Clone(e.Acts)
	return clone
}

// edit replaces a heat with a copy, and returns that for the caller to change.
func (e *Event) edit(i int) *Heat {
	e.Heats[i] = new(*e.Heats[i])
	return e.Heats[i]
}

// entrant returns a player's index, or -1.
func (e *Event) entrant(player string) int {
	return slices.IndexFunc(e.Entrants, func(en Entrant) bool { return en.Player == player })
}

// Organises reports whether a player is one of the event's organisers.
func (h *Head) Organises(player string) bool { return slices.Contains(h.Organisers, player) }

// shownName is the one by which all but a classroom's organisers know an entrant.
func (e *Event) shownName(en Entrant) string {
	if e.Classroom && en.Name != "" && en.Alias != "" {
		return en.Alias
	}
	return en.Name
}

func (e *Event) finish(now int64) {
	e.State, e.EndedAt, e.NextAt, e.Paused, e.Unpaired = protocol.EventOver, now, 0, false, false
	e.Scoring = 1
	for i := range e.Entrants {
		if e.Entrants[i].Status != disqualified { // a replay may yet open the event again
			e.Entrants[i].Trace = ""
		}
	}
}

// endedInFormat3 reports whether the event was over before byes counted in Buchholz, and a corrected try for the time limit.
func (e *Event) endedInFormat3() bool { return e.State == protocol.EventOver && e.Scoring == 0 }

func refuse(reason, format string, args ...any) *protocol.Error {
	refusal := protocol.Errorf(protocol.NotAllowed, format, args...)
	refusal.Reason = reason
	return refusal
}
