package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/flagrace/flagrace/room/operator"
	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

// The five flags in no group come first in help.
type serveCommand struct {
	Addr string `placeholder:":8080" help:"The host:port to listen on; :443 with HTTPS"`
	dataFlag
	TrustedProxies list          `placeholder:"ADDRESSES" help:"Addresses or ranges, with commas, whose X-Forwarded-For is believed"`
	KeepReplays    int           `default:"0" least:"0" help:"Delete move logs after this many days; 0 keeps them"`
	KeepUnranked   int           `default:"0" least:"0" help:"Let unranked results expire after this many days, and keep their statistics; 0 keeps them"`
	HTTPS          httpsFlags    `group:"Friends over the internet:" embed:""`
	Password       string        `group:"Friends over the internet:" help:"Let in only those who have this password, or an invitation"`
	BackupEvery    interval      `group:"Backups:" default:"24h" help:"Back the data up this often, if it has changed; 0 makes no backups"`
	BackupKeep     int           `group:"Backups:" default:"7" least:"1" help:"Keep this many"`
	BackupDir      backupDirFlag `group:"Backups:" embed:""`
	Origins        list          `group:"A public site:" placeholder:"HOSTS" help:"Other hosts, with commas, whose pages may open the socket"`
	HoldRecords    bool          `group:"A public site:" default:"true" help:"Hold a top run for review if it does not look human; on unless =false"`
	MetricsAddr    string        `group:"Monitoring:" placeholder:"HOST:PORT" help:"Serve /metrics at this address alone"`
	MetricsToken   string        `group:"Monitoring:" placeholder:"TOKEN" help:"Serve /metrics to whoever has this bearer token"`
	PprofPort      int           `group:"Monitoring:" default:"0" least:"0" help:"Serve Go's profiles on this port of 127.0.0.1; 0 does not"`
	NATS           server.NATS   `group:"A cluster:" embed:""`
	RateLimits     bool          `group:"Limits:" default:"true" help:"Limit each connection and address; =false is for load tests only"`
	Limits         server.Limits `group:"Limits:" embed:""`
}

// wallClock is nil, for the machine's, in all but a build for tests.
var wallClock func() time.Time

func (c *serveCommand) config() (server.Config, error) {
	const day, longest = 24 * time.Hour, 100_000 // more days would overflow
	o := server.Config{
		Limits: c.Limits, NATS: c.NATS, MetricsToken: c.MetricsToken, WallClock: wallClock, Password: strings.TrimSpace(c.Password), Games: games,
		Origins: c.Origins, NoRateLimits: !c.RateLimits, NoHolding: !c.HoldRecords,
		KeepReplays: time.Duration(min(c.KeepReplays, longest)) * day, KeepUnranked: time.Duration(min(c.KeepUnranked, longest)) * day,
	}
	if o.NATS.URL == "" && o.NATS != (server.NATS{}) {
		return o, errors.New("credentials or certificates for NATS need --nats as well")
	}
	for _, text := range c.TrustedProxies {
		proxy, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			proxy, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return o, fmt.Errorf("--trusted-proxies cannot hold %q: give addresses like 127.0.0.1 or ranges like 10.0.0.0/8", text)
		}
		o.TrustedProxies = append(o.TrustedProxies, proxy)
	}
	return o, c.HTTPS.check()
}

