package bot

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestStrongerBotsAreQuickerAndSurerAndNoneIsSuperhuman(t *testing.T) {
	for _, game := range []engine.Game{mines.Game, maze.Game} {
		const rounds = 100
		lastTime, lastMines := time.Hour, rounds*10
		for _, strength := range []protocol.Strength{protocol.Easy, protocol.Medium, protocol.Hard} {
			random, took, hit := rand.New(rand.NewPCG(1, 2)), time.Duration(0), 0
			for i := range byte(rounds) {
				board := engine.OpenedBoard(must(must(game.Variant(game.Quick())).Generate(engine.Seed{i}, engine.AnyStart)))
				m := must(minds[game.Name()](board.View(), strength, random))
				for board.Progress() < 1 {
					move, thought := m.choose()
					if took, hit = took+thought, hit+must(board.Play(move)); thought < 200*time.Millisecond {
						t.Fatalf("a move took %v", thought)
					}
					must(0, m.see(board.Change()))
				}
			}
			t.Logf("%s %s: %v and %.2f mines a round", game.Name(), strength, (took / rounds).Round(time.Second), float64(hit)/rounds)
			if took/rounds >= lastTime || hit >= lastMines {
				t.Error("it is no better than the weaker one")
			}
			lastTime, lastMines = took/rounds, hit
		}
	}
}

func TestSnapshotFromBeforeTheLastMoveIsIgnored(t *testing.T) {
	board := engine.OpenedBoard(must(must(maze.Game.Variant(nil)).Generate(engine.Seed{}, engine.AnyStart)))
	stale := &protocol.Started{Round: 1, Game: "maze", Boards: map[string]protocol.Board{"": {Status: protocol.Playing, View: board.View()}}}
	p := &player{Client: &client.Client{}, meter: func(think func()) { think() }, strength: protocol.Hard, random: rand.New(rand.NewPCG(1, 2))}
	must(0, p.look(stale))
	p.moves = 1
	ahead := p.mind
	if must(0, p.look(stale)); p.mind != ahead {
		t.Fatal("the bot went back to an older board")
	}
}
