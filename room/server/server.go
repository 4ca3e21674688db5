// Package server is all of Flagrace that knows Fiber: the routes, the socket,
// identity and limits. It holds no rule of any game or room.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/blocklist"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/feed"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/internal/upkeep"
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
	// KeepReplays is how long move logs stay, and KeepUnranked results in which no run is ranked. With 0 they stay for ever.
	KeepReplays, KeepUnranked time.Duration
	// WallClock stands in for the machine's, if it is set. The server starts from its time, and then runs by the monotonic clock.
	WallClock func() time.Time
	// NoHolding ranks every run at once, however little it looks human.
	NoHolding bool
	// MetricsToken, if set, must be sent as a bearer for /metrics. With MetricsListener, that route is there and not on the site.
	// With neither, there is no such route.
	MetricsToken    string
	MetricsListener net.Listener
	// NATS, if it has a URL, makes the server a node of a cluster.
	NATS NATS
	// Ready, if set, is called once people can play: the server has taken up its rooms, or has joined its cluster.
	Ready func()
	// Waiting, if set, is called before that by a node that cannot join just now. It answers 503 meanwhile, to sockets and under /api.
	Waiting func()

	// inject is as in [supervise.Supervisor].
	inject func(supervise.Work)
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
	clock      *clock.Clock
	supervisor *supervise.Supervisor
	quota      *quota.Limiter
	door       *quota.Door
	// hub has this process's rooms, and rooms those of the whole service.
	hub     *hub.Hub
	rooms   service
	events  *director.Director
	feed    *feed.Feed
	upkeep  *upkeep.Upkeep
	ratings duel.Ratings
	desk    moderation.Desk
	policy  atomic.Pointer[policy]
	// following is held while the policy is replaced.
	following sync.Mutex
	// restartDone is the restart that stood announced when this process began, and so has taken place. It needs following.
	restartDone *int64
	reporters   reporters
	// node is nil unless the server is part of a cluster.
	node *cluster.Node
	// crowded keeps one warning from filling the log.
	crowded     rate.Sometimes
	metrics     metrics
	proxyAdvice proxyAdvice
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
	s := newServer(ctx, listener, config)
	defer s.Store.Attach(storage.Hooks{})
	defer s.serveMetrics()()
	if err := s.openRooms(); err != nil {
		s.closeRooms()
		return errors.Join(err, listener.Close())
	}
	var err error
	background := s.supervisor.Group(0)
	background.Keep(ctx, "listener", func() {
		if failure := s.app.Listener(s.door); ctx.Err() == nil {
			err = failure
			stop()
		}
	})
	if s.awaitRooms() {
		background.Keep(ctx, "events", func() { s.events.Run(ctx) })
		background.Keep(ctx, "upkeep", func() { s.upkeep.Run(ctx) })
		background.Keep(ctx, "settings", func() { s.keepFollowingSettings(ctx) })
		if s.Ready != nil {
			s.Ready()
		}
	}
	<-ctx.Done()
	_ = listener.Close() // Shutdown misses a listener that Fiber has not got to yet
	background.Wait()
	s.closeRooms()
	s.closeSessions()
	if shutdown := s.app.ShutdownWithTimeout(stopTimeout); errors.Is(shutdown, context.DeadlineExceeded) {
		s.Log.Warn("stopped without waiting for slow HTTP requests")
	}
	s.served.Wait()
	return err
}

func newServer(stopping context.Context, listener net.Listener, config Config) *server {
	config.Log, config.Limits = cmp.Or(config.Log, slog.Default()), config.Limits.OrDefaults()
	s := &server{Config: config, stopping: stopping, sessions: map[*session]struct{}{}, clock: clock.New(config.WallClock)}
	s.crowded.Interval = time.Minute
	s.supervisor = supervise.New(s.Log, s.clock)
	s.supervisor.Inject = config.inject
	s.openDoor(listener)
	s.quota = quota.New(s.Limits, s.NoRateLimits)
	s.desk, s.ratings = moderation.Desk{Store: s.Store, Log: s.Log, Clock: s.clock}, duel.Ratings{Store: s.Store}
	s.makeFeed()
	s.policy.Store(&policy{Settings: moderation.Settings{Version: -1}, blocklist: blocklist.New(nil, nil)})
	s.supervisor.Do(serviceWork("settings"), s.followSettings)
	s.makeRooms()
	s.attachStore()
	s.metrics = s.newMetrics()
	s.app = s.newApp()
	return s
}

// openDoor lowers the limit on sockets to what the limit on open files allows, and says so.
func (s *server) openDoor(listener net.Listener) {
	s.door = quota.NewDoor(listener)
	s.door.TurnedAway = func(cause error) {
		s.quota.Count(protocol.Errorf(protocol.ServerFull, "the limit on open files"))
		s.crowded.Do(func() { s.Log.Warn("newcomers are being turned away, and play goes on", "cause", cause) })
	}
	if sockets := s.door.Sockets(s.Limits.Connections); sockets < s.Limits.Connections {
		s.Log.Warn(fmt.Sprintf("the limit of %d open files allows %d sockets, not %d: for more, raise it with ulimit -n, or LimitNOFILE under systemd", s.door.Files, sockets, s.Limits.Connections))
		s.Limits.Connections = sockets
	} else if s.door.Files > 0 {
		s.Log.Info(fmt.Sprintf("the limit of %d open files allows all %d sockets", s.door.Files, sockets))
	}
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
