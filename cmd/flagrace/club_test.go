package main

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

// A club is rooms that play round after round whatever befalls the server, and
// note all that they are told.
type club struct {
	t       *testing.T
	ctx     context.Context
	closing atomic.Bool
	playing sync.WaitGroup
	tables  []*table
	// moves counts the answers, in all rooms.
	moves atomic.Int64
}

type table struct {
	*club
	code    string
	players []*client.Client
	layout  string
	// settings name the puzzle, which is for one round.
	settings protocol.Settings
	rounds   []playedRound
	moves    atomic.Int64
}

type playedRound struct {
	result string
	// cells are those that each player was told that they had opened.
	cells [][]int
}

// openClub seats rooms of these sizes. A room of one is solo.
func openClub(t *testing.T, dial func(seat int) *client.Client, sizes ...int) *club {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	c := &club{t: t, ctx: ctx}
	t.Cleanup(func() { cancel(); c.playing.Wait() })
	for i, size := range sizes {
		puzzle := must(must(mines.Game.Variant([]byte(`{"level":"beginner"}`))).Generate(engine.Seed{byte(i)}, engine.AnyStart))
		var solution struct{ Layout string }
		must(0, json.Unmarshal(puzzle.Solution(), &solution))
		settings := protocol.Settings{Challenge: puzzle.Challenge(), CountdownMs: new(int64(0)), Watch: protocol.WatchLive} // which every release can run
		tb := &table{club: c, layout: solution.Layout, settings: settings}
		for seat := range size {
			player := dial(seat)
			t.Cleanup(func() { _ = player.Close() })
			switch tb.players = append(tb.players, player); {
			case size == 1:
				tb.code = must(player.Solo(ctx, settings)).Code
			case seat == 0:
				tb.code = must(player.Create(ctx, settings)).Code
			default:
				must(player.Join(ctx, tb.code, protocol.Player))
			}
		}
		c.tables = append(c.tables, tb)
	}
	for _, tb := range c.tables {
		c.playing.Go(func() {
			for !c.closing.Load() && !t.Failed() {
				tb.play(len(tb.rounds) + 1)
			}
		})
	}
	return c
}

// insist repeats a request until the server is there to answer it.
func insist[T any](request func() (T, error)) (T, error) {
	for {
		answer, err := request()
		if refusal, _ := errors.AsType[*protocol.Error](err); !errors.Is(err, client.ErrInterrupted) && (refusal == nil || refusal.Code != protocol.Unavailable) {
			return answer, err
		}
		time.Sleep(20 * time.Millisecond)
	}
}

func (tb *table) look(player *client.Client) (*protocol.Room, error) {
	return insist(func() (*protocol.Room, error) { return player.Join(tb.ctx, tb.code, protocol.Player) })
}

// await looks at the room until it is as wanted.
func (tb *table) await(player *client.Client, wanted func(*protocol.Room) bool) *protocol.Room {
	for ; ; time.Sleep(30 * time.Millisecond) {
		room, err := tb.look(player)
		if err != nil {
			tb.t.Errorf("room %s, round %d: %v", tb.code, len(tb.rounds)+1, err)
			return nil
		}
		if wanted(room) {
			return room
		}
	}
}

func (tb *table) play(number int) {
	// A start that was not answered may or may not have happened.
	if tb.await(tb.players[0], func(room *protocol.Room) bool {
		if room.Round < number && !slices.ContainsFunc(room.Members, func(m protocol.Member) bool { return m.Away }) &&
			tb.players[0].Configure(tb.ctx, tb.settings) == nil {
			_ = tb.players[0].Start(tb.ctx)
		}
		return room.Round == number
	}) == nil {
		return
	}
	round, results := playedRound{cells: make([][]int, len(tb.players))}, make([]string, len(tb.players))
	var racing sync.WaitGroup
	for i, player := range tb.players {
		racing.Go(func() { round.cells[i], results[i] = tb.race(player, number) })
	}
	racing.Wait()
	if round.result = results[0]; len(slices.Compact(results)) != 1 {
		tb.t.Errorf("one round was announced as %v", results)
	}
	tb.rounds = append(tb.rounds, round)
}

func (tb *table) race(player *client.Client, number int) (cells []int, result string) {
	room := tb.await(player, func(room *protocol.Room) bool { return room.Round == number && room.Phase != protocol.PhaseCountdown })
	if room == nil || room.Boards[player.Player()].Status != protocol.Playing {
		return nil, tb.announced(player, number) // it was away at the start
	}
	for cell, under := range tb.layout {
		if under == '*' {
			continue
		}
		time.Sleep(rand.N(longestPause()))
		moved, err := player.Move(tb.ctx, "reveal", cell)
		if err != nil {
			tb.t.Errorf("room %s, round %d, move %d: %v", tb.code, number, len(cells)+1, err)
			return nil, ""
		}
		tb.moves.Add(1)
		tb.club.moves.Add(1)
		if cells = append(cells, cell); moved.Status == protocol.Finished {
			break
		}
	}
	return cells, tb.announced(player, number)
}

// longestPause bounds the time between a player's moves. A club plays for as long as its test waits,
// so its pace decides how much processor time the test takes.
func longestPause() time.Duration {
	if *long {
		return 20 * time.Millisecond
	}
	return 80 * time.Millisecond
}

func (tb *table) announced(player *client.Client, number int) string {
	room := tb.await(player, func(room *protocol.Room) bool { return room.Ended != nil || room.Round != number })
	if room == nil || room.Round != number || !room.Ended.Saved {
		tb.t.Errorf("round %d ended as %+v", number, room)
		return ""
	}
	return room.Ended.Result
}

// goesOn returns once every room has had more moves answered than could have been on their way.
func (c *club) goesOn() {
	c.t.Helper()
	for _, tb := range c.tables {
		before := tb.moves.Load()
		eventually(c.t, "play goes on in "+tb.code, func() bool { return tb.moves.Load() > before+int64(len(tb.players)) || c.t.Failed() })
	}
}

// audit lets the rounds end, and holds each node to all that the players were told.
func (c *club) audit(nodes ...*node) (rounds, interrupted int) {
	c.closing.Store(true)
	if c.playing.Wait(); c.t.Failed() {
		c.t.FailNow()
	}
	for _, n := range nodes {
		rounds, interrupted = 0, 0
		for _, tb := range c.tables {
			raced := make([]int, len(tb.players))
			for _, round := range tb.rounds {
				result := fetch[*protocol.Result](n, "/api/results/"+round.result)
				if err := room.Verify(games, result); err != nil {
					c.t.Error(err)
				}
				if rounds++; result.Interrupted {
					interrupted++
				}
				for i, player := range tb.players {
					var cells []int
					for _, move := range result.Moves[player.Player()] {
						cells = append(cells, move.Cell)
					}
					if !slices.Equal(cells, round.cells[i]) {
						c.t.Errorf("a player was told of the moves %v, and the result has %v", round.cells[i], cells)
					}
					if _, ok := result.StandingOf(player.Player()); ok {
						raced[i]++
					}
				}
			}
			for i, player := range tb.players {
				if stats := fetch[protocol.Profile](n, "/api/players/"+player.Player()).Stats; stats[0].Played != raced[i] {
					c.t.Errorf("%d rounds were announced, and %d are stored", raced[i], stats[0].Played)
				}
			}
		}
	}
	return rounds, interrupted
}
