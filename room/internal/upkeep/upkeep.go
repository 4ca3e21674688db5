// Package upkeep is the work that follows from what has happened elsewhere, or from the time: recording rooms' scoresheets,
// carrying erasures and removals on to ratings and events, and letting old data go.
package upkeep

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// An Upkeep is safe for concurrent use. Its fields must all be set, but for the two that may be 0.
type Upkeep struct {
	Store      *storage.Store
	Events     *director.Director
	Ratings    duel.Ratings
	Groups     group.Registry
	Devices    devices.Devices
	Desk       moderation.Desk
	Hub        *hub.Hub
	Clock      *clock.Clock
	Supervisor *supervise.Supervisor
	Log        *slog.Logger
	Nodes      Nodes
	// Stopping ends when the server stops.
	Stopping context.Context
	// KeepReplays and KeepUnranked are how long those stay, or 0 for ever.
	KeepReplays, KeepUnranked time.Duration

	// loggedAt is when a follow-up's failure was last logged, so that one that is tried each second does not fill the log.
	loggedAt atomic.Int64
	// running is set while [Upkeep.Run] runs, and so while the rooms are open.
	running atomic.Bool
}

// Nodes reach every running process. [nodes.Nodes] says how.
type Nodes interface {
	CloseRoom(code string) bool
	Retry(supervise.Work) bool
}

// Reserved is for [hub.Organiser].
func (u *Upkeep) Reserved(code string) bool {
	g, _ := u.Groups.AtRoom(code, "")
	return g != nil || u.Events.Reserved(code)
}

// Month is for [hub.Organiser]. That of a group which has been deleted is UTC's.
func (u *Upkeep) Month(id string, at int64) string {
	g, _ := u.Groups.Read(id)
	return cmp.Or(g, &group.Group{}).Month(at)
}

// Record stores what a room reports.
func (u *Upkeep) Record(ctx context.Context, scoresheet *room.Scoresheet) (receipt room.Receipt, err error) {
	switch u.Events.Rooms.CatchUp(); {
	case scoresheet.Duel != nil:
		return u.recordDuel(ctx, scoresheet.Duel)
	case scoresheet.Heat != nil:
		return receipt, u.Events.RecordHeat(ctx, scoresheet.Heat)
	case scoresheet.Series != nil:
		receipt.Event, err = u.Events.KeepSeries(ctx, scoresheet.Series)
	}
	if scoresheet.Group != nil && err == nil {
		err = u.Groups.KeepSettings(ctx, scoresheet.Group)
	}
	return receipt, err
}

// recordDuel takes the duel back if the operator has removed a round or a run of it while it was being played.
// It looks for that afterwards, so that a removal at any moment is met either here or by its own follow-up.
func (u *Upkeep) recordDuel(ctx context.Context, scoresheet *room.DuelScoresheet) (room.Receipt, error) {
	receipt, err := u.Ratings.Record(ctx, scoresheet, u.Clock.Now())
	for _, id := range scoresheet.Results {
		if err != nil {
			break
		}
		result, readErr := u.Store.Result(uuid.MustParse(id))
		if errors.Is(readErr, storage.ErrNotFound) || readErr == nil && slices.ContainsFunc(result.Standings, func(s protocol.Standing) bool { return s.Removed }) {
			return room.Receipt{Unrated: "removed"}, u.Ratings.RemoveResult(ctx, id)
		}
	}
	return receipt, err
}

// lookEvery is how often chores are checked against the clock, which may have jumped.
const lookEvery = time.Second

// A chore is done at the start and then at intervals.
type chore struct {
	name  string
	every time.Duration
	do    func(ctx context.Context, now time.Time) error

	doneAt time.Time
	busy   atomic.Bool
}

func (u *Upkeep) chores() []*chore {
	expiry := func(keep time.Duration, expire func(context.Context, time.Time) error) func(context.Context, time.Time) error {
		return func(ctx context.Context, now time.Time) error {
			if keep == 0 {
				return nil
			}
			return expire(ctx, now.Add(-keep))
		}
	}
	return []*chore{
		{name: "old replays", every: time.Hour, do: expiry(u.KeepReplays, u.Store.ExpireReplays)},
		{name: "old unranked results", every: time.Hour, do: expiry(u.KeepUnranked, u.Store.ExpireUnranked)},
		{name: "old log and bars", every: time.Hour, do: u.tidy},
		{name: "clock", every: time.Minute, do: u.resetClock},
	}
}

func (u *Upkeep) tidy(ctx context.Context, now time.Time) error {
	if !u.Leads() {
		return nil
	}
	return cmp.Or(u.Desk.Tidy(ctx, now), u.Devices.Tidy(ctx))
}

// resetClock follows a wall clock that has been set back, once that can lengthen no round, wait or break.
func (u *Upkeep) resetClock(context.Context, time.Time) error {
	if ahead := u.Clock.Ahead(); ahead >= clock.Gap && u.Hub.Rooms() == 0 && !u.Events.InRounds() {
		u.Hub.IfEmpty(func() {
			u.Clock.Reset()
			u.Log.Info("the machine's clock was set back, and the server now goes by it", "by", ahead.Round(time.Second))
		})
	}
	return nil
}

// Run does the chores as they fall due, until ctx is done.
func (u *Upkeep) Run(ctx context.Context) {
	u.running.Store(true)
	defer u.running.Store(false)
	running, chores := u.Supervisor.Group(0), u.chores()
	defer running.Wait()
	for ticks := time.Tick(lookEvery); ctx.Err() == nil; {
		for _, c := range chores {
			u.startIfDue(ctx, running, c)
		}
		select {
		case <-ticks:
		case <-ctx.Done():
		}
	}
}

func job(name string) supervise.Work { return supervise.Work{Kind: supervise.Job, ID: name} }

func (u *Upkeep) startIfDue(ctx context.Context, running *supervise.Group, c *chore) {
	now := u.Clock.Now()
	if now.Sub(c.doneAt).Abs() < c.every || u.Supervisor.IsSetAside(job(c.name)) || c.busy.Swap(true) {
		return
	}
	c.doneAt = now
	running.Go(supervise.Work{Kind: supervise.Service, ID: "upkeep"}, func() {
		defer c.busy.Store(false)
		u.Supervisor.Do(job(c.name), func() {
			if err := c.do(ctx, now); err != nil && ctx.Err() == nil {
				u.Log.Error("a chore has failed, and will be done at its next turn", "chore", c.name, "error", err)
			}
		})
	})
}
