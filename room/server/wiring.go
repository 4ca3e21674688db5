package server

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/backup"
	"github.com/flagrace/flagrace/room/internal/bridge"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/feed"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/httpapi"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/metrics"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/room/internal/site"
	"github.com/flagrace/flagrace/room/internal/socket"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/internal/upkeep"
	"github.com/flagrace/flagrace/storage"
)

// parts are those that [Serve] starts and stops.
type parts struct {
	log        *slog.Logger
	supervisor *supervise.Supervisor
	listener   net.Listener
	backups    *backup.Keeper
	app        *fiber.App
	metrics    *http.Server
	sockets    *socket.Server
	rooms      service.Service
	process    service.Process
	events     *director.Director
	upkeep     *upkeep.Upkeep
	policy     *moderation.Watcher
}

// wire makes every part, and starts none but the hub. Rooms report to the upkeep and events call players through the sockets,
// and both of those use the rooms in turn. So those two are made first, and given their fields last.
func wire(stopping context.Context, listener net.Listener, config Config) parts {
	games, store, log, limits := config.Games, config.Store, cmp.Or(config.Log, slog.Default()), config.Limits.OrDefaults()
	now := clock.New(config.WallClock)
	supervisor := supervise.New(log, now)
	supervisor.Inject = config.inject
	door := quota.NewDoor(listener)
	limits.Connections = socketsAllowed(door, limits.Connections, log)
	limiter, crowded := quota.New(limits, config.NoRateLimits), rate.Sometimes{Interval: time.Minute}
	door.TurnedAway = func(cause error) {
		limiter.Count(protocol.Errorf(protocol.ServerFull, "the limit on open files"))
		crowded.Do(func() { log.Warn("newcomers are being turned away, and play goes on", "cause", cause) })
	}
	app := newApp(limits, httpapi.ErrorHandler(log, limiter))
	signer, proxies := identity.Signer{Store: store}, &origin.Proxies{Trusted: config.TrustedProxies, Log: log}
	desk, ratings := moderation.Desk{Games: games, Store: store, Log: log, Clock: now}, duel.Ratings{Store: store}

	groups, ways := group.Registry{Games: games, Store: store, Signer: signer, Clock: now}, devices.Devices{Signer: signer, Clock: now}
	sockets, keeper := socket.NewServer(), new(upkeep.Upkeep)
	followers := feed.New(feed.Config{Key: signer.OrganiserKey, Clock: now, Supervisor: supervisor})
	policy := moderation.NewWatcher(desk, supervisor, func() {
		followers.Changed("")
		sockets.ApplyPolicy()
	})
	rooms := newService(config, hub.Config{
		Games: games, Log: log, Clock: now, Quota: limiter, Supervisor: supervisor, Organiser: keeper,
		Moderator: moderator{policy, moderation.Holder{Games: games, Store: store, Off: config.NoHolding}},
		Bots:      socket.Bots{App: app, Signer: signer, Supervisor: supervisor, Log: log},
	})
	events := director.New(director.Config{
		Games: games, Store: store, Rooms: rooms, Clock: now, Quota: limiter, Supervisor: supervisor, Log: log, Called: sockets.Called, Changed: followers.Changed,
	})
	backups := backup.NewKeeper(desk, keeper.Leads)
	gate := site.Gate{Password: config.Password, Signer: signer, Groups: groups, Rooms: rooms, Policy: policy, Quota: limiter, Proxies: proxies}
	host, _ := os.Hostname()
	all := &nodes.Nodes{
		Name: host + " " + listener.Addr().String(), Rooms: rooms, Store: store, Quota: limiter, Supervisor: supervisor, Events: events, Policy: policy, Sockets: sockets,
		Backups: backups, Proxies: proxies,
	}
	followers.Events, followers.Screen = events, policy.ScreenEvent
	*keeper = upkeep.Upkeep{
		Store: store, Events: events, Ratings: ratings, Groups: groups, Devices: ways, Desk: desk, Hub: rooms.Hub(), Nodes: all, Clock: now, Supervisor: supervisor, Log: log,
		KeepReplays: config.KeepReplays, KeepUnranked: config.KeepUnranked, Stopping: stopping,
	}
	sockets.Config = socket.Config{
		Games: games, Limits: limits, Log: log, Clock: now, Quota: limiter, Supervisor: supervisor, Signer: signer, Proxies: proxies, Rooms: rooms, Events: events,
		Feed: followers, Groups: groups, Ratings: ratings, Desk: desk, Policy: policy, Origins: config.Origins, LANAddress: config.LANAddress, Stopping: stopping,
	}

	store.Attach(storage.Hooks{
		Now: now.Now, Worker: keeper, JobFailed: keeper.JobFailed, Measure: keeper.Measure, MaxReplayBytes: limits.ReplayBytes,
		Rewritten: func(written []storage.Document) {
			events.Rewritten(written)
			policy.Rewritten(written)
			sockets.Rewritten(written)
			backups.Rewritten(written)
		},
	})
	supervisor.Do(supervise.Work{Kind: supervise.Service, ID: "settings"}, policy.Refresh)

	httpapi.Mount(app, httpapi.Config{
		Games: games, Store: store, Log: log, Clock: now, Quota: limiter, Supervisor: supervisor, Signer: signer, Proxies: proxies, Rooms: rooms, Nodes: all, Events: events,
		Ratings: ratings, Groups: groups, Devices: ways, Desk: desk, Policy: policy, Door: door, Socket: sockets.Upgrade, Patience: seconds(limits.SilenceSeconds), Stopping: stopping,
		Guard: gate.Guard, Invitation: gate.Invitation,
	})
	site.Mount(app, games, site.Previews{Store: store, Nodes: all, Groups: groups, Signer: signer, Policy: policy, Quota: limiter, Proxies: proxies, Supervisor: supervisor})
	totals := http.NewServeMux()
	totals.Handle("/metrics", metrics.Handler(all, sockets.Requests, config.MetricsToken))
	if config.MetricsListener == nil && config.MetricsToken != "" {
		app.Get("/metrics", adaptor.HTTPHandler(totals))
	}
	app.Handler() // builds the routes now: a restored bot may dial before the listener is up

	if listener = door; config.TLS != nil {
		listener = bridge.Secure(door, config.TLS)
	}
	return parts{
		log: log, supervisor: supervisor, listener: listener, backups: backups, app: app, sockets: sockets, rooms: rooms, process: process{all, sockets}, events: events, upkeep: keeper, policy: policy,
		metrics: &http.Server{Handler: totals, ReadHeaderTimeout: seconds(limits.HandshakeSeconds)},
	}
}

