package upkeep

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

var errFailed = protocol.Errorf(protocol.Internal, "this has met a fault and is not finished: the server's operator can see why")

// Leads is for [storage.Worker].
func (u *Upkeep) Leads() bool { return u.running.Load() && u.Events.Rooms.Directs() }

// FollowUp is for [storage.Worker]. One that panics is set aside.
func (u *Upkeep) FollowUp(f storage.FollowUp) error {
	var err error = errFailed
	if work := job(f.String()); !u.Supervisor.IsSetAside(work) {
		u.Supervisor.Do(work, func() { err = u.follow(u.Stopping, f) })
	}
	switch {
	case errors.Is(err, director.ErrSetAside): // and so this is too, until the operator has dealt with that event
		u.Supervisor.Fail(job(f.String()), err)
	case err != nil && !errors.Is(err, errFailed) && u.Stopping.Err() == nil && u.Clock.Millis() > u.loggedAt.Load()+time.Minute.Milliseconds():
		u.loggedAt.Store(u.Clock.Millis())
		u.Log.Error("a removal has not reached ratings and events, and will be tried again", "error", err)
	}
	return err
}

func (u *Upkeep) follow(ctx context.Context, f storage.FollowUp) error {
	switch f.Kind {
	case storage.AfterErase:
		return cmp.Or(u.Events.Erase(ctx, f.ID), u.Ratings.Erase(ctx, f.ID), u.Groups.Erase(ctx, f.ID), u.Devices.Erase(ctx, f.ID), u.Desk.Erase(ctx, f.ID))
	case storage.AfterRemoveName:
		return cmp.Or(u.Events.Rename(ctx, f.ID, clean.Unnamed), u.Ratings.Rename(ctx, f.ID, clean.Unnamed), u.Groups.Rename(ctx, f.ID, clean.Unnamed))
	case storage.AfterRemoveResult:
		return cmp.Or(u.Events.RemoveResult(ctx, f.ID), u.Ratings.RemoveResult(ctx, f.ID))
	case storage.AfterRemoveRun:
		return u.Ratings.RemoveResult(ctx, f.ID)
	case storage.Withdraw:
		return u.Events.Withdraw(ctx, f.ID)
	case storage.BlankEvent:
		return u.Events.Blank(ctx, f.ID)
	case storage.RemoveEvent:
		if err := director.Remove(ctx, u.Store, f.ID); err != nil {
			return err
		}
		u.Nodes.Retry(supervise.Work{Kind: supervise.Event, ID: f.ID}) // which takes it off the lists of faults
	case storage.RemoveGroup:
		return cmp.Or(u.Groups.Delete(ctx, f.ID), u.Events.RemoveGroup(ctx, f.ID))
	case storage.FollowGroup:
		if g, err := u.Groups.Read(f.ID); err == nil {
			return u.Events.FollowGroup(ctx, g.ID, g.Owners(), func(player string) bool { return g.Member(player) != nil })
		}
	case storage.CloseRoom:
		u.Nodes.CloseRoom(f.ID)
	}
	return nil
}

// JobFailed is for [storage.Hooks].
func (u *Upkeep) JobFailed(name string, err error) {
	if err != nil {
		u.Supervisor.Fail(job(name), err)
	} else {
		u.Supervisor.Resolve(job(name))
	}
}

// Measure is for [storage.Hooks]. If a game panics, the result is stored without its figures.
func (u *Upkeep) Measure(result *protocol.Result) func([]protocol.TimedMove) (*engine.Figures, string) {
	work := supervise.Work{Kind: supervise.Service, ID: "figures"}
	var measure func([]protocol.TimedMove) (*engine.Figures, string)
	u.Supervisor.Do(work, func() { measure = race.Measure(u.Desk.Games, result) })
	if measure == nil {
		return nil
	}
	return func(moves []protocol.TimedMove) (figures *engine.Figures, answers string) {
		u.Supervisor.Do(work, func() { figures, answers = measure(moves) })
		return figures, answers
	}
}
