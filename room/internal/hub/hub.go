// Package hub runs rooms. It gives each one what a pure state machine cannot
// have: a place in a directory, a clock, connections, a journal, and somewhere to
// do slow work. It knows nothing of sockets or of any particular game.
package hub

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/live"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// A Store keeps the journal and the results. [storage.Store] says how.
type Store interface {
	arrange.Records
	Journal(ctx context.Context, entries []storage.Entry) []error
	RemoveResult(ctx context.Context, id uuid.UUID) error
	BeginDaily(ctx context.Context, game string, daily protocol.Daily, row protocol.Row) error
	// Shared reports whether other hubs use the same journal. A room that cannot be journaled may
	// then be running elsewhere, so it is given up where otherwise it would play on.
	Shared() bool
	// Taken reports whether one of those has a code.
	Taken(code string) (bool, error)
}

// OwnStore is the store of a hub that is in no cluster.
type OwnStore struct{ *storage.Store }

// Shared is false.
func (OwnStore) Shared() bool { return false }

// Taken is false.
func (OwnStore) Taken(string) (bool, error) { return false, nil }

// An Organiser arranges rooms for events and duels, and takes their scores.
type Organiser interface {
	// Record stores a room's scoresheet. It may be given the same one twice.
	Record(context.Context, *room.Scoresheet) (room.Receipt, error)
	// Reserved reports whether a code is being kept for a room that is yet to be booked.
	Reserved(code string) bool
	// Month returns the one that an instant falls in for a group. It is called under the room's lock.
	Month(group string, at int64) string
}

// A Moderator applies the operator's decisions to rooms.
type Moderator interface {
	arrange.GhostNamer
	// Holds reports whether a solo result must wait for review. It is called under the room's lock.
	Holds(*protocol.Result) bool
}

// Bots play the seats that rooms keep for them.
type Bots interface {
	// Play returns when the seat is lost or ctx is done. The bot does its thinking through meter.
	Play(ctx context.Context, code string, seat protocol.Member, meter func(think func()))
}

// Config is what a hub is made from.
type Config struct {
	Games      engine.Games
	Store      Store
	Log        *slog.Logger
	Clock      *clock.Clock
	Quota      *quota.Limiter
	Supervisor *supervise.Supervisor
	Organiser  Organiser
	Moderator  Moderator
	Bots       Bots
}

// A Hub is safe for concurrent use. A runner's lock may be held while taking
// the hub's or the journal writer's, and never the other way round.
type Hub struct {
	// Live has the rooms here that can be watched.
	Live live.Index
	Config
	arranger arrange.Arranger
	// life ends when the hub is closed.
	life          context.Context
	end           context.CancelFunc
	conns         atomic.Uint64
	journalWriter journalWriter
	// tasks are the results being saved, the bots and the watch for stalls.
	tasks  *supervise.Group
	health health
	stalls stallWatch

	mu       sync.Mutex
	closed   bool
	rooms    map[string]*runner
	listings map[string]protocol.Listing
	// gathering has the quick races that can take another stranger, with who may meet in each.
	gathering map[*runner]string
	aside     map[string]asideRoom
	// closing has the codes of booked rooms that have closed, and may still be in the journal.
	closing map[string]bool

	// turnstile has anonymous viewers join one at a time. When a game ends thousands come at once, and
	// without it a racer's move would wait behind them all, for a processor and for the room's lock.
	turnstile sync.Mutex
	// erasing is held for the whole of an [Hub.Erase].
	erasing sync.Mutex
}

// New returns a hub with no rooms, which must be closed.
func New(config Config) *Hub {
	h := &Hub{Config: config, rooms: map[string]*runner{}, listings: map[string]protocol.Listing{}, gathering: map[*runner]string{}}
	h.arranger = arrange.Arranger{Games: h.Games, Store: h.Store, Log: h.Log, Clock: h.Clock, Names: h.Moderator}
	h.life, h.end = context.WithCancel(context.Background())
	h.tasks, h.aside, h.closing = h.Supervisor.Group(0), map[string]asideRoom{}, map[string]bool{}
	h.startJournalWriter()
	h.watchForStalls()
	return h
}

// Rooms is the number of open rooms.
func (h *Hub) Rooms() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.rooms)
}

// IfEmpty calls a function if no room is open, and lets none open meanwhile.
func (h *Hub) IfEmpty(do func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.rooms) == 0 {
		do()
	}
}

func (h *Hub) runners() []*runner {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.rooms))
}

// Has reports whether a room runs here.
func (h *Hub) Has(code string) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.rooms[code] != nil
}

