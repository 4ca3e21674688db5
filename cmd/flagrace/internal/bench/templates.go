package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

// A template is a kind of round, of which data files are filled with copies.
type template struct {
	name    string
	options mines.Options
	racers  int
	// reveals is how many cells each racer opens before resigning, or 0 to clear the board.
	reveals int
	// marks is how many times each racer sets or clears a flag first.
	marks int
}

var (
	shortLoss  = template{name: "a short Beginner loss", options: mines.Options{Width: 9, Height: 9, Mines: 10}, racers: 1, reveals: 3}
	expertWin  = template{name: "an Expert win", options: mines.Options{Width: 30, Height: 16, Mines: 99}, racers: 1}
	expertRace = template{name: "an Expert race of 8", options: expertWin.options, racers: racersInRoom}
	manyMarks  = template{name: "64 racers with 5,000 marks", options: expertWin.options, racers: 64, reveals: 1, marks: 5000}
	largeRace  = template{name: "40 racers on 100×100", options: mines.Options{Width: 100, Height: 100, Mines: 1500}, racers: 40}
	// longReplay takes the server about half a second to replay.
	longReplay = template{name: "60 racers on 100×100", options: largeRace.options, racers: 60}
)

// meanGapMs is the time between a racer's moves, which are spread as a person's are.
const meanGapMs = 300

// result plays the round once on a real server, and gives each racer those moves at a pace of their own.
func (b *bench) result(ctx context.Context, t template) *protocol.Result {
	p := b.startNode(ctx, "", "--rate-limits=false")
	defer p.stop()
	var result protocol.Result
	step("playing "+t.name, func() {
		var body bytes.Buffer
		check(fetch(ctx, p.address, "/api/results/"+t.play(ctx, p.address), &body))
		check(json.Unmarshal(body.Bytes(), &result))
	})
	standing := result.Standings[0]
	moves := append(t.marking(result.Moves[standing.Player][0].Cell), result.Moves[standing.Player]...)
	result.Solo, result.Challenged, result.Standings, result.Moves = t.racers == 1, false, nil, map[string][]protocol.TimedMove{}
	for seat := range t.racers {
		own, at := slices.Clone(moves), int64(0)
		for i := range own {
			at += int64(rand.ExpFloat64() * meanGapMs)
			own[i].At = at
		}
		standing.Player, standing.Name, standing.Seat, standing.Rank = strconv.Itoa(seat), fmt.Sprint("Player ", seat), seat, seat+1
		standing.TimeMs, standing.Ranked, standing.Unranked = at, standing.Status == protocol.Finished, ""
		result.Standings, result.Moves[standing.Player] = append(result.Standings, standing), own
	}
	return &result
}

func (t template) marking(cell int) (moves []protocol.TimedMove) {
	for i := range t.marks {
		moves = append(moves, protocol.TimedMove{Move: engine.Move{Action: "mark", Cell: cell, Mark: []string{"flag", "none"}[i%2]}})
	}
	return moves
}

// play returns the result's id.
func (t template) play(ctx context.Context, address string) string {
	puzzle := must(load.NewPuzzle(t.options))
	c := must(client.Dial(ctx, address, client.Options{}))
	defer func() { _ = c.Close() }()
	must(c.Solo(ctx, protocol.Settings{Challenge: puzzle.Challenge}))
	route := puzzle.Route
	if t.reveals > 0 {
		route = route[:min(t.reveals, len(route))]
	}
	for _, cell := range route {
		must(c.Move(ctx, mines.Reveal, cell))
	}
	if len(route) < len(puzzle.Route) {
		check(c.Resign(ctx))
	}
	return must(client.Await[*protocol.Ended](ctx, c)).Result
}

// A filling is copies of a result in a data directory.
type filling struct {
	result *protocol.Result
	count  int
	// player has all the results, if it is set. It may be several, with commas.
	player string
	// dir is a new one unless it is set.
	dir string
}

// filled says where a filling is, and names its first result and that one's first racer.
type filled struct{ dir, result, racer string }

func (b *bench) fill(ctx context.Context, f filling) (made filled) {
	log.Printf("saving %d results", f.count)
	if made.dir = f.dir; f.dir == "" {
		made.dir = b.newDirectory()
	}
	cmd := exec.CommandContext(ctx, filepath.Join(b.scratch, "fill"), "-data", made.dir, "-count", strconv.Itoa(f.count), "-player", f.player)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(must(json.Marshal(f.result))), os.Stderr
	made.result, made.racer, _ = strings.Cut(strings.TrimSpace(string(must(cmd.Output()))), " ")
	return made
}
