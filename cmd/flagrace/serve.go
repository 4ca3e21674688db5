package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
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

	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

const defaultData = "flagrace-data"

type serveOptions struct {
	server.Config
	addr, data, metricsAddr            string
	replayDays, unrankedDays, profiles int
}

func readServeOptions(args []string, con console) (o serveOptions, err error) {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	flags.StringVar(&o.addr, "addr", ":8080", "`host:port` to listen on")
	flags.StringVar(&o.data, "data", defaultData, "`directory` of the data file")
	origins := flags.String("origins", "", "comma-separated `hosts`, beside this one, whose pages may open the socket")
	proxies := flags.String("trusted-proxies", "", "comma-separated `addresses` or ranges whose X-Forwarded-For is believed")
	rateLimits := flags.Bool("rate-limits", true, "limit each connection and address; turn off for load tests only")
	holdRecords := flags.Bool("hold-records", true, "hold a top run for review if it does not look human")
	flags.StringVar(&o.metricsAddr, "metrics-addr", "", "serve /metrics at this `host:port` alone")
	flags.StringVar(&o.MetricsToken, "metrics-token", "", "serve /metrics to whoever has this bearer `token`")
	flags.StringVar(&o.NATS.URL, "nats", "", "join the cluster on the NATS at this `URL`, or at several with commas")
	flags.StringVar(&o.NATS.Credentials, "nats-creds", "", "`file` of credentials for NATS")
	flags.StringVar(&o.NATS.CA, "nats-ca", "", "`file` of the authority that signed NATS's certificate")
	flags.StringVar(&o.NATS.Cert, "nats-cert", "", "`file` of this node's certificate for NATS")
	flags.StringVar(&o.NATS.Key, "nats-key", "", "`file` of that certificate's key")
	o.Limits = server.DefaultLimits()
	numbers := []struct {
		name  string
		value *int
		least int
		usage string
	}{
		{"keep-replays", &o.replayDays, 0, "delete move logs after this many `days`; 0 keeps them"},
		{"keep-unranked", &o.unrankedDays, 0, "let unranked results expire after this many `days`, and keep their statistics; 0 keeps them"},
		{"pprof-port", &o.profiles, 0, "serve Go's profiles on this `port` of 127.0.0.1; 0 does not"},
		{"max-connections", &o.Limits.Connections, 1, "sockets in all"},
		{"max-rooms", &o.Limits.Rooms, 1, "open rooms in all"},
		{"requests-per-second", &o.Limits.RequestsPerSecond, 1, "on one socket"},
		{"max-bots", &o.Limits.Bots, 1, "bots that the server runs at once"},
		{"requests-per-address", &o.Limits.RequestsPerAddress, 1, "a second, on all sockets from one address"},
		{"connections-per-address", &o.Limits.ConnectionsPerAddress, 1, "sockets from one address"},
		{"bots-per-address", &o.Limits.BotsPerAddress, 1, "bots that the server runs for one address"},
		{"rooms-per-address", &o.Limits.RoomsPerAddress, 1, "open rooms that one address has made"},
		{"rooms-per-minute", &o.Limits.RoomsPerMinute, 1, "new rooms from one address"},
		{"wrong-codes-per-minute", &o.Limits.WrongCodesPerMinute, 1, "wrong codes or passwords from one address"},
		{"lookups-per-minute", &o.Limits.LookupsPerMinute, 1, "requests for JSON, QR codes or sockets from one address"},
		{"events-per-day", &o.Limits.EventsPerDay, 1, "new events from one address"},
		{"work-per-player", &o.Limits.WorkPerPlayer, 1, "`milliseconds` a second spent on one player's boards and hints"},
		{"work-per-address", &o.Limits.WorkPerAddress, 1, "`milliseconds` a second spent on one address's boards and hints, and as much on its reviews"},
		{"work-in-all", &o.Limits.WorkInAll, 1, "`milliseconds` a second of such work, past which heavy users are cut back"},
		{"max-request-bytes", &o.Limits.RequestBytes, 1024, "in one request on a socket"},
		{"max-queue-bytes", &o.Limits.QueueBytes, 1024, "waiting to be sent on one socket"},
		{"max-replay-bytes", &o.Limits.ReplayBytes, 1, "of stored moves in one result"},
		{"handshake-seconds", &o.Limits.HandshakeSeconds, 1, "to finish an HTTP request"},
		{"hello-seconds", &o.Limits.HelloSeconds, 1, "for a new socket to say hello"},
		{"silence-seconds", &o.Limits.SilenceSeconds, 2, "before a socket that answers no ping is closed"},
	}
	for _, n := range numbers {
		flags.IntVar(n.value, n.name, *n.value, n.usage)
	}
	if err := cmp.Or(readEnvironment(flags, con.getenv), parse(flags, args, 0, con)); err != nil {
		return o, err
	}
	const most = 100_000_000
	for _, n := range numbers {
		if *n.value < n.least || *n.value > most {
			return o, fmt.Errorf("--%s cannot be %d: choose from %d to %d", n.name, *n.value, n.least, most)
		}
	}
	if o.NATS.URL == "" && o.NATS != (server.NATS{}) {
		return o, errors.New("credentials or certificates for NATS need --nats as well")
	}
	const day, longest = 24 * time.Hour, 100_000 // more days would overflow
	o.KeepReplays, o.KeepUnranked = time.Duration(min(o.replayDays, longest))*day, time.Duration(min(o.unrankedDays, longest))*day
	o.Origins, o.NoRateLimits, o.NoHolding = list(*origins), !*rateLimits, !*holdRecords
	for _, text := range list(*proxies) {
		proxy, err := netip.ParsePrefix(text)
		if addr, addrErr := netip.ParseAddr(text); addrErr == nil {
			proxy, err = addr.Unmap().Prefix(addr.Unmap().BitLen())
		}
		if err != nil {
			return o, fmt.Errorf("--trusted-proxies cannot hold %q: give addresses like 127.0.0.1 or ranges like 10.0.0.0/8", text)
		}
		o.TrustedProxies = append(o.TrustedProxies, proxy)
	}
	return o, nil
}