// WebSocket close codes, after each of which a client should join again.
const (
	closeGoingAway = 1001
	// CloseFailed follows a bug.
	CloseFailed = 1011
	// CloseMoved says that the room now runs on another node, or soon will.
	CloseMoved = 1012
)

// Reasons for ending a connection.
const (
	Stopping = "the server is stopping"
	Moving   = "the room is moving to another server"
)

// Close stops every room where it stands, and writes it to the journal.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	for _, aside := range h.aside {
		aside.expiry.Stop()
	}
	h.mu.Unlock()
	h.stopJournalWriter()
	h.end()
	h.tasks.Wait()
}

// Abandon stops every room and writes nothing: their journals are no longer this hub's.
func (h *Hub) Abandon() {
	for _, r := range h.runners() {
		r.abandon()
	}
	h.mu.Lock()
	for code, aside := range h.aside {
		aside.expiry.Stop()
		delete(h.aside, code)
		h.Supervisor.Resolve(workOf(code))
	}
	h.mu.Unlock()
	// A page that is on its way must not follow the room into its next life here.
	h.journalWriter.writing.Lock()
	defer h.journalWriter.writing.Unlock()
}

// Restore runs a room from its journal. One that cannot be read is set aside.
func (h *Hub) Restore(code string, pages [][]byte) {
	if state, ok := h.Rebuild(code, pages); ok {
		h.Resume(code, state)
	} else {
		h.setAside(code)
	}
}

// Resume runs a room that [Hub.Rebuild] has returned.
func (h *Hub) Resume(code string, state *room.Room) {
	r := h.newRunner(code, state)
	r.release = h.Quota.HoldAnyway(quota.Rooms)
	var result outcome
	_ = r.look(func() { // locked from its adding until its first command, which nothing may come before
		if h.add(r) == nil {
			r.formerCode = code
			result = r.carryOut(nil, room.Restarted{})
			r.formerCode = ""
		}
	})
	r.finish(nil, result)
}

func (h *Hub) newRunner(code string, state *room.Room) *runner {
	return &runner{hub: h, code: code, room: state, seats: map[room.Conn]*Visitor{}, stalled: h.stalls.total(h.Clock.Millis())}
}

// Rebuild reads a room from its journal, and does not run it. If it cannot, it tells the supervisor and reports false.
func (h *Hub) Rebuild(code string, pages [][]byte) (state *room.Room, ok bool) {
	var err error
	if ok = h.Supervisor.Do(workOf(code), func() { state, err = room.Restore(code, h.Games, pages) }); err != nil {
		h.Supervisor.Fail(workOf(code), err)
	}
	return state, ok && err == nil
}

var (
	errStopping = protocol.Errorf(protocol.Unavailable, Stopping+": try again in a moment")
	// ErrCutOff refuses what a node cannot do while it is without its cluster.
	ErrCutOff = protocol.Errorf(protocol.Unavailable, "this server has lost touch with the rest of the service: try again in a moment")
)

// add takes a room that has its place in the quota, and gives that back if it cannot.
func (h *Hub) add(r *runner) (refusal *protocol.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	switch _, aside := h.aside[r.code]; {
	case h.closed:
		refusal = errStopping
	case h.rooms[r.code] != nil, h.closing[r.code], aside:
		refusal = errCodeTaken
	default:
		h.rooms[r.code] = r
		return nil
	}
	r.release()
	return refusal
}

func (h *Hub) find(typed string) (*runner, *protocol.Error) {
	code := ParseCode(typed)
	h.mu.Lock()
	defer h.mu.Unlock()
	_, aside := h.aside[code]
	switch r := h.rooms[code]; {
	case h.closed:
		return nil, errStopping
	case aside:
		return nil, errSetAside
	case r != nil:
		return r, nil
	}
	return nil, NoSuchRoom(code)
}

// NoSuchRoom refuses a code that leads nowhere.
func NoSuchRoom(code string) *protocol.Error {
	return protocol.Errorf(protocol.NoSuchRoom, "there is no room %.40q: check its %d letters, or it may have closed", code, CodeLength)
}

func (h *Hub) forget(r *runner) {
	h.mu.Lock()
	defer h.mu.Unlock()
	r.release()
	if r.booked && r.gone.Code == protocol.NoSuchRoom {
		h.closing[r.code] = true
	}
	delete(h.rooms, r.code)
	delete(h.listings, r.code)
	h.Live.Put(r.code, 0, room.Showing{}, false)
	delete(h.gathering, r)
}