func (c *serveCommand) Run(ctx context.Context, con console) (err error) {
	ctx, stop := untilSignal(ctx)
	defer stop()
	o, err := c.config()
	if err != nil {
		return err
	}
	listener, err := listen(ctx, c.HTTPS.orUsual(c.Addr), "--addr")
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	o.Log = slog.New(slog.NewTextHandler(con.log, nil))
	addr := listener.Addr().(*net.TCPAddr)
	front, err := c.HTTPS.open(ctx, addr, c.Data, o.Log)
	if err != nil {
		return err
	}
	defer front.close()
	if o.TLS = front.tls; o.TLS == nil {
		o.LANAddress = lanAddress(addr)
	}
	backups := storage.Backups{Dir: c.BackupDir.in(c.Data), Every: time.Duration(c.BackupEvery), Keep: c.BackupKeep}
	if o.Store, err = openStore(ctx, c.Data, backups, o.Log); o.Store == nil {
		return err
	}
	defer func() { err = errors.Join(err, o.Store.Close()) }()

	if c.MetricsAddr != "" {
		if o.MetricsListener, err = new(net.ListenConfig).Listen(ctx, "tcp", c.MetricsAddr); err != nil {
			return fmt.Errorf("%w: choose another with --metrics-addr", err)
		}
	}
	if c.PprofPort != 0 {
		stop, err := serveProfiles(ctx, c.PprofPort)
		if err != nil {
			return err
		}
		defer stop()
	}

	stopControl := func() {}
	startControl := sync.OnceFunc(func() { stopControl = operator.Serve(ctx, c.Data, front.site, o.Store, games, o.Log) })
	o.Waiting = func() {
		startControl()
		_, _ = fmt.Fprintf(con.out, "Flagrace is waiting for its cluster, and will then serve %s\n", front.site)
	}
	o.Ready = func() {
		startControl()
		front.whenOpen(ctx, o.Log, func() { _, _ = fmt.Fprint(con.out, greeting(ctx, front.site, o)) })
		o.Log.Info("serving", "addr", addr.String(), "data", c.Data)
	}
	err = server.Serve(ctx, listener, o)
	if stopControl(); err == nil {
		o.Log.Info("stopped")
	}
	return err
}

// greeting says which addresses to open.
func greeting(ctx context.Context, site string, o server.Config) string {
	text := fmt.Sprintf("Flagrace is ready: open %s\n", site)
	if o.Password != "" {
		text += fmt.Sprintf("It is private. Friends need the password, or open %s/%s\n", cmp.Or(o.LANAddress, site), o.Invitation())
	} else if o.LANAddress != "" {
		text += fmt.Sprintf("Friends on your network open %s\n", o.LANAddress)
	}
	var link strings.Builder
	if o.Store.IsNew() && o.NATS.URL == "" && operator.Do(ctx, o.Store, games, operator.Order{Kind: "link", Site: site}, &link) == nil {
		text += fmt.Sprintf("See what is left to set up, within 15 minutes, at %s\n", &link)
	}
	return text
}

// openStore returns no store and no error if ctx ends first. Upgrading a large file takes
// minutes, and the next start takes it up wherever the process ends.
func openStore(ctx context.Context, dir string, backups storage.Backups, log *slog.Logger) (*storage.Store, error) {
	var store *storage.Store
	opened := make(chan error)
	go func() {
		var err error
		store, err = storage.OpenBackedUp(dir, backups, log)
		select {
		case opened <- err:
		case <-ctx.Done():
			if err == nil {
				_ = store.Close() // nothing has been written to it
			}
		}
	}()
	select {
	case err := <-opened:
		return store, err
	case <-ctx.Done():
		return nil, nil
	}
}

// hostPort reads a bare number as a port.
func hostPort(addr string) string {
	if _, err := strconv.Atoi(addr); err == nil {
		return ":" + addr
	}
	return addr
}

// listen takes the flag that has given the address.
func listen(ctx context.Context, addr, flag string) (net.Listener, error) {
	addr = hostPort(addr)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is already in use: stop the program that listens there, or choose another port with %s", addr, flag)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf(`this user may not listen on %s: allow it with "sudo setcap cap_net_bind_service=+ep" and the program's path, or choose a port above 1023 with %s`, addr, flag)
	}
	return nil, fmt.Errorf("cannot listen on %q (%w): give %s as host:port or :port", addr, err, flag)
}

// lanAddress is where other devices reach a server that listens on every
// interface, or "". It only reads the machine's own addresses.
func lanAddress(addr *net.TCPAddr) string {
	own, err := net.InterfaceAddrs()
	if err != nil || !addr.IP.IsUnspecified() {
		return ""
	}
	if ip := homeNetwork(own); ip != nil {
		return fmt.Sprintf("http://%s:%d", ip, addr.Port)
	}
	return ""
}

// homeNetwork prefers the ranges that home routers hand out to those of containers and VPNs.
func homeNetwork(own []net.Addr) net.IP {
	for _, first := range []byte{192, 10, 172} {
		for _, addr := range own {
			if network, ok := addr.(*net.IPNet); ok && network.IP.IsPrivate() && network.IP.To4() != nil && network.IP.To4()[0] == first {
				return network.IP
			}
		}
	}
	return nil
}
