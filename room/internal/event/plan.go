package event

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
)

// docs/events.md lists these limits.
const (
	mostEntrants   = 512
	mostOrganisers = 8
	mostRounds     = 15
	mostPuzzles    = 10
	largestHeat    = 8
	// longestOpen is how far a deadline may be from the event's making.
	longestOpen = 90 * day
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
	var refusal *protocol.Error
	switch plan.Format {
	case protocol.FormatSwiss, protocol.FormatKnockout:
		refusal = checkRounds(&plan)
	case protocol.FormatOpen:
		refusal = checkOpen(&plan, now)
	default:
		refusal = badPlan("", 0, "format cannot be %.40q: choose swiss, knockout or open", plan.Format)
	}
	switch {
	case refusal != nil:
		return nil, refusal
	case plan.Name == "":
		return nil, badPlan("no_name", 0, "an event needs a name")
	case plan.Listed && plan.Classroom:
		return nil, badPlan("", 0, "a classroom's event cannot be listed")
	case plan.HeatSize != 0 && plan.Format != protocol.FormatKnockout:
		return nil, badPlan("", 0, "only a knockout has a heatSize")
	}
	summary := protocol.EventSummary{ID: id, EventPlan: plan, State: protocol.EventWaiting, CreatedAt: now}
	return &Event{Head: Head{EventSummary: summary, Organisers: []string{organiser}, ChangedAt: now}}, nil
}

func checkRounds(plan *protocol.EventPlan) *protocol.Error {
	plan.BreakMs, plan.WaitMs = cmp.Or(plan.BreakMs, new(30*second)), cmp.Or(plan.WaitMs, new(minute))
	if plan.Format == protocol.FormatKnockout {
		plan.HeatSize = cmp.Or(plan.HeatSize, 4)
	}
	switch knockout := plan.Format == protocol.FormatKnockout; {
	case *plan.BreakMs < 0 || *plan.BreakMs > day:
		return badPlan("", 0, "breakMs cannot be %d: choose from 0 to %d", *plan.BreakMs, day)
	case *plan.WaitMs < second || *plan.WaitMs > 30*minute:
		return badPlan("", 0, "waitMs cannot be %d: choose from %d to %d", *plan.WaitMs, second, 30*minute)
	case plan.Deadline != 0:
		return badPlan("", 0, "only an open event has a deadline")
	case knockout && plan.Rounds != 0:
		return badPlan("", 0, "a knockout's rounds follow from its entrants: leave out rounds")
	case knockout && (plan.HeatSize < 2 || plan.HeatSize > largestHeat):
		return badPlan("", 0, "heatSize cannot be %d: choose from 2 to %d", plan.HeatSize, largestHeat)
	case plan.Rounds < 0 || plan.Rounds > mostRounds:
		return badPlan("", 0, "rounds cannot be %d: choose from 1 to %d", plan.Rounds, mostRounds)
	}
	return nil
}

func checkOpen(plan *protocol.EventPlan, now int64) *protocol.Error {
	plan.Rounds, plan.Deadline, plan.BreakMs, plan.WaitMs = cmp.Or(plan.Rounds, 1), cmp.Or(plan.Deadline, now+7*day), nil, nil
	if plan.Rounds < 1 || plan.Rounds > mostPuzzles {
		return badPlan("", 0, "rounds cannot be %d: an open event has 1 to %d puzzles", plan.Rounds, mostPuzzles)
	}
	return checkDeadline(plan.Deadline, now, now)
}

func checkDeadline(deadline, createdAt, now int64) *protocol.Error {
	if deadline <= now || deadline > createdAt+longestOpen {
		return badPlan("deadline", int(longestOpen/day), "the deadline must be an instant in milliseconds that is yet to come, at most %d days after the event was made", longestOpen/day)
	}
	return nil
}
