// Package director runs events: it stores them, books the rooms that their heats lack, takes the rooms' scoresheets, and
// tells those who follow them. All that matters is in the store, so a restart, or another node, carries on from there.
package director

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"log/slog"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Rooms are those of one process, or of a cluster.
type Rooms interface {
	Book(hub.Booking) (room.Attendance, *protocol.Error)
	FreeCode() (string, *protocol.Error)
	// Directs reports whether it is for this process to act on events that are due.
	Directs() bool
	// CatchUp comes before a read that must see what any node has written.
	CatchUp()
}

// A Store keeps the events. It must pass all that is written to it on to [Director.Rewritten].
type Store interface {
	document.Store
	SigningKey() []byte
	Seals(prefix string) ([]string, error)
	DocumentKeys(span storage.Span, wanted func(key string) bool) ([]string, error)
}

// Config is what a director is made from.
type Config struct {
	Games      engine.Games
	Store      Store
	Rooms      Rooms
	Clock      *clock.Clock
	Quota      *quota.Limiter
	Supervisor *supervise.Supervisor
	Log        *slog.Logger
	// Called is told of the players whose calls have changed, and Changed of each event that has, or of "" if any may have. Neither may block.
	Called  func(players map[string]bool)
	Changed func(id string)
}

// A Director is safe for concurrent use.
type Director struct {
	Config
	mirror  mirror
	lines   lines
	puzzles puzzles
	calls   calls
	news    news
}

// New returns a director that does nothing by itself until it is run.
func New(config Config) *Director {
	d := &Director{Config: config}
	d.mirror.store, d.mirror.slots = config.Store, map[string]*slot{}
	d.lines.byEvent, d.puzzles.made = map[string]*line{}, map[[2]string]func() engine.Puzzle{}
	d.calls.byEvent, d.calls.byPlayer = map[string]map[string]protocol.Call{}, map[string][]protocol.Call{}
	d.news.bell, d.news.changed = make(chan struct{}, 1), map[string]bool{}
	return d
}

var (
	// ErrNoEvent says that no event has an id.
	ErrNoEvent = protocol.Errorf(protocol.NotFound, "there is no such event: check its link")
	// ErrSetAside refuses an event that has met a bug, or cannot be read.
	ErrSetAside = &protocol.Error{Code: protocol.Unavailable, Reason: "set_aside", Message: "this event has met a fault and stands still: the server's operator can see why"}

	errNotOrganiser = &protocol.Error{Code: protocol.NotAllowed, Reason: "not_organiser", Message: "only the event's organiser can do that"}
)

const idLength = 12

// A Change is made to an event that exists. If it fails, nothing has changed. It may be called more than once.
type Change func(e *event.Event, now int64) error

func existing(change func(e *event.Event, now int64, supply event.Supply) error) *request {
	return &request{edit: func(e *event.Event, now int64, supply event.Supply) (*event.Event, error) {
		if e == nil {
			return nil, ErrNoEvent
		}
		return e, change(e, now, supply)
	}}
}

// Change returns the event as it is stored, with what follows from the change.
func (d *Director) Change(ctx context.Context, id string, change Change) (*event.Event, error) {
	return d.submit(ctx, id, existing(func(e *event.Event, now int64, _ event.Supply) error { return change(e, now) }))
}

