// Package server is all of Flagrace that knows Fiber: the routes, the socket,
// identity and limits. It holds no rule of any game or room.
package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/work"
	"github.com/flagrace/flagrace/storage"
)

// Config is what a server is made from.
type Config struct {
	Games engine.Games
	// Store must stay open until Serve has returned.
	Store *storage.Store
	// Log is slog's default when nil.
	Log *slog.Logger
	// Origins lists hosts, beside the server's own, whose pages may open the
	// socket. A "*" matches as in [path.Match].
	Origins []string
	// LANAddress is the server's URL on its network, if it has one. A browser on
	// the same machine puts it in invitations in place of localhost.
	LANAddress string
	// TrustedProxies are those whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix
	Limits         Limits
	// NoRateLimits lifts the limits on each connection and address, for load tests.
	NoRateLimits bool
}

// stopTimeout is how long a stopping server waits for its peers.
const stopTimeout = 2 * time.Second

type server struct {
	Config
	hub        *hub.Hub
	work       *work.Meter
	identity   identity
	households households
	// crowded keeps one warning from filling the log.
	crowded rate.Sometimes
	metrics metrics
	// stopping is done once the server takes no more connections.
	stopping context.Context
	app      *fiber.App
	bots     atomic.Int64
	playing  sync.WaitGroup

	mu       sync.Mutex
	sessions map[*session]struct{}
	served   sync.WaitGroup
}

// Serve answers on the listener until ctx is done. Then it closes the listener
// and every socket, writes the open rooms to the store, and returns nil. Rooms that
// the store holds from before are taken up where they stood.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newServer(ctx, config)
	if err := s.restoreRooms(); err != nil {
		s.hub.Close()
		return errors.Join(err, listener.Close())
	}
	failed := make(chan error, 1)
	go func() { failed <- s.app.Listener(listener) }()
	var err error
	select {
	case err = <-failed:
		stop()
	case <-ctx.Done():
		// Shutdown misses a listener that Fiber has not got to yet.
		_ = listener.Close()
		_ = <-failed //nolint:staticcheck // its error can only say that the listener is closed
	}
	s.hub.Close()
	s.closeSessions()
	if shutdown := s.app.ShutdownWithTimeout(stopTimeout); errors.Is(shutdown, context.DeadlineExceeded) {
		s.Log.Warn("stopped without waiting for slow HTTP requests")
	}
	s.served.Wait()
	s.playing.Wait()
	return err
}

func newServer(stopping context.Context, config Config) *server {
	config.Log, config.Limits = cmp.Or(config.Log, slog.Default()), config.Limits.orDefaults()
	s := &server{Config: config, identity: identity{config.Store.SigningKey()}, stopping: stopping, sessions: map[*session]struct{}{}}
	if limits := config.Limits; !config.NoRateLimits {
		s.work = work.NewMeter(work.Rates{Player: limits.WorkPerPlayer, Address: limits.WorkPerAddress, All: limits.WorkInAll})
	}
	config.Store.LimitReplays(config.Limits.ReplayBytes)
	s.hub = hub.New(hub.Config{Games: config.Games, Store: config.Store, Log: config.Log, MaxRooms: config.Limits.Rooms, Work: s.work, StartBot: s.startBot})
	s.crowded.Interval = time.Minute
	s.households.all, s.metrics = map[netip.Prefix]*household{}, s.newMetrics()
	s.app = s.newApp()
	return s
}

func (s *server) restoreRooms() error {
	rooms, err := s.Store.Rooms()
	for code, pages := range rooms {
		s.hub.Restore(code, pages)
	}
	if len(rooms) > 0 {
		s.Log.Info("rooms were restored", "rooms", s.hub.Rooms())
	}
	return err
}

func (s *server) visit(sink hub.Sink) visitor { return s.hub.Visit(sink) }

// dialSelf opens a connection in memory.
func (s *server) dialSelf(context.Context, string, string) (net.Conn, error) {
	near, far := net.Pipe()
	go func() { _ = s.app.Server().ServeConn(far) }() // the other end learns of any failure
	return near, nil
}

func (s *server) newApp() *fiber.App {
	app := fiber.New(fiber.Config{
		Immutable:             true,
		DisableStartupMessage: true,
		ErrorHandler:          s.answerError,
		// Other services on the same host may have set several kB of cookies.
		ReadBufferSize: 16 << 10,
		BodyLimit:      maxBodyBytes,
		ReadTimeout:    seconds(s.Limits.HandshakeSeconds),
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    75 * time.Second,
	})
	app.Server().KeepHijackedConns = true
	s.route(app)
	app.Handler() // builds the routes now: a restored bot may dial before the listener is up
	return app
}