func serve(ctx context.Context, args []string, con console) (err error) {
	o, err := readServeOptions(args, con)
	if err != nil {
		return err
	}
	listener, err := listen(ctx, o.addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	if o.Store, err = openStore(ctx, o.data); o.Store == nil {
		return err
	}
	defer func() { err = errors.Join(err, o.Store.Close()) }()
	addr := listener.Addr().(*net.TCPAddr)
	o.Games, o.Log, o.LANAddress = games, slog.New(slog.NewTextHandler(con.log, nil)), lanAddress(addr)

	if o.metricsAddr != "" {
		if o.MetricsListener, err = new(net.ListenConfig).Listen(ctx, "tcp", o.metricsAddr); err != nil {
			return fmt.Errorf("%w: choose another with --metrics-addr", err)
		}
	}
	if o.profiles != 0 {
		stop, err := serveProfiles(ctx, o.profiles)
		if err != nil {
			return err
		}
		defer stop()
	}

	stopControl := func() {}
	startControl := sync.OnceFunc(func() { stopControl = serveControl(ctx, o.data, o.Store, o.Log) })
	o.Waiting = func() {
		startControl()
		_, _ = fmt.Fprintf(con.out, "Flagrace is waiting for its cluster, and will then serve %s\n", browserAddress(addr))
	}
	o.Ready = func() {
		startControl()
		_, _ = fmt.Fprintf(con.out, "Flagrace is ready: open %s\n", browserAddress(addr))
		if o.LANAddress != "" {
			_, _ = fmt.Fprintf(con.out, "Friends on your network open %s\n", o.LANAddress)
		}
		o.Log.Info("serving", "addr", addr.String(), "data", o.data)
	}
	err = server.Serve(ctx, listener, o.Config)
	if stopControl(); err == nil {
		o.Log.Info("stopped")
	}
	return err
}

// openStore returns no store and no error if ctx ends first. Upgrading a large file takes
// minutes, and the next start takes it up wherever the process ends.
func openStore(ctx context.Context, dir string) (*storage.Store, error) {
	var store *storage.Store
	opened := make(chan error)
	go func() {
		var err error
		store, err = storage.Open(dir)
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

// readEnvironment sets --rate-limits from FLAGRACE_RATE_LIMITS, and so on.
func readEnvironment(flags *flag.FlagSet, getenv func(string) string) (err error) {
	flags.VisitAll(func(f *flag.Flag) {
		name := "FLAGRACE_" + strings.ToUpper(strings.ReplaceAll(f.Name, "-", "_"))
		f.Usage += " (or " + name + ")"
		if value := getenv(name); value != "" && f.Value.Set(value) != nil {
			err = fmt.Errorf("%s cannot be %q: give a value like %s", name, value, f.DefValue)
		}
	})
	return err
}

// list splits a flag's value at commas and spaces.
func list(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// hostPort reads a bare number as a port.
func hostPort(addr string) string {
	if _, err := strconv.Atoi(addr); err == nil {
		return ":" + addr
	}
	return addr
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	addr = hostPort(addr)
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	switch {
	case err == nil:
		return listener, nil
	case errors.Is(err, syscall.EADDRINUSE):
		return nil, fmt.Errorf("%s is already in use: stop the program that listens there, or choose another port with --addr", addr)
	case errors.Is(err, os.ErrPermission):
		return nil, fmt.Errorf("this user may not listen on %s: choose a port above 1023 with --addr", addr)
	}
	return nil, fmt.Errorf("cannot listen on %q (%w): give --addr as host:port or :port", addr, err)
}

func browserAddress(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("http://localhost:%d", addr.Port)
	}
	return "http://" + addr.String()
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
