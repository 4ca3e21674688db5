// Package server runs Flagrace on a listener. It only makes the parts under room/internal and joins them up.
package server

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/site"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Config is what a server is made from.
type Config struct {
	Games engine.Games
	// Store must stay open until Serve has returned.
	Store *storage.Store
	// Log is slog's default when nil.
	Log *slog.Logger
	// TLS, if set, has the server speak HTTPS. The listener must be a plain one.
	TLS *tls.Config
	// Password, if set, makes the site private.
	Password string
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

// Invitation is what follows the site's address in a link that lets its holder into a private site. It holds once the server is ready.
func (c Config) Invitation() string {
	return site.Gate{Password: c.Password, Signer: identity.Signer{Store: c.Store}}.Invitation()
}

// Limits are those that an operator can set. Zero means the one in [DefaultLimits].
type Limits = quota.Limits

// DefaultLimits are enough for what a school of 300 does from behind one address.
func DefaultLimits() Limits { return quota.DefaultLimits() }

// NATS says how to reach a cluster's NATS.
type NATS = cluster.Access

// stopTimeout is how long a stopping server waits for its peers.
const stopTimeout = 2 * time.Second

// Serve answers on the listener until ctx is done. Then it closes the listener
// and every socket, writes the open rooms to the store, and returns nil. Rooms that
// the store holds from before are taken up where they stood.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	p := wire(ctx, listener, config)
	defer config.Store.Attach(storage.Hooks{})
	if config.MetricsListener != nil {
		p.supervisor.Go(supervise.Work{Kind: supervise.Service, ID: "metrics"}, func() { _ = p.metrics.Serve(config.MetricsListener) })
		defer func() { _ = p.metrics.Close() }()
	}
	p.backups.CatchUp(ctx)
	if err := p.rooms.Open(ctx, p.process); err != nil {
		p.rooms.Close()
		return errors.Join(err, listener.Close())
	}

	var err error
	background := p.supervisor.Group(0)
	background.Keep(ctx, "listener", func() {
		if failure := p.app.Listener(p.listener); ctx.Err() == nil {
			err = failure
			stop()
		}
	})
	if p.rooms.Await(ctx, orNothing(config.Waiting)) {
		background.Keep(ctx, "events", func() { p.events.Run(ctx) })
		background.Keep(ctx, "upkeep", func() { p.upkeep.Run(ctx) })
		background.Keep(ctx, "settings", func() { p.policy.Run(ctx) })
		background.Keep(ctx, "backups", func() { p.backups.Run(ctx) })
		background.Keep(ctx, "ledger", func() { p.backups.KeepLedger(ctx) })
		orNothing(config.Ready)()
	}

	<-ctx.Done()
	_ = listener.Close() // Shutdown misses a listener that Fiber has not got to yet
	background.Wait()
	p.rooms.Close()
	p.sockets.Close()
	if shutdown := p.app.ShutdownWithTimeout(stopTimeout); errors.Is(shutdown, context.DeadlineExceeded) {
		p.log.Warn("stopped without waiting for slow HTTP requests")
	}
	p.sockets.Wait()
	return err
}

func orNothing(call func()) func() {
	if call == nil {
		return func() {}
	}
	return call
}
