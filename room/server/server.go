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
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/race"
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
	// NoHolding ranks every run at once, however little it looks human.
	NoHolding bool
	// MetricsToken, if set, must be sent as a bearer for /metrics. With MetricsListener, that route is there and not on the site.
	MetricsToken    string
	MetricsListener net.Listener
	// NATS, if it has a URL, makes the server a node of a cluster.
	NATS NATS
	// Ready, if set, is called once people can play: the server has taken up its rooms, or has joined its cluster.
	Ready func()
	// Waiting, if set, is called before that by a node that cannot join just now. It answers 503 meanwhile, to sockets and under /api.
	Waiting func()
}

// NATS says how to reach a cluster's NATS.
type NATS struct {
	// URL may be several, with commas.
	URL string
	// These name files, and are optional: the user's credentials, the authority to
	// trust, and the node's own certificate with its key.
	Credentials, CA, Cert, Key string
}

// stopTimeout is how long a stopping server waits for its peers.
const stopTimeout = 2 * time.Second

type server struct {
	Config
	// hub has this process's rooms, and rooms those of the whole service.
	hub     *hub.Hub
	rooms   service
	events  *director.Director
	ratings duel.Ratings
	work    *work.Meter
	desk    moderation.Desk
	policy  atomic.Pointer[policy]
	// following is held while the policy is replaced.
	following sync.Mutex
	refusals  refusals
	reporters reporters
	// listening is the address that tells this process from others on its machine.
	listening string
	// downloadTurns has a place for each core but one.
	downloadTurns chan struct{}
	// node is nil unless the server is part of a cluster.
	node         *cluster.Node
	addressTable addressTable
	// crowded keeps one warning from filling the log.
	crowded rate.Sometimes
	metrics metrics
	// stopping is done once the server takes no more connections.
	stopping context.Context
	app      *fiber.App

	mu       sync.Mutex
	sessions map[*session]struct{}
	served   sync.WaitGroup
	// cutOff is what the sessions were last told of the cluster.
	cutOff bool
}

// Serve answers on the listener until ctx is done. Then it closes the listener
// and every socket, writes the open rooms to the store, and returns nil. Rooms that
// the store holds from before are taken up where they stood.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := newServer(ctx, config)
	s.listening = listener.Addr().String()
	defer s.serveMetrics()()
	if err := s.openRooms(); err != nil {
		s.closeRooms()
		return errors.Join(err, listener.Close())
	}
	failed := make(chan error, 1)
	go func() {
		failed <- s.app.Listener(listener)
		stop()
	}()
	var background sync.WaitGroup
	if s.awaitRooms() {
		background.Go(func() { s.events.Run(ctx) })
		background.Go(func() { s.keepUp(ctx) })
		if s.Ready != nil {
			s.Ready()
		}
	}
	<-ctx.Done()
	background.Wait()
	var err error
	select {
	case err = <-failed:
	default:
		// Shutdown misses a listener that Fiber has not got to yet.
		_ = listener.Close()
		_ = <-failed //nolint:staticcheck // its error can only say that the listener is closed
	}
	s.closeRooms()
	s.closeSessions()
	if shutdown := s.app.ShutdownWithTimeout(stopTimeout); errors.Is(shutdown, context.DeadlineExceeded) {
		s.Log.Warn("stopped without waiting for slow HTTP requests")
	}
	s.served.Wait()
	return err
}

func newServer(stopping context.Context, config Config) *server {
	config.Log, config.Limits = cmp.Or(config.Log, slog.Default()), config.Limits.orDefaults()
	s := &server{Config: config, stopping: stopping, sessions: map[*session]struct{}{}}
	s.work = s.newMeter()
	s.downloadTurns = make(chan struct{}, max(runtime.GOMAXPROCS(0)-1, 1))
	config.Store.LimitReplays(config.Limits.ReplayBytes)
	config.Store.MeasureWith(func(result *protocol.Result) func([]protocol.TimedMove) (*protocol.Figures, string) {
		return race.Measure(config.Games, result)
	})
	s.desk = moderation.Desk{Store: config.Store, Log: config.Log}
	s.followSettings()
	s.makeRooms()
	s.crowded.Interval = time.Minute
	s.addressTable.all, s.metrics = map[netip.Prefix]*addressLimits{}, s.newMetrics()
	s.app = s.newApp()
	return s
}

// newMeter returns nil, which has no limits, if the server has none.
func (s *server) newMeter() *work.Meter {
	if s.NoRateLimits {
		return nil
	}
	return work.NewMeter(work.Rates{Player: s.Limits.WorkPerPlayer, Address: s.Limits.WorkPerAddress, All: s.Limits.WorkInAll})
}

func (s *server) identity() identity { return identity{s.Store.SigningKey()} }

func (s *server) newApp() *fiber.App {
	app := fiber.New(fiber.Config{
		Immutable:             true,
		DisableStartupMessage: true,
		ErrorHandler:          s.answerError,
		// Other services on the same host may have set several kB of cookies.
		ReadBufferSize: 16 << 10,
		BodyLimit:      maxBodyBytes,
		ReadTimeout:    seconds(s.Limits.HandshakeSeconds),
		WriteTimeout:   seconds(s.Limits.SilenceSeconds),
		IdleTimeout:    75 * time.Second,
	})
	app.Server().KeepHijackedConns = true
	s.route(app)
	app.Handler() // builds the routes now: a restored bot may dial before the listener is up
	return app
}
