package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"

	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

func serve(ctx context.Context, args []string, con console) (err error) {
	flags := flag.NewFlagSet("serve", flag.ContinueOnError)
	addr := flags.String("addr", ":8080", "`host:port` to listen on")
	data := flags.String("data", "flagrace-data", "`directory` of the data file")
	origins := flags.String("origins", "", "comma-separated `hosts`, beside this one, whose pages may open the socket")
	rateLimits := flags.Bool("rate-limits", true, "limit each connection's requests; turn off for load tests only")
	if err := readEnvironment(flags, con.getenv); err != nil {
		return err
	}
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}

	listener, err := listen(ctx, *addr)
	if err != nil {
		return err
	}
	defer func() { _ = listener.Close() }()
	store, err := storage.Open(*data)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	log := slog.New(slog.NewTextHandler(con.log, nil))
	_, _ = fmt.Fprintf(con.out, "Flagrace is ready: open %s\n", browserAddress(listener.Addr().(*net.TCPAddr)))
	lan := lanAddress(listener.Addr().(*net.TCPAddr))
	if lan != "" {
		_, _ = fmt.Fprintf(con.out, "Friends on your network open %s\n", lan)
	}
	log.Info("serving", "addr", listener.Addr().String(), "data", *data)
	defer log.Info("stopped")
	return server.Serve(ctx, listener, server.Config{
		Games: games, Store: store, Log: log, LANAddress: lan, NoRateLimits: !*rateLimits,
		Origins: strings.Fields(strings.ReplaceAll(*origins, ",", " ")),
	})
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

func listen(ctx context.Context, addr string) (net.Listener, error) {
	if _, err := strconv.Atoi(addr); err == nil {
		addr = ":" + addr
	}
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
