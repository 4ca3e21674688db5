package director

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

const (
	// lookEvery is how often the store is asked what is due. A change is acted on at once, and those that follow it after rush.
	lookEvery, rush = 250 * time.Millisecond, 50 * time.Millisecond
	// retryAfter is the wait after a turn has failed.
	retryAfter = 5 * time.Second
	// takeOver is how long a node keeps the changes that are another's to act on, in case that one dies first.
	takeOver = 30 * time.Second
	// latestChanged is how many events get a turn at the start, since a crash may have come before their rooms heard of a change.
	latestChanged = 20
	// forgetAfter is how long it is remembered what the rooms of an event that nothing happens in were told.
	forgetAfter = time.Hour
)

// A runner gives events their turns. An event has one only when it has changed or is due, so one that waits costs nothing.
type runner struct {
	*Director
	turns   *supervise.Group
	watches map[string]*watch
	// active has the events that may need a turn, and says whether each has changed since its last.
	active map[string]bool
	// directs is what the rooms said at askedAt.
	directs          bool
	askedAt, sweptAt time.Time
	// changedAt is when a change last came while another node directed.
	changedAt time.Time
	// since is when the latest outage ended, after which players get time to come back.
	since, lookedAt time.Time
}

// A watch is what this process remembers of an event that it is directing. Losing it loses nothing of the event.
type watch struct {
	// busy is true during a turn, which alone uses the rest meanwhile.
	busy   atomic.Bool
	booked bookings
	// unfinished says that something of the last turn must be tried again.
	unfinished bool
	// restUntil is when it may next have a turn unless it changes.
	restUntil time.Time
}

// Run acts on the events that have changed or are due, and tells of their calls, until ctx is done.
func (d *Director) Run(ctx context.Context) {
	r := &runner{Director: d, turns: d.Supervisor.Group(0), watches: map[string]*watch{}, active: map[string]bool{}}
	defer r.turns.Wait()
	tick := time.NewTicker(lookEvery)
	defer tick.Stop()
	d.news.note(func() { d.news.all = true })
	heads := d.running()
	slices.SortFunc(heads, func(a, b event.Head) int { return cmp.Compare(b.ChangedAt, a.ChangedAt) })
	for _, h := range heads[:min(len(heads), latestChanged)] {
		d.news.add(h.ID)
	}
	for ctx.Err() == nil {
		changed := r.readNews()
		if r.look(ctx, changed); len(changed) > 0 {
			time.Sleep(rush)
		}
		select {
		case <-tick.C:
		case <-d.news.bell:
		case <-ctx.Done():
		}
	}
}

// readNews brings the calls and the followers up to date, and returns the events that have changed.
func (r *runner) readNews() map[string]bool {
	changed, all := r.news.take()
	ids := slices.Collect(maps.Keys(changed))
	if all {
		ids = slices.Concat(ids, r.calls.events(), r.calling())
		r.Changed("")
	}
	players := map[string]bool{}
	for _, id := range ids {
		var calls map[string]protocol.Call
		r.Supervisor.Do(work(id), func() {
			if v, err := r.load(id); err == nil && v.Event == nil {
				r.Supervisor.Release(work(id))
			} else if err == nil {
				calls = v.Calls()
			}
		})
		r.calls.replace(id, calls, players)
		r.Changed(id)
	}
	if len(players) > 0 {
		r.Called(players)
	}
	return changed
}

// calling returns the events that may have calls: those that are running, in rounds.
func (d *Director) calling() (ids []string) {
	for id := range d.dueBefore(event.Never) {
		d.Supervisor.Do(work(id), func() {
			if stored, err := document.Read[*head](d.Store, headKey(id)); err != nil || stored != nil && stored.InRounds() && stored.State == protocol.EventRunning { // loading it then says what is wrong
				ids = append(ids, id)
			}
		})
	}
	return ids
}

// running returns the events that will be due some time, but for any that cannot be read.
func (d *Director) running() (heads []event.Head) {
	for id := range d.dueBefore(event.Never) {
		d.Supervisor.Do(work(id), func() { heads = append(heads, d.headsOf([]storage.Document{{Key: id}})...) })
	}
	return heads
}

// dueBefore returns the keys of the rows that say that an event is due before an instant, by its id.
func (d *Director) dueBefore(instant int64) map[string][]string {
	keys, _ := d.Store.DocumentKeys(storage.Span{Prefix: duePrefix, Before: document.Instant(instant)}, nil) // the next look may fare better
	due := map[string][]string{}
	for _, key := range keys {
		due[document.LastPart(key)] = append(due[document.LastPart(key)], key)
	}
	return due
}

