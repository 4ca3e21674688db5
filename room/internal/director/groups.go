package director

import (
	"context"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
)

// repeat makes next week's event, whose id follows from this one's, and then notes that it has. So a crash between the two makes no second.
func (d *Director) repeat(ctx context.Context, e *event.Event) error {
	id := document.KeyedHash(d.Store.SigningKey(), "the event after "+e.ID)[:idLength]
	if len(e.Organisers) > 0 && e.Name != "" {
		if _, err := d.submit(ctx, id, &request{edit: creating(id, nextWeek(e, d.Clock.Millis()), e.Organisers)}); err != nil {
			return err
		}
	}
	return d.amend(ctx, e.ID, ifExists(func(e *event.Event) { e.Repeated = true }))
}

// nextWeek returns the plan for the first week that is yet to come. Its times are the same on the clocks of the event's zone.
func nextWeek(e *event.Event, now int64) protocol.EventPlan {
	plan := e.EventPlan
	zone, err := time.LoadLocation(plan.Zone)
	if err != nil {
		zone = time.UTC
	}
	plan.Rounds = e.RoundsAsked
	after := func(instant int64, weeks int) int64 {
		return time.UnixMilli(instant).In(zone).AddDate(0, 0, 7*weeks).UnixMilli()
	}
	weeks := 1
	for after(e.StartsAt, weeks) <= now+time.Minute.Milliseconds() {
		weeks++
	}
	if plan.StartsAt = after(e.StartsAt, weeks); plan.Deadline != 0 {
		// A deadline that has been moved may be too far off to be had again, or before the start.
		plan.Deadline = min(max(after(e.Deadline, weeks), plan.StartsAt+time.Hour.Milliseconds()), after(plan.StartsAt, 8))
	}
	return plan
}

// EnterDaily enters someone in a group's daily puzzle, which is made when the first of them asks. The plan's settings must be from [Director.Check].
func (d *Director) EnterDaily(ctx context.Context, id string, plan protocol.EventPlan, date string, entrant event.Entrant) (*event.Event, error) {
	create := creating(id, plan, nil)
	return d.submit(ctx, id, &request{edit: func(e *event.Event, now int64, supply event.Supply) (_ *event.Event, err error) {
		if e == nil {
			if e, err = create(nil, now, supply); err != nil {
				return nil, err
			}
			e.Day, err = date, e.Do(protocol.EventAct{Kind: "start"}, now, supply)
		}
		if refusal := e.Enter(entrant, now); refusal != nil {
			return nil, refusal
		}
		return e, err
	}})
}

func deleting(*event.Event, int64, event.Supply) (*event.Event, error) { return nil, nil }

// RemoveGroup deletes a group's events.
func (d *Director) RemoveGroup(ctx context.Context, group string) error {
	return d.amendLinked(ctx, group, deleting)
}

// FollowGroup makes a group's owners the organisers of its events, and withdraws from them whoever is no longer a member.
func (d *Director) FollowGroup(ctx context.Context, group string, owners []string, isMember func(player string) bool) error {
	return d.amendLinked(ctx, group, ifExists(func(e *event.Event) {
		for _, en := range slices.Clone(e.Entrants) {
			if !isMember(en.Player) {
				_ = e.Withdraw(en.Player) // it is refused if the event is over
			}
		}
		if e.Day == "" {
			e.Organisers = slices.DeleteFunc(e.Organisers, func(player string) bool { return !slices.Contains(owners, player) })
			for _, owner := range owners {
				e.Organise(owner)
			}
		}
	}))
}
