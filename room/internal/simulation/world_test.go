package simulation

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/feed"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/internal/upkeep"
	"github.com/flagrace/flagrace/storage"
)

var games = engine.Games{maze.Game}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A world is one server without its sockets. It must be made in a synctest bubble.
type world struct {
	*testing.T
	dir string
	// offset is how far the machine's wall clock has been set.
	offset atomic.Int64

	ctx      context.Context
	stop     func()
	store    *countingStore
	clock    *clock.Clock
	hub      *hub.Hub
	director *director.Director
	feed     *feed.Feed
	queue    *match.Queue
	upkeep   *upkeep.Upkeep
}

// A countingStore counts what the director asks of it.
type countingStore struct {
	*storage.Store
	reads, commits, written atomic.Int64
}

func (s *countingStore) Documents(span storage.Span) ([]storage.Document, error) {
	found, err := s.Store.Documents(span)
	s.reads.Add(int64(1 + len(found)))
	return found, err
}

func (s *countingStore) DocumentKeys(span storage.Span, wanted func(string) bool) ([]string, error) {
	keys, err := s.Store.DocumentKeys(span, wanted)
	s.reads.Add(int64(1 + len(keys)))
	return keys, err
}

func (s *countingStore) Update(ctx context.Context, update storage.Update) error {
	s.commits.Add(1)
	s.written.Add(int64(len(update.Written)))
	return s.Store.Update(ctx, update)
}

type process struct{ *nodes.Nodes }

func (process) Announce(bool) {}

// Write fails the test at any error in the log, which every fault is.
func (w *world) Write(line []byte) (int, error) {
	w.Errorf("%s", line)
	return len(line), nil
}

func newWorld(t *testing.T) *world {
	w := &world{T: t, dir: t.TempDir()}
	w.start()
	t.Cleanup(func() { w.stop() })
	return w
}

func (w *world) start() {
	store, log := must(storage.Open(w.dir, slog.New(slog.DiscardHandler))), slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{Level: slog.LevelError}))
	ctx, cancel := context.WithCancel(context.Background())
	w.ctx, w.store = ctx, &countingStore{Store: store}
	w.clock = clock.New(func() time.Time { return time.Now().Add(time.Duration(w.offset.Load())) })
	supervisor, limiter, keeper := supervise.New(log, w.clock), quota.New(quota.Limits{}, true), &upkeep.Upkeep{}
	rooms := service.Alone(hub.Config{Games: games, Log: log, Clock: w.clock, Quota: limiter, Supervisor: supervisor, Organiser: keeper}, store)
	w.hub = rooms.Hub()
	w.feed = feed.New(feed.Config{Screen: func(*protocol.Event, []string) {}, Key: func(string) string { return "" }, Clock: w.clock, Supervisor: supervisor})
	w.director = director.New(director.Config{
		Games: games, Store: w.store, Rooms: rooms, Clock: w.clock, Quota: limiter, Supervisor: supervisor, Log: log,
		Called: func(map[string]bool) {}, Changed: w.feed.Changed,
	})
	w.feed.Events = w.director
	all := &nodes.Nodes{Rooms: rooms, Supervisor: supervisor, Events: w.director}
	signer := identity.Signer{Store: store}
	*keeper = upkeep.Upkeep{
		Store: store, Events: w.director, Ratings: duel.Ratings{Store: store}, Desk: moderation.Desk{Store: store, Log: log, Clock: w.clock}, Hub: w.hub,
		Clock: w.clock, Supervisor: supervisor, Log: log, Nodes: all, Stopping: ctx, KeepReplays: 48 * time.Hour,
		Groups: group.Registry{Games: games, Store: store, Signer: signer, Clock: w.clock}, Devices: devices.Devices{Signer: signer, Clock: w.clock},
	}
	w.upkeep, w.queue = keeper, match.New(match.HubRooms{Hub: w.hub}, supervisor)
	store.Attach(storage.Hooks{Now: w.clock.Now, Rewritten: w.director.Rewritten, Worker: keeper})
	must(0, rooms.Open(ctx, process{Nodes: all}))
	var running sync.WaitGroup
	running.Go(func() { keeper.Events.Run(ctx) })
	running.Go(func() { keeper.Run(ctx) })
	w.stop = sync.OnceFunc(func() {
		cancel()
		running.Wait()
		w.hub.Close()
		time.Sleep(time.Second) // for rooms that the queue is still opening
		must(0, store.Close())
	})
}

// skip moves the wall clock on, as a machine's does while it is suspended.
func (w *world) skip(d time.Duration) {
	w.offset.Add(int64(d + max(w.clock.Ahead(), 0)))
}

var smallMaze = protocol.Settings{Game: "maze", Puzzle: []byte(`{"size":4}`)}

func (w *world) create(plan protocol.EventPlan, organiser string) string {
	plan.Name, plan.Settings = "Cup", must(w.director.Check(smallMaze))
	return must(w.director.Create(w.ctx, plan, organiser)).ID
}

func (w *world) enter(id, player string) error {
	_, err := w.director.Change(w.ctx, id, func(e *event.Event, now int64) error {
		if refusal := e.Enter(event.Entrant{Player: player, Name: "Name", Alias: "Otter"}, now); refusal != nil {
			return refusal
		}
		return nil
	})
	return err
}

func (w *world) keys(prefix string) []string {
	return must(w.store.Store.DocumentKeys(storage.Span{Prefix: prefix}, nil))
}

// A screen is what a socket has been sent about the event that it follows.
type screen struct {
	mu       sync.Mutex
	followed protocol.Followed
	bytes    int
}

func (s *screen) Send(objects []byte, _ int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.bytes += len(objects)
	for _, received := range must(protocol.DecodeFrame([]byte("[" + string(objects) + "]"))) {
		s.followed.Take(received.Message)
	}
}

func (*screen) Flush()            {}
func (*screen) Close(int, string) {}

func (s *screen) event() protocol.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.followed.Event()
}

// deaf is a socket that takes no notice of what it is sent.
type deaf struct{}

func (deaf) Send([]byte, int)  {}
func (deaf) Flush()            {}
func (deaf) Close(int, string) {}

func heatReport(id string, order room.Order, code string, now int64) *room.HeatScoresheet {
	report := &room.HeatScoresheet{Event: id, Room: code, EndedAt: now}
	for i, guest := range order.Guests {
		report.Standings = append(report.Standings, protocol.Standing{Player: guest.Player, Rank: i + 1, Status: protocol.Finished, TimeMs: int64(1000 + i)})
	}
	return report
}
