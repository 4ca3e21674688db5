package main

import (
	"context"
	"errors"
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
func (b *bench) heavy(ctx context.Context) ([]row, error) {
	ctx, cancel := context.WithTimeout(ctx, visitTimeout)
	defer cancel()
	rows, err := b.heavyImports(ctx)
	if err != nil {
		return nil, err
	}
	replays, err := b.slowReplays(ctx)
	return append(rows, replays...), err
}

func (b *bench) heavyImports(ctx context.Context) ([]row, error) {
	file, err := longestReplayFile()
	if err != nil {
		return nil, err
	}
	p, err := b.startNode(ctx, "")
	if err != nil {
		return nil, err
	}
	defer p.stop()
	defer b.profileMeanwhile(ctx, p, "heavy-imports")()
	count, done := b.sized(heavyAtOnce), make(chan struct{})
	var refusedShare figure
	var light errgroup.Group
	light.Go(func() (err error) {
		refusedShare, err = askLightly(ctx, p, done)
		return err
	})
	served, err := countServed(ctx, count, ownAddresses(p), http.MethodPost, "/api/import/mines", file)
	close(done)
	if err = errors.Join(err, light.Wait()); err != nil {
		return nil, err
	}
	used, err := p.usage()
	if err != nil {
		return nil, err
	}
	peak := figure{value: float64(used.peak) / 1e6}
	if served.value == 0 {
		peak.doubt = "none was served"
	}
	return []row{
		{measure: fmt.Sprintf("The process at its largest, %d imports of %d kB at once", count, len(file)/1000), unit: "MB", ours: peak, target: atMost(200)},
		{measure: "Of those, served", ours: served},
		{measure: "Light requests refused meanwhile", unit: "%", ours: refusedShare, target: atMost(0)},
	}, nil
}

// countServed makes a request that many times at once, and counts the callers who were not told to come back later.
func countServed(ctx context.Context, count int, from func(i int) caller, method, path string, body []byte) (figure, error) {
	var served atomic.Int64
	err := atOnce(ctx, count, func(ctx context.Context, i int) error {
		wait, err := from(i).call(ctx, method, path, body, io.Discard)
		if wait == 0 {
			served.Add(1)
		}
		return err
	})
	return figure{value: float64(served.Load())}, err
}

// askLightly makes 50 cheap requests a second until done is closed, each from a new address, and returns the percentage that were refused.
func askLightly(ctx context.Context, p *process, done <-chan struct{}) (figure, error) {
	paths := []string{"/api/events", "/api/ratings/mines", "/api/lessons/mines/1-2"}
	var requests errgroup.Group
	var refused atomic.Int64
	for asked, next := 1, time.Tick(20*time.Millisecond); ; asked++ {
		requests.Go(func() error {
			wait, err := callerAt(bystandersFrom, asked, p.address).call(ctx, http.MethodGet, paths[asked%len(paths)], nil, io.Discard)
			if wait > 0 {
				refused.Add(1)
			}
			return err
		})
		select {
		case <-next:
		case <-done:
			err := requests.Wait()
			log.Printf("%d of %d light requests were refused", refused.Load(), asked)
			return figure{value: 100 * float64(refused.Load()) / float64(asked)}, err
		}
	}
}

// longestReplayFile is an EVF file of a win on the largest board, padded with flags to the most clicks that a file may have.
func longestReplayFile() ([]byte, error) {
	const mostClicks = 30_000
	known, err := load.NewPuzzle(mines.Options{Width: 100, Height: 100, Mines: 2000})
	if err != nil {
		return nil, err
	}
	puzzle, err := engine.Games{mines.Game}.Puzzle(known.Challenge)
	if err != nil {
		return nil, err
	}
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
	return file, err
}

// slowReplays first has another address ask for the replay alone, to show what one costs.
func (b *bench) slowReplays(ctx context.Context) ([]row, error) {
	result, err := b.result(ctx, longReplay)
	if err != nil {
		return nil, err
	}
	made, err := b.fill(ctx, filling{result: result, count: 1})
	if err != nil {
		return nil, err
	}
	p, err := b.startNode(ctx, made.dir)
	if err != nil {
		return nil, err
	}
	defer p.stop()
	path := "/api/results/" + made.result + "/replay"
	one, err := p.cpuIn(ctx, 0, func() error { return fetch(ctx, p.address+path, io.Discard) })
	if err != nil {
		return nil, err
	}
	defer b.profileMeanwhile(ctx, p, "heavy-replays")()
	count, began := b.sized(heavyAtOnce), time.Now()
	served, err := countServed(ctx, count, func(int) caller { return callerAt(playersFrom, 0, p.address) }, http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	last := figure{value: time.Since(began).Seconds()}
	return []row{
		{measure: fmt.Sprintf("Until %d replays for one address are all sent or refused", count), unit: "s", ours: last, target: under(8)},
		{measure: "Of those, served", ours: served},
		{measure: "CPU for one such replay, of " + longReplay.name, unit: "s", ours: figure{value: one.Seconds()}},
	}, nil
}
