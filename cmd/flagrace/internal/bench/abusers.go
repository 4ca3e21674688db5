package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// An abuser misuses one socket until it fails (see [failure]), and calls did for each piece of
// work that it got the server to take.
type abuser struct {
	name  string
	abuse func(s *load.Socket, did func())
}

var abusers = []abuser{{"unread", neverRead}, {"flood", flood}, {"boards", askForBoards}, {"hints", askForHints}}

// retryAfter is an abuser's pause once it has been closed or refused.
const retryAfter = 100 * time.Millisecond

// gatherAbusers has each keep to an address of its own, and come back whenever it is closed.
func gatherAbusers(ctx context.Context, o orders) func() tidings {
	counts := make([]atomic.Int64, len(abusers))
	for i, a := range abusers {
		go func() {
			for client := callerAt(bystandersFrom, i, o.Address).http; ctx.Err() == nil; time.Sleep(retryAfter) {
				_, _ = load.Flagrace{}.Greet(ctx, client, o.Address, func(s *load.Socket, _ string) error { // it ends only by failing
					return attempt(func() { a.abuse(s, func() { counts[i].Add(1) }) })
				})
			}
		}()
	}
	var last tidings
	asked := time.Now()
	return func() tidings {
		now := tidings{Total: map[string]int64{}, PerSecond: map[string]float64{}}
		for i, a := range abusers {
			now.Total[a.name] = counts[i].Load()
			now.PerSecond[a.name] = float64(now.Total[a.name]-last.Total[a.name]) / time.Since(asked).Seconds()
		}
		last, asked = now, time.Now()
		return now
	}
}

// insist asks again for as long as the answer is only to wait.
func insist(s *load.Socket, request protocol.Request) protocol.Message {
	for {
		reply, err := s.Ask(request)
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.RateLimited {
			return must(reply, err)
		}
		time.Sleep(retryAfter)
	}
}

// openLargest starts a solo game on the largest board, a quarter of it mines.
func openLargest(s *load.Socket) (puzzle *load.Puzzle, code string) {
	puzzle = must(load.NewPuzzle(mines.Options{Width: 100, Height: 100, Mines: 2500}))
	return puzzle, insist(s, &protocol.Create{Solo: true, Settings: protocol.Settings{Challenge: puzzle.Challenge}}).(*protocol.Room).Code
}

// neverRead asks for large snapshots, slowly enough to be within the limit on requests.
func neverRead(s *load.Socket, did func()) {
	for _, code := openLargest(s); ; time.Sleep(20 * time.Millisecond) {
		did()
		check(s.Tell(&protocol.Join{Code: code}))
	}
}

// flood sends as fast as the socket takes it, and reads so as not to be closed for that.
func flood(s *load.Socket, did func()) {
	go func() {
		for _, err := s.Receive(); err == nil; _, err = s.Receive() {
			did()
		}
	}()
	for ping := []byte(`{"type":"ping"}`); ; {
		check(s.Send(ping))
	}
}

// askForBoards has the server lay one of the largest, densest no-guess boards after another.
func askForBoards(s *load.Socket, did func()) {
	settings := protocol.Settings{Game: "mines", Puzzle: []byte(`{"width":100,"height":100,"mines":3996,"noGuess":true}`)}
	insist(s, &protocol.Create{Solo: true, Settings: settings})
	for round := 1; ; round++ {
		insist(s, &protocol.Move{Round: round, N: 1, Action: mines.Reveal, Cell: 5050})
		did()
		insist(s, &protocol.Start{})
	}
}

// askForHints opens scattered cells, whose clues link into large groups that
// prove little, and then asks for one hint after another.
func askForHints(s *load.Socket, did func()) {
	const scattered = 900
	puzzle, _ := openLargest(s)
	cells := slices.DeleteFunc(puzzle.Route, func(cell int) bool { return cell >= 4*scattered })
	rand.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	for i, cell := range cells[:min(scattered, len(cells))] {
		insist(s, &protocol.Move{Round: 1, N: i + 1, Action: mines.Reveal, Cell: cell})
	}
	for {
		insist(s, &protocol.AskHint{})
		did()
	}
}
