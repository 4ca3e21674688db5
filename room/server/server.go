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

	"github.com/coder/websocket"
	"github.com/gofiber/fiber/v2"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/hub"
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
	identity   identity
	households households
	// crowded keeps one warning from filling the log.
	crowded rate.Sometimes
	metrics metrics
	// stopping is done once the server takes no more connections.
	stopping context.Context
	// serveConn answers on a connection that did not come from the listener.
	serveConn func(net.Conn)
	bots      atomic.Int64
	playing   sync.WaitGroup

	mu       sync.Mutex
	sessions map[*session]struct{}
	served   sync.WaitGroup
}

// Serve answers on the listener until ctx is done. Then it closes the listener
// and every socket, waits for the results that are being saved, and returns nil.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newServer(ctx, config)
	app := s.newApp()
	failed := make(chan error, 1)
	go func() { failed <- app.Listener(listener) }()
	var err error
	select {
	case err = <-failed:
		stop()
	case <-ctx.Done():
		// Shutdown misses a listener that Fiber has not got to yet.
		_ = listener.Close()
		_ = <-failed //nolint:staticcheck // its error can only say that the listener is closed
	}
	s.closeSessions()
	if shutdown := app.ShutdownWithTimeout(stopTimeout); errors.Is(shutdown, context.DeadlineExceeded) {
		s.Log.Warn("stopped without waiting for slow HTTP requests")
	}
	s.served.Wait()
	s.playing.Wait()
	s.hub.Close()
	return err
}

func newServer(stopping context.Context, config Config) *server {
	config.Log, config.Limits = cmp.Or(config.Log, slog.Default()), config.Limits.orDefaults()
	s := &server{Config: config, identity: identity{config.Store.SigningKey()}, stopping: stopping, sessions: map[*session]struct{}{}}
	s.hub = hub.New(config.Games, config.Store, config.Log, config.Limits.Rooms, s.startBot)
	s.crowded.Interval = time.Minute
	s.households.all, s.metrics = map[netip.Prefix]*household{}, s.newMetrics()
	return s
}

func (s *server) newApp() *fiber.App {
	app := fiber.New(fiber.Config{
		Immutable:             true,
		DisableStartupMessage: true,
		ErrorHandler:          s.answerError,
		// Other services on the same host may have set several kB of cookies.
		ReadBufferSize: 16 << 10,
		BodyLimit:      maxBodyBytes,
		ReadTimeout:    15 * time.Second,
		WriteTimeout:   30 * time.Second,
		IdleTimeout:    75 * time.Second,
	})
	app.Server().KeepHijackedConns = true
	s.serveConn = func(conn net.Conn) { _ = app.Server().ServeConn(conn) } // the other end learns of any failure
	s.route(app)
	return app
}

// enter registers a session, or returns the close code and reason that refuse it.
func (s *server) enter(se *session) (websocket.StatusCode, string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stopping.Err() != nil:
		return websocket.StatusGoingAway, stoppingReason
	case len(s.sessions) >= s.Limits.Connections:
		return websocket.StatusTryAgainLater, "the server has all the connections that it takes"
	}
	s.sessions[se] = struct{}{}
	s.served.Add(1)
	return 0, ""
}

func (s *server) exit(se *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, se)
	s.served.Done()
}

const stoppingReason = "the server is stopping"

func (s *server) closeSessions() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for se := range s.sessions {
		se.out.Close(int(websocket.StatusGoingAway), stoppingReason)
	}
}
