package event

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
)

// docs/events.md lists these limits.
const (
	mostEntrants   = 512
	mostOrganisers = 8
	MaxHeatSize    = 8
)

func badPlan(reason string, most int, format string, args ...any) *protocol.Error {
	refusal := protocol.Errorf(protocol.BadSettings, format, args...)
	refusal.Reason, refusal.Most = reason, most
	return refusal
}

// CheckSettings refuses the settings that a room would take and an event cannot.
func CheckSettings(s protocol.Settings) *protocol.Error {
	switch {
	case s.Challenge != "" || s.Ghost != nil || s.Daily:
		return badPlan("", 0, "an event deals puzzles that nobody has seen: leave out challenge, ghost and daily")
	case s.Series != nil:
		return badPlan("", 0, "an event has rounds of its own: leave out series")
	case s.Play.Shared():
		return badPlan("", 0, "each entrant of an event has their own board: leave out play")
	}
	return nil
}

// New returns an event that waits for entrants. The plan's text must be clean, and its settings checked and filled in.
func New(id string, plan protocol.EventPlan, organiser string, now int64) (*Event, *protocol.Error) {
	plan.Settings.Watch = protocol.WatchProgress // or one heat would show the puzzle to another
	f := formats[plan.Format]
	if f == nil {
		return nil, errFormat(plan.Format)
	}
	switch refusal := cmp.Or(f.check(&plan, now), checkCalendar(plan, now)); {
	case refusal != nil:
		return nil, refusal
	case plan.Name == "":
		return nil, badPlan("no_name", 0, "an event needs a name")
	case plan.Listed && plan.Classroom:
		return nil, badPlan("", 0, "a classroom's event cannot be listed")
	}
	summary := protocol.EventSummary{ID: id, EventPlan: plan, State: protocol.EventWaiting, CreatedAt: now}
	return &Event{Head: Head{EventSummary: summary, Organisers: []string{organiser}, ChangedAt: now, RoundsAsked: plan.Rounds}}, nil
}

func errFormat(format protocol.EventFormat) *protocol.Error {
	return badPlan("", 0, "format cannot be %.40q: choose swiss, knockout, roundRobin or open", format)
}

var errHeatSize = badPlan("", 0, "only a knockout has a heatSize")
