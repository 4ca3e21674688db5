package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/protocol"
)

const slowestMove = "slowest move in ms"

// watch moves a crowd from one game to the next, and asks for the list of games among few and among many.
func (b *bench) watch(ctx context.Context) {
	t := trial{name: "watch", plan: unwatched(2), crowd: b.sized(5000), moving: true}
	for _, s := range []server{flagrace, cluster} {
		s.target = load.Flagrace{Listed: true}
		moved, alone := b.measure(ctx, s, t), b.measure(ctx, s, trial{name: "watch-absent", plan: t.plan})
		measure := fmt.Sprintf("Until %d viewers have the next game, at worst; %s", t.crowd, s.name)
		b.show(measure, "s", moved.figure(float64(moved.bystanders.Total[slowestMove])/1000), atMost(1))
		b.compare("Its racers' p99", "ms", moved.answered(99), "unwatched", alone.answered(99), atMost(2))
	}
	few, many := b.sized(100), b.sized(10_000)
	b.compare(fmt.Sprintf("CPU for the list among %d rooms", many), "µs", b.listing(ctx, many), fmt.Sprint("among ", few), b.listing(ctx, few), atMost(1.5))
}

// gatherViewers has all change rooms at once, every few seconds, as the Watch tab does when a game ends.
func gatherViewers(ctx context.Context, o orders) func() tidings {
	const between = 4 * time.Second
	// A snapshot is far longer than a tick's moves. Decoding it here would take the time that is being measured.
	const leastSnapshot = 500
	var codes []string
	for _, code := range []string{o.Code, o.Other} {
		var answer bytes.Buffer
		check(fetch(ctx, o.Address, "/api/rooms/"+code+"/watch", &answer))
		codes = append(codes, field(answer.Bytes(), "code"))
	}
	viewers := make([]*load.Socket, o.Crowd)
	inParallel(ctx, o.Crowd, fewAtOnce, func(_ context.Context, i int) {
		viewers[i] = must(load.Flagrace{}.Greet(ctx, callerAt(bystandersFrom, i, o.Address).http, o.Address, func(*load.Socket, string) error { return nil }))
	})
	arrived := make(chan struct{}, o.Crowd)
	for _, s := range viewers {
		go func() {
			for frame, err := s.Receive(); err == nil; frame, err = s.Receive() {
				if len(frame) >= leastSnapshot {
					arrived <- struct{}{}
				}
			}
		}()
	}
	var slowest atomic.Int64
	go func() {
		for turn := 0; ; turn++ {
			for len(arrived) > 0 { // snapshots that a round's start or end has brought
				<-arrived
			}
			began := time.Now()
			for _, s := range viewers {
				check(s.Tell(&protocol.Join{Code: codes[turn%2], Anonymous: true}))
			}
			for range viewers {
				<-arrived
			}
			slowest.Store(max(slowest.Load(), time.Since(began).Milliseconds()))
			sleep(ctx, between)
		}
	}()
	return func() tidings { return tidings{Total: map[string]int64{slowestMove: slowest.Swap(0)}} }
}

// listing returns the cost of the list of live games, among so many solo games that are shown.
func (b *bench) listing(ctx context.Context, rooms int) figure {
	const requests = 3000
	p := b.startNode(ctx, "", "--rate-limits=false")
	defer p.stop()
	players := make([]*load.Socket, rooms)
	inParallel(ctx, rooms, fewAtOnce, func(_ context.Context, i int) {
		players[i] = must(load.Flagrace{}.Greet(ctx, callerAt(playersFrom, i, p.address).http, p.address, func(s *load.Socket, _ string) error {
			must(s.Ask(&protocol.Create{Solo: true, Settings: protocol.Settings{Game: "mines"}}))
			_, err := s.Ask(&protocol.Access{Audience: protocol.Anyone})
			return err
		}))
		go func() { // which answers the server's pings
			for _, err := players[i].Receive(); err == nil; {
				_, err = players[i].Receive()
			}
		}()
	})
	defer func() {
		for _, s := range players {
			s.Close()
		}
	}()
	sleep(ctx, warmUp)
	reader, began := caller{http: http.DefaultClient, address: p.address}, time.Now()
	busy := p.cpuIn(ctx, 0, func() {
		for range requests {
			check(reader.call(ctx, http.MethodGet, "/api/live", nil, io.Discard))
		}
	})
	// Less what the sockets cost meanwhile.
	return figure{value: (busy - p.cpuIn(ctx, time.Since(began), nil)).Seconds() * 1e6 / requests}
}
