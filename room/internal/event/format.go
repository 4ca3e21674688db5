package event

import (
	"math"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A format is all that one kind of event does in its own way. Nothing else in the package asks which kind an event is.
type format interface {
	traits() traits
	// check fills in the defaults of a new event's plan, or refuses it.
	check(plan *protocol.EventPlan, now int64) *protocol.Error
	// refusesEntry returns why an event that is not over takes no entry now, or nil. A newcomer has not entered before.
	refusesEntry(e *Event, newcomer bool, now int64) *protocol.Error
	refusesStart(e *Event, now int64) *protocol.Error
	// begin sets up an event that is being started.
	begin(e *Event, supply Supply) error
	// advance and dueAt are [Event.Advance] and [Event.DueAt] for an event that is running.
	advance(e *Event, now int64, supply Supply) error
	dueAt(e *Event) int64
	// score fills in the entrants' lines, which are in the order of entry.
	score(e *Event, lines []line)
	// refusesAmending returns why the organiser may not "correct" or "replay" a heat, or nil.
	refusesAmending(e *Event, h *Heat, kind string) *protocol.Error
	// racesAgain reports whether a heat that has just ended has decided too little to stand.
	racesAgain(e *Event, h *Heat) bool
}

// traits are the facts about a format that do not depend on the event.
type traits struct {
	// room is the kind that its heats are played in.
	room room.Spec
	// inRounds says that its heats are called, and start together. Otherwise each entrant plays when they like,
	// a puzzle counts only if it is solved, and a classroom's pupils see only their own results.
	inRounds bool
	// kept says that it was played in a room of its own, and that the event only keeps its table.
	kept bool
	// acts are the organiser's that only some formats take.
	acts []string
	// listing says which pairings a page shows at a time.
	listing listing
	// figure names what its standings have beside points, as a column of the spreadsheet.
	figure string
}

type listing int

const (
	allPairings listing = iota
	byRound
	byEntrant
)

var formats = map[protocol.EventFormat]format{
	protocol.FormatSwiss: swiss{rounds{(*Event).nextPairings}}, protocol.FormatKnockout: knockout{rounds{(*Event).nextHeats}},
	protocol.FormatRoundRobin: roundRobin{rounds{(*Event).nextTurn}}, protocol.FormatOpen: open{}, protocol.FormatSeries: series{},
}

func (h *Head) format() format { return formats[h.Format] }

func (h *Head) traits() traits { return h.format().traits() }

// InRounds reports whether the event's heats are called and start together. Otherwise a heat has a room only once its entrant comes.
func (h *Head) InRounds() bool { return h.traits().inRounds }

// RoomSpec is the kind of room that the event's heats are played in.
func (h *Head) RoomSpec() room.Spec { return h.traits().room }

// Figure names what the event's standings have beside points: "buchholz", "wins", "total_seconds" or nothing.
func (h *Head) Figure() string { return h.traits().figure }

// Never is the instant of something that is not due.
const Never int64 = math.MaxInt64

// DueAt is when the event next needs [Event.Advance] though nothing has happened. It is 0 while heats wait for [Event.Gather].
func (e *Event) DueAt() int64 {
	if e.State != protocol.EventRunning {
		return e.calendarDue()
	}
	return min(e.format().dueAt(e), e.calendarDue())
}

// Advance draws the consequences of a change, or of the time: it settles what needs no race, pairs a round that is due, and calls its heats.
func (e *Event) Advance(now int64, supply Supply) error {
	if err := e.keepAppointment(now, supply); err != nil || e.State != protocol.EventRunning {
		return err
	}
	return e.format().advance(e, now, supply)
}
