package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
)

// heavyAtOnce is how many heavy requests come together.
const heavyAtOnce = 30

// heavy asks for the dearest things that the routes allow.
func (b *bench) heavy(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	b.heavyImports(ctx)
	b.slowReplays(ctx)
}

func (b *bench) heavyImports(ctx context.Context) {
	file, p := longestReplayFile(), b.startNode(ctx, "")
	defer p.stop()
	defer b.profileMeanwhile(ctx, p, "heavy-imports")()
	count, done := b.sized(heavyAtOnce), make(chan struct{})
	var served figure
	var imports errgroup.Group
	imports.Go(func() error {
		defer close(done)
		return attempt(func() { served = countServed(ctx, count, ownAddresses(p), http.MethodPost, "/api/import/mines", file) })
	})
	refusedShare := askLightly(ctx, p, done)
	check(imports.Wait())
	peak := figure{value: p.usage().peak / 1e6}
	if served.value == 0 {
		peak.doubt = "none was served"
	}
	b.show(fmt.Sprintf("The process at its largest, %d imports of %d kB at once", count, len(file)/1000), "MB", peak, atMost(200))
	b.show("Of those, served", "", served, target{})
	b.show("Light requests refused meanwhile", "%", refusedShare, atMost(0))
}

// countServed makes a request that many times at once, and counts the callers who were not told to come back later.
func countServed(ctx context.Context, count int, from func(i int) caller, method, path string, body []byte) figure {
	var served atomic.Int64
	atOnce(ctx, count, func(ctx context.Context, i int) {
		if from(i).try(ctx, method, path, body, io.Discard) == 0 {
			served.Add(1)
		}
	})
	return figure{value: float64(served.Load())}
}

// askLightly makes 50 cheap requests a second until done is closed, each from a new address, and returns the percentage that were refused.
func askLightly(ctx context.Context, p *process, done <-chan struct{}) figure {
	paths := []string{"/api/events", "/api/ratings/mines", "/api/lessons/mines/1-2"}
	var requests errgroup.Group
	var refused atomic.Int64
	for asked, next := 1, time.Tick(20*time.Millisecond); ; asked++ {
		ask := func() {
			if callerAt(bystandersFrom, asked, p.address).try(ctx, http.MethodGet, paths[asked%len(paths)], nil, io.Discard) > 0 {
				refused.Add(1)
			}
		}
		requests.Go(func() error { return attempt(ask) })
		select {
		case <-next:
		case <-done:
			check(requests.Wait())
			log.Printf("%d of %d light requests were refused", refused.Load(), asked)
			return figure{value: 100 * float64(refused.Load()) / float64(asked)}
		}
	}
}

// longestReplayFile is an EVF file of a win on the largest board, padded with flags to the most clicks that a file may have.
func longestReplayFile() []byte {
	const mostClicks = 30_000
	known := must(load.NewPuzzle(mines.Options{Width: 100, Height: 100, Mines: 2000}))
	puzzle := must(engine.Games{mines.Game}.Puzzle(known.Challenge))
	opening, _ := puzzle.Opening()
	run := engine.Run{Name: "Load", Moves: []engine.Move{opening}}
	for _, mark := range (template{marks: mostClicks - 1 - len(known.Route)}).marking(strings.IndexByte(known.Layout, '*')) {
		run.Moves = append(run.Moves, mark.Move)
	}
	for _, cell := range known.Route {
		run.Moves = append(run.Moves, engine.Move{Action: mines.Reveal, Cell: cell})
	}
	for range run.Moves {
		run.TimeMs += 100
		run.At = append(run.At, run.TimeMs)
	}
	_, file, err := mines.Game.Features().Files.ExportRun(puzzle, run, "evf")
	return must(file, err)
}

// slowReplays first has another address ask for the replay alone, to show what one costs.
func (b *bench) slowReplays(ctx context.Context) {
	made := b.fill(ctx, filling{result: b.result(ctx, longReplay), count: 1})
	p, path := b.startNode(ctx, made.dir), "/api/results/"+made.result+"/replay"
	one := p.cpuIn(ctx, 0, func() { check(fetch(ctx, p.address, path, io.Discard)) })
	defer b.profileMeanwhile(ctx, p, "heavy-replays")()
	count, began := b.sized(heavyAtOnce), time.Now()
	served := countServed(ctx, count, func(int) caller { return callerAt(playersFrom, 0, p.address) }, http.MethodGet, path, nil)
	last := figure{value: time.Since(began).Seconds()}
	b.show(fmt.Sprintf("Until %d replays for one address are all sent or refused", count), "s", last, under(8))
	b.show("Of those, served", "", served, target{})
	b.show("CPU for one such replay, of "+longReplay.name, "s", figure{value: one.Seconds()}, target{})
}