// look starts a goroutine for each event that needs a turn and has none running, so that a slow one delays no other.
func (r *runner) look(ctx context.Context, changed map[string]bool) {
	now := r.Clock.Now()
	due := r.dueBefore(now.UnixMilli() + 1)
	maps.Copy(r.active, changed)
	directs := len(due)+len(r.active) == 0 || r.isDirector()
	if !directs || now.Sub(r.lookedAt).Abs() >= clock.Gap {
		r.since = now
	}
	if r.lookedAt = now; !directs {
		clear(r.watches)
		if len(changed) > 0 {
			r.changedAt = time.Now()
		} else if time.Since(r.changedAt) > takeOver {
			clear(r.active)
		}
		return
	}
	for id := range due {
		if !r.active[id] {
			r.active[id] = false
		}
	}
	for id, hasChanged := range r.active {
		r.offerTurn(ctx, id, hasChanged, due[id])
	}
	if time.Since(r.sweptAt) > time.Minute {
		r.sweptAt = time.Now()
		maps.DeleteFunc(r.watches, func(_ string, w *watch) bool {
			return !w.busy.Load() && !w.unfinished && (len(w.booked) == 0 || time.Since(w.restUntil) > forgetAfter)
		})
	}
}

// isDirector asks at most once a look, since in a cluster that asks every node.
func (r *runner) isDirector() bool {
	if time.Since(r.askedAt) >= lookEvery-rush {
		r.directs, r.askedAt = r.Rooms.Directs(), time.Now()
	}
	return r.directs
}

func (r *runner) offerTurn(ctx context.Context, id string, changed bool, dueKeys []string) {
	w := r.watches[id]
	if w == nil {
		w = &watch{booked: bookings{}}
		r.watches[id] = w
	}
	switch wanted := len(dueKeys) > 0; {
	case w.busy.Load():
	case r.Supervisor.IsSetAside(work(id)), !changed && !wanted && !w.unfinished:
		delete(r.active, id)
	case changed || !time.Now().Before(w.restUntil):
		r.active[id] = false
		w.busy.Store(true)
		since := r.since.UnixMilli()
		r.turns.Go(supervise.Work{Kind: supervise.Service, ID: "events"}, func() {
			defer w.busy.Store(false)
			r.Supervisor.Do(work(id), func() {
				err := r.turn(ctx, id, w, dueKeys, since)
				if err != nil && ctx.Err() == nil && !errors.Is(err, ErrSetAside) {
					r.Log.Error("an event could not be moved on, and will be tried again", "error", err)
					w.unfinished, w.restUntil = true, time.Now().Add(retryAfter)
				}
			})
		})
	}
}

// turn tells an event's rooms what they do not know yet, and stores what follows from their answers and the time.
func (d *Director) turn(ctx context.Context, id string, w *watch, dueKeys []string, since int64) error {
	d.Rooms.CatchUp()
	v, err := d.load(id)
	if err != nil {
		return err
	}
	rooms := d.tell(ctx, v.Event, w)
	if v.Event != nil {
		now := d.Clock.Millis()
		if v.OwesSequel() {
			return d.repeat(ctx, v.Event)
		} else if v.IsSpent(now) {
			return d.amend(ctx, id, deleting)
		}
		if due := v.DueAt(); due != 0 && now >= due || len(rooms) > 0 && v.Clone().Gather(now, since, rooms) {
			_, err = d.submit(ctx, id, existing(func(e *event.Event, now int64, _ event.Supply) error {
				e.Gather(now, since, rooms)
				return nil
			}))
			return err
		}
	}
	return d.mendDue(ctx, id, v, dueKeys)
}

// mendDue replaces rows that have an event due when it is not. The rule for when it is due is not stored, and a release may change it.
func (d *Director) mendDue(ctx context.Context, id string, v version, keys []string) error {
	right := ""
	if v.Event != nil {
		right = dueKey(v.Event)
	}
	var written []storage.Document
	for _, key := range keys {
		if key != right {
			written = append(written, storage.Document{Key: key})
		}
	}
	if len(written) == 0 {
		return nil
	} else if right != "" {
		written = append(written, storage.Document{Key: right, Value: []byte("true")})
	}
	if err := d.Store.Update(ctx, storage.Update{Read: []storage.Document{{Key: headKey(id), Value: v.head}}, Written: written}); !errors.Is(err, storage.ErrConflict) {
		return err
	}
	return nil
}
