package event

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// furthestStart is how far ahead an event may be planned.
	furthestStart = 60 * day
	// latestStart is how long after its time a tournament still starts, once it has the entrants or the server is back.
	latestStart = 10 * minute
	// spentAfter is how long an event that leaves nothing to show stays after its end.
	spentAfter = minute
)

func checkCalendar(plan protocol.EventPlan, now int64) *protocol.Error {
	switch {
	case plan.StartsAt != 0 && (plan.StartsAt <= now || plan.StartsAt > now+furthestStart):
		return badPlan("starts_at", int(furthestStart/day), "startsAt must be an instant in milliseconds that is yet to come, within %d days", furthestStart/day)
	case plan.StartsAt != 0 && plan.Deadline != 0 && plan.Deadline <= plan.StartsAt:
		return badPlan("deadline_first", 0, "the deadline must be after the start")
	case plan.Weekly && (plan.Group == "" || plan.StartsAt == 0):
		return badPlan("", 0, "a weekly event needs a group and startsAt")
	case plan.Group != "" && plan.Listed:
		return badPlan("", 0, "a group's event cannot be listed")
	}
	return nil
}

// lastStart is the instant after which an event that has not started by itself never will.
func (e *Event) lastStart() int64 {
	if e.InRounds() {
		return e.StartsAt + latestStart
	}
	return e.Deadline
}

// calendarDue is [Event.DueAt] for what does not depend on the format.
func (e *Event) calendarDue() int64 {
	switch {
	case e.OwesSequel():
		return e.ChangedAt
	case e.leavesNothing():
		return e.EndedAt + spentAfter
	case e.State != protocol.EventWaiting || e.StartsAt == 0:
		return Never
	case e.format().refusesStart(e, e.StartsAt) != nil:
		return e.lastStart()
	}
	return e.StartsAt
}

// keepAppointment starts an event whose time has come, or calls off one that is too late.
func (e *Event) keepAppointment(now int64, supply Supply) error {
	switch {
	case e.State != protocol.EventWaiting || e.StartsAt == 0 || now < e.StartsAt:
	case now >= e.lastStart():
		e.finish(now)
	case e.format().refusesStart(e, now) == nil:
		return e.begin(supply)
	}
	return nil
}

// OwesSequel reports whether next week's event is yet to be made. It is made once this one has started or been called off.
func (e *Event) OwesSequel() bool { return e.Weekly && e.State != protocol.EventWaiting && !e.Repeated }

// leavesNothing holds for a group's daily puzzle that is over, whose tries are in the group's table, and for a weekly tournament that nobody came to.
func (e *Event) leavesNothing() bool {
	return e.State == protocol.EventOver && (e.Day != "" || e.Weekly && !e.Classroom && !slices.ContainsFunc(e.Heats, (*Heat).over))
}

// IsSpent reports whether the event is to be deleted.
func (e *Event) IsSpent(now int64) bool {
	return e.leavesNothing() && !e.OwesSequel() && now >= e.EndedAt+spentAfter
}

// Replan replaces the plan of an event that has not started, as [New] takes it. Its entrants stay.
func (e *Event) Replan(plan protocol.EventPlan, now int64) *protocol.Error {
	if e.State != protocol.EventWaiting {
		return refuse("started", "this event has already started")
	} else if plan.Group != e.Group || plan.Classroom != e.Classroom {
		return refuse("", "an event keeps its group, and whether it is a classroom's")
	}
	next, refusal := New(e.ID, plan, "", now)
	if refusal != nil {
		return refusal
	} else if plan.Format == protocol.FormatRoundRobin && len(e.Entrants) > MaxRoundRobin {
		return errFullAt(MaxRoundRobin)
	}
	e.EventPlan, e.RoundsAsked = next.EventPlan, next.RoundsAsked
	if plan.Format == protocol.FormatOpen {
		return checkDeadline(e.Deadline, e.CreatedAt, now)
	}
	return nil
}
