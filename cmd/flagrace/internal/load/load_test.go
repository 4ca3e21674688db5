package load

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t *testing.T, config server.Config) []string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	config.Store, err = storage.Open(t.TempDir(), slog.New(slog.DiscardHandler))
	check(t, err)
	config.Games, config.Log = engine.Games{mines.Game}, slog.New(slog.DiscardHandler)
	stopped := make(chan error)
	go func() { stopped <- server.Serve(t.Context(), listener, config) }()
	t.Cleanup(func() {
		check(t, <-stopped)
		check(t, config.Store.Close())
	})
	return []string{"http://" + listener.Addr().String()}
}

func TestEveryMoveOfARoundIsAnsweredAndWatched(t *testing.T) {
	addresses := serve(t, server.Config{NoRateLimits: true})
	for name, plan := range map[string]Plan{
		"race": {Addresses: addresses, Rooms: 1, Racers: 3, Spectators: 2, Rate: 1000},
		"solo": {Addresses: addresses, Rooms: 1, Racers: 1, Solo: true, Rate: 1000},
	} {
		t.Run(name, func(t *testing.T) {
			l, err := Open(t.Context(), plan)
			check(t, err)
			defer l.Close()
			l.Race()
			moves := 2 * plan.Racers * len(l.races[0].puzzle.Route)
			await(t, l, func(r Measurements) bool {
				return r.Rounds >= 2 && r.Moves >= moves && (plan.Solo || len(r.Watched) >= moves)
			})
		})
	}
}

func TestRoomsThatResignTheirFirstRoundPlayOn(t *testing.T) {
	l, err := Open(t.Context(), Plan{Addresses: serve(t, server.Config{NoRateLimits: true}), Rooms: 3, Racers: 2, Rate: 1000})
	check(t, err)
	defer l.Close()
	last := l.races[2]
	if last.movesIn(1) >= last.movesIn(2) {
		t.Fatalf("the first round has %d moves, and the second %d", last.movesIn(1), last.movesIn(2))
	}
	last.start()
	await(t, l, func(r Measurements) bool { return r.Rounds >= 2 })
}

// await returns once the report so far is as wanted, and fails on any error in it.
func await(t *testing.T, l *Load, wanted func(Measurements) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	for done, poll := false, time.Tick(10*time.Millisecond); !done; <-poll {
		l.tally.add(func(r *Measurements) {
			if done = wanted(*r); len(r.Errors) > 0 || ctx.Err() != nil {
				t.Fatalf("%d rounds, %d moves, %d watched, errors %v", r.Rounds, r.Moves, len(r.Watched), r.Errors)
			}
		})
	}
}

func TestSourcesKeepTheLoadUnderTheLimitOnOneAddress(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux has the whole loopback range")
	}
	addresses := serve(t, server.Config{Limits: server.Limits{ConnectionsPerAddress: 2}})
	plan := Plan{Addresses: addresses, Rooms: 1, Racers: 2, Spectators: 4, Sources: netip.MustParsePrefix("127.1.0.0/30")}
	l, err := Open(t.Context(), plan)
	check(t, err)
	l.Close()
	plan.Sources = netip.MustParsePrefix("127.2.0.1/32")
	if _, err := Open(t.Context(), plan); err == nil || !strings.Contains(err.Error(), "seating room 1") {
		t.Errorf("six sockets from one address got %v", err)
	}
}

func TestRefusalKeepsItsCode(t *testing.T) {
	_, err := Open(t.Context(), Plan{Addresses: serve(t, server.Config{}), Rooms: 1, Spectators: 1, Code: "BBBBBB"})
	if refused, ok := errors.AsType[*protocol.Error](err); !ok || refused.Code != protocol.NoSuchRoom {
		t.Errorf("got %v", err)
	}
}