// Check returns an event's settings with their defaults filled in. Those that give no puzzle are refused now, and not on the evening. It may be slow.
func (d *Director) Check(settings protocol.Settings) (protocol.Settings, error) {
	refusal := event.CheckSettings(settings)
	if refusal == nil {
		settings, refusal = room.CheckSettings(d.Games, settings, false)
	}
	if refusal != nil {
		return settings, refusal
	}
	if _, err := room.Deal(d.Games, settings, engine.NewSeed); err != nil {
		return settings, protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	return settings, nil
}

// Create stores a new event. The plan's text must be clean, and its settings from [Director.Check].
func (d *Director) Create(ctx context.Context, plan protocol.EventPlan, organisers ...string) (*event.Event, error) {
	id := strings.ToLower(rand.Text()[:idLength])
	return d.submit(ctx, id, &request{edit: creating(id, plan, organisers)})
}

// creating returns an edit that makes an event, unless there is one with that id.
func creating(id string, plan protocol.EventPlan, organisers []string) edit {
	return func(e *event.Event, now int64, _ event.Supply) (*event.Event, error) {
		if e != nil {
			return e, nil
		}
		e, refusal := event.New(id, plan, "", now)
		if refusal != nil {
			return nil, refusal
		}
		e.Organisers = slices.Clone(organisers)
		return e, nil
	}
}

// Replan replaces the plan of an event that has not started, for one of its organisers.
func (d *Director) Replan(ctx context.Context, id, player string, plan protocol.EventPlan) (*event.Event, error) {
	return d.Change(ctx, id, func(e *event.Event, now int64) error {
		refusal := errNotOrganiser
		if e.Organises(player) {
			refusal = e.Replan(plan, now)
		}
		if refusal != nil {
			return refusal
		}
		return nil
	})
}

// Do carries out what an organiser asks for.
func (d *Director) Do(ctx context.Context, id, player string, act protocol.EventAct) (*event.Event, error) {
	return d.submit(ctx, id, existing(func(e *event.Event, now int64, supply event.Supply) error {
		if !e.Organises(player) {
			return errNotOrganiser
		}
		return e.Do(act, now, supply)
	}))
}

// Delete removes an event for one of its organisers. Its results stay their racers'.
func (d *Director) Delete(ctx context.Context, id, player string) error {
	return d.amend(ctx, id, func(e *event.Event, _ int64, _ event.Supply) (*event.Event, error) {
		if e == nil {
			return nil, ErrNoEvent
		} else if !e.Organises(player) {
			return nil, errNotOrganiser
		}
		return nil, nil
	})
}

// RecordHeat takes the result of a heat, as often as it is given.
func (d *Director) RecordHeat(ctx context.Context, scoresheet *room.HeatScoresheet) error {
	_, err := d.submit(ctx, scoresheet.Event, &request{edit: ifExists(func(e *event.Event) { e.Record(scoresheet) })})
	return err
}

// KeepSeries stores a series as it stands, and returns the id of its event, which follows from its first result.
func (d *Director) KeepSeries(ctx context.Context, scoresheet *room.SeriesScoresheet) (string, error) {
	sum := sha256.Sum256([]byte("series " + scoresheet.Rounds[0].Result))
	id := strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
	_, err := d.submit(ctx, id, &request{edit: func(was *event.Event, now int64, _ event.Supply) (*event.Event, error) {
		createdAt := now
		if was != nil {
			createdAt = was.CreatedAt
		}
		return ifAnyones(event.KeepSeries(id, scoresheet, createdAt, now)), nil
	}})
	return id, err
}

// ifExists returns an edit that does nothing where there is no event.
func ifExists(change func(*event.Event)) edit {
	return func(e *event.Event, _ int64, _ event.Supply) (*event.Event, error) {
		if e != nil {
			change(e)
		}
		return e, nil
	}
}

// amend makes an edit that erases or removes something, even in an event that is set aside.
func (d *Director) amend(ctx context.Context, id string, change edit) error {
	_, err := d.submit(ctx, id, &request{always: true, edit: change})
	return err
}

// amendLinked amends the events that a player or a result has a part in. One that fails does not keep the others from it.
func (d *Director) amendLinked(ctx context.Context, id string, change edit) error {
	links, err := d.Store.Documents(storage.Span{Prefix: linkKey(id)})
	for _, link := range links {
		err = cmp.Or(d.amend(ctx, document.LastPart(link.Key), change), err)
	}
	return err
}

// Trace is what a running event keeps of an entrant who erases their data. Only the holder of the key can work it out, and only from their id.
func (d *Director) Trace(id, player string) string {
	return document.KeyedHash(d.Store.SigningKey(), "erased entrant "+id+" "+player)
}

// Erase takes a player out of their events, and deletes those that are then nobody's.
func (d *Director) Erase(ctx context.Context, player string) error {
	return d.amendLinked(ctx, player, func(e *event.Event, _ int64, _ event.Supply) (*event.Event, error) {
		if e == nil {
			return nil, nil
		}
		e.Erase(player, uuid.NewString(), d.Trace(e.ID, player))
		return ifAnyones(e), nil
	})
}

// ifAnyones returns nil in place of an event that is nobody's, which has it deleted.
func ifAnyones(e *event.Event) *event.Event {
	if !e.IsAnyones() {
		return nil
	}
	return e
}

// Withdraw takes a player out of their events that are not over.
func (d *Director) Withdraw(ctx context.Context, player string) error {
	return d.amendLinked(ctx, player, ifExists(func(e *event.Event) { _ = e.Withdraw(player) })) // it is refused if the event is over, or they only organise it
}

// Rename changes a player's name in their events.
func (d *Director) Rename(ctx context.Context, player, name string) error {
	return d.amendLinked(ctx, player, ifExists(func(e *event.Event) { e.Rename(player, name) }))
}

// Blank takes away the words that an event's organiser has written, which takes it off the public list.
func (d *Director) Blank(ctx context.Context, id string) error {
	return d.amend(ctx, id, ifExists(func(e *event.Event) { e.Name, e.About = "", "" }))
}

// RemoveResult drops the link to a result from its event.
func (d *Director) RemoveResult(ctx context.Context, result string) error {
	return d.amendLinked(ctx, result, ifExists(func(e *event.Event) { e.ForgetResult(result) }))
}

// Retry has an event that was set aside run again.
func (d *Director) Retry(id string) {
	d.mirror.forget(id)
	d.news.add(id)
}

// ParseID reads an event's id as it comes from a link in a message: in any case, or with the full stop after it.
func ParseID(typed string) string { return strings.ToLower(strings.TrimRight(typed, ".,!)")) }
