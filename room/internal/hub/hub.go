// Package hub runs rooms. It gives each one what a pure state machine cannot
// have: a place in a directory, a clock, connections, and somewhere to do slow
// work. It knows nothing of sockets or of any particular game.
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
	"github.com/flagrace/flagrace/room/internal/room"
)

// A Store keeps results.
type Store interface {
	// Save returns once the result is on disk.
	Save(ctx context.Context, result *protocol.Result) error
	// Result has no challenge while its puzzle is closed.
	Result(id uuid.UUID) (*protocol.Result, error)
	DailySeed(game, date string) engine.Seed
	// BeginDaily returns once the try is on disk.
	BeginDaily(ctx context.Context, game string, daily protocol.Daily, row protocol.Row) error
}

// A Hub is safe for concurrent use. A runner's lock may be held while taking
// the hub's, and never the other way round.
type Hub struct {
	games    engine.Games
	store    Store
	log      *slog.Logger
	startBot func(code string, seat protocol.Member)
	maxRooms int
	conns    atomic.Uint64
	saves    sync.WaitGroup

	mu       sync.Mutex
	rooms    map[string]*runner
	listings map[string]protocol.Listing

	// matching is taken before any other lock. It guards each game's newest quick race.
	matching  sync.Mutex
	gathering map[string]*runner
}

// New returns a hub with no rooms. startBot must not block.
func New(games engine.Games, store Store, log *slog.Logger, maxRooms int, startBot func(code string, seat protocol.Member)) *Hub {
	return &Hub{
		games: games, store: store, log: log, maxRooms: maxRooms, startBot: startBot,
		rooms: map[string]*runner{}, listings: map[string]protocol.Listing{}, gathering: map[string]*runner{},
	}
}

// Rooms is the number of open rooms.
func (h *Hub) Rooms() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.rooms)
}

// Close ends every room, and waits for the results that are on their way to
// disk. The visitors must have been closed first.
func (h *Hub) Close() {
	h.mu.Lock()
	rooms := slices.Collect(maps.Values(h.rooms))
	h.mu.Unlock()
	for _, r := range rooms {
		r.shut()
	}
	h.saves.Wait()
}

// open makes a room, which the caller must then seat its creator in.
func (h *Hub) open(create *protocol.Create, setup room.Setup) (*runner, *protocol.Error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if len(h.rooms) >= h.maxRooms {
		return nil, protocol.Errorf(protocol.ServerFull, "this server already has %d rooms: try again in a few minutes", h.maxRooms)
	}
	code := newCode()
	for h.rooms[code] != nil {
		code = newCode()
	}
	state, err := room.New(code, h.games, create, setup)
	if err != nil {
		return nil, err
	}
	h.rooms[code] = &runner{hub: h, code: code, room: state, sinks: map[room.Conn]Sink{}}
	return h.rooms[code], nil
}

func (h *Hub) find(typed string) (*runner, *protocol.Error) {
	code := parseCode(typed)
	h.mu.Lock()
	defer h.mu.Unlock()
	if r := h.rooms[code]; r != nil {
		return r, nil
	}
	return nil, noSuchRoom(code)
}

func noSuchRoom(code string) *protocol.Error {
	return protocol.Errorf(protocol.NoSuchRoom, "there is no room %.40q: check its %d letters, or it may have closed", code, codeLength)
}

func (h *Hub) forget(r *runner) {
	h.mu.Lock()
	defer h.mu.Unlock()
	delete(h.rooms, r.code)
	delete(h.listings, r.code)
}