// A moderator is a [hub.Moderator].
type moderator struct {
	*moderation.Watcher
	moderation.Holder
}

// A process is a [service.Process].
type process struct {
	*nodes.Nodes
	*socket.Server
}

func newService(config Config, rooms hub.Config) service.Service {
	if config.NATS.URL == "" {
		return service.Alone(rooms, config.Store)
	}
	return service.Clustered(rooms, config.Store, config.NATS)
}

// socketsAllowed lowers the limit on sockets to what the limit on open files allows, and says so.
func socketsAllowed(door *quota.Door, wanted int, log *slog.Logger) int {
	sockets := door.Sockets(wanted)
	if sockets < wanted {
		log.Warn(fmt.Sprintf("the limit of %d open files allows %d sockets, not %d: for more, raise it with ulimit -n, or LimitNOFILE under systemd", door.Files, sockets, wanted))
	} else if door.Files > 0 {
		log.Info(fmt.Sprintf("the limit of %d open files allows all %d sockets", door.Files, sockets))
	}
	return min(sockets, wanted)
}

func newApp(limits Limits, answerError fiber.ErrorHandler) *fiber.App {
	app := fiber.New(fiber.Config{
		Immutable:             true,
		DisableStartupMessage: true,
		ErrorHandler:          answerError,
		// Other services on the same host may have set several kB of cookies.
		ReadBufferSize: 16 << 10,
		BodyLimit:      httpapi.MaxBodyBytes,
		ReadTimeout:    seconds(limits.HandshakeSeconds),
		WriteTimeout:   seconds(limits.SilenceSeconds),
		IdleTimeout:    75 * time.Second,
	})
	app.Server().KeepHijackedConns = true
	return app
}

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }
