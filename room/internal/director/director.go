// Package director runs events: it stores them, books the rooms that their heats lack, and takes the rooms' reports.
// All that matters is in the store, so a restart, or another node, carries on from there.
package director

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"hash/crc32"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/work"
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

// Config is what a director is made from.
type Config struct {
	Games engine.Games
	Store document.Store
	Rooms Rooms
	Work  *work.Meter
	Log   *slog.Logger
	// Called is told of the players whose calls have changed. It must not block.
	Called func(players map[string]bool)
}

// A Director is safe for concurrent use.
type Director struct {
	Config
	cache cache
	// turns keep one node's changes to an event from undoing each other's work.
	turns [64]sync.Mutex
	// changed has [Director.Run] look at once.
	changed chan struct{}
	calls   calls
}

// New returns a director that does nothing by itself until it is run.
func New(config Config) *Director {
	return &Director{Config: config, cache: cache{events: map[string]version{}}, changed: make(chan struct{}, 1)}
}

// ErrNoEvent says that no event has an id.
var ErrNoEvent = protocol.Errorf(protocol.NotFound, "there is no such event: check its link")

const idLength = 12

// supply makes puzzles at an event's own expense.
type supply struct {
	*Director
	ctx context.Context
	id  string
}

func (s supply) Puzzle(settings protocol.Settings) (challenge string, err error) {
	var puzzle engine.Puzzle
	s.Work.Run(s.ctx, work.Payer{Address: "event " + s.id}, func() { puzzle, err = room.Deal(s.Games, settings, engine.NewSeed) })
	if err != nil {
		return "", protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	return puzzle.Challenge(), nil
}

func (s supply) Room() (string, error) {
	code, refusal := s.Rooms.FreeCode()
	if refusal != nil {
		return "", refusal
	}
	return code, nil
}

// An edit is given a copy of an event, or nil if there is none, and returns what is to be stored in its place.
type edit func(e *event.Event, now int64) (*event.Event, error)

func (d *Director) rewrite(ctx context.Context, id string, edit edit) error {
	turn := &d.turns[crc32.ChecksumIEEE([]byte(id))%uint32(len(d.turns))]
	turn.Lock()
	defer turn.Unlock()
	return document.Update(ctx, d.Store, func(tx *document.Tx) (err error) {
		var next *event.Event
		was, now := d.cache.load(tx, id), time.Now().UnixMilli()
		if was.Event != nil {
			next = was.Clone()
		}
		if next, err = edit(next, now); err == nil && next != nil {
			err = next.Advance(now, supply{d, ctx, id})
		}
		if err == nil && (next != nil || was.Event != nil) {
			save(tx, was, next, now)
		}
		return err
	})
}

// Change applies a function to an event, and stores what follows from it. If the function fails, nothing has changed.
func (d *Director) Change(ctx context.Context, id string, change func(e *event.Event, now int64) error) error {
	defer d.wake()
	return d.rewrite(ctx, id, existing(change))
}

func existing(change func(e *event.Event, now int64) error) edit {
	return func(e *event.Event, now int64) (*event.Event, error) {
		if e == nil {
			return nil, ErrNoEvent
		}
		return e, change(e, now)
	}
}

func (d *Director) wake() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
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

// Create stores a new event, and returns its id. The plan's text must be clean, and its settings from [Director.Check].
func (d *Director) Create(ctx context.Context, plan protocol.EventPlan, organiser string) (string, error) {
	id := strings.ToLower(rand.Text()[:idLength])
	return id, d.rewrite(ctx, id, func(_ *event.Event, now int64) (*event.Event, error) {
		e, refusal := event.New(id, plan, organiser, now)
		if refusal != nil {
			return nil, refusal
		}
		return e, nil
	})
}

var errNotOrganiser = &protocol.Error{Code: protocol.NotAllowed, Reason: "not_organiser", Message: "only the event's organiser can do that"}

// Do carries out what an organiser asks for.
func (d *Director) Do(ctx context.Context, id, player string, act protocol.EventAct) error {
	var cut []hub.Booking
	err := d.Change(ctx, id, func(e *event.Event, now int64) error {
		if !e.Organises(player) {
			return errNotOrganiser
		}
		orders, deadline := e.Orders(), e.Deadline
		err := e.Do(act, now, supply{d, ctx, id})
		if cut = nil; e.Format == protocol.FormatOpen && (e.Deadline < deadline || e.State == protocol.EventOver) {
			for code, order := range orders {
				order.EndBy = cmp.Or(e.EndedAt, e.Deadline)
				cut = append(cut, booking(e, code, order))
			}
		}
		return err
	})
	for i := 0; i < len(cut) && err == nil; i++ { // an open event's rooms get no orders otherwise
		cut[i].IfOpen = true
		_, _ = d.Rooms.Book(cut[i]) // most of them are not open
	}
	return err
}

// Delete removes an event, if allowed says so of it. Its results stay their racers'.
func (d *Director) Delete(ctx context.Context, id string, allowed func(*event.Event) bool) error {
	defer d.wake()
	return d.rewrite(ctx, id, func(e *event.Event, _ int64) (*event.Event, error) {
		if e == nil {
			return nil, ErrNoEvent
		} else if !allowed(e) {
			return nil, errNotOrganiser
		}
		return nil, nil
	})
}

// RecordHeat takes the result of a heat, as often as it is given.
func (d *Director) RecordHeat(ctx context.Context, report *room.HeatReport) error {
	defer d.wake()
	return d.rewrite(ctx, report.Event, func(e *event.Event, _ int64) (*event.Event, error) {
		if e != nil {
			e.Record(report)
		}
		return e, nil
	})
}

// KeepSeries stores a series as it stands, and returns the id of its event, which follows from its first result.
func (d *Director) KeepSeries(ctx context.Context, report *room.SeriesReport) (string, error) {
	sum := sha256.Sum256([]byte("series " + report.Rounds[0].Result))
	id := strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:idLength])
	return id, d.rewrite(ctx, id, func(was *event.Event, now int64) (*event.Event, error) {
		createdAt := now
		if was != nil {
			createdAt = was.CreatedAt
		}
		e := event.KeepSeries(id, report, createdAt, now)
		if e.ChangedAt = now; !e.IsAnyones() {
			return nil, nil
		}
		return e, nil
	})
}

// eachLinked edits the events that a player or a result has a part in.
func (d *Director) eachLinked(ctx context.Context, id string, edit func(*event.Event) (kept bool)) error {
	defer d.wake()
	links, err := d.Store.Documents(storage.Span{Prefix: linkKey(id)})
	for i := 0; i < len(links) && err == nil; i++ {
		err = d.rewrite(ctx, lastPart(links[i].Key), func(e *event.Event, _ int64) (*event.Event, error) {
			if e == nil || !edit(e) {
				return nil, nil
			}
			return e, nil
		})
	}
	return err
}

// Erase takes a player out of their events, and deletes those that are then nobody's.
func (d *Director) Erase(ctx context.Context, player string) error {
	return d.eachLinked(ctx, player, func(e *event.Event) bool {
		e.Erase(player, uuid.NewString())
		return e.IsAnyones()
	})
}

// Withdraw takes a player out of their events that are not over.
func (d *Director) Withdraw(ctx context.Context, player string) error {
	return d.eachLinked(ctx, player, func(e *event.Event) bool {
		_ = e.Withdraw(player) // it is refused if the event is over, or they only organise it
		return true
	})
}

// Rename changes a player's name in their events.
func (d *Director) Rename(ctx context.Context, player, name string) error {
	return d.eachLinked(ctx, player, func(e *event.Event) bool {
		e.Rename(player, name)
		return true
	})
}

// Blank takes away the words that an event's organiser has written, which takes it off the public list.
func (d *Director) Blank(ctx context.Context, id string) error {
	return d.Change(ctx, id, func(e *event.Event, _ int64) error {
		e.Name, e.About = "", ""
		return nil
	})
}

// RemoveResult drops the link to a result from its event.
func (d *Director) RemoveResult(ctx context.Context, result string) error {
	return d.eachLinked(ctx, result, func(e *event.Event) bool {
		e.ForgetResult(result)
		return true
	})
}
