package main

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func (n *node) dial(int) *client.Client {
	return must(client.Dial(n.t.Context(), n.address, client.Options{}))
}

func TestKillsLoseNoMoveOrResultAndStoreNoneTwice(t *testing.T) {
	t.Parallel()
	n := startNode(t, t.TempDir(), "--rate-limits=false")
	c := openClub(t, n.dial, 1, 1, 1, 2, 2, 3, 3, 4)
	random := rand.New(rand.NewPCG(5, 9))
	kills := 10
	if *long {
		kills = 50
	}
	for range kills {
		// Some kills come while rooms are being restored and resumed, and most in the thick of play.
		if before := c.moves.Load(); random.IntN(5) > 0 {
			eventually(t, "play goes on", func() bool { return c.moves.Load() > before+20 || t.Failed() })
		}
		time.Sleep(time.Duration(random.IntN(700)) * time.Millisecond)
		n.kill()
		n.start()
	}
	rounds, interrupted := c.audit(n)
	if t.Logf("%d moves in %d rounds, %d of them interrupted", c.moves.Load(), rounds, interrupted); interrupted < kills/2 {
		t.Error("the kills missed the play")
	}
}

func TestSeriesGoesOnAfterSIGTERMAndTheOutageIsNotTimed(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, t.TempDir())
	ada, lin := n.dial(0), n.dial(1)
	defer func() { _, _ = ada.Close(), lin.Close() }()
	code := must(ada.Create(ctx, protocol.Settings{Game: "mines", CountdownMs: new(int64(0)), Series: &protocol.Series{Rounds: 3}})).Code
	must(lin.Join(ctx, code, protocol.Player))
	must(0, ada.Start(ctx))
	must(client.Await[*protocol.Started](ctx, lin))
	must(lin.Mark(ctx, 0, "flag"))
	before := must(lin.Join(ctx, code, protocol.Player))

	n.terminate()
	const outage = 2 * time.Second
	time.Sleep(outage)
	n.start()
	after := must(insist(func() (*protocol.Room, error) { return lin.Join(ctx, code, protocol.Player) }))
	if board := after.Boards[lin.Player()]; board.N != 1 || string(board.View) != string(before.Boards[lin.Player()].View) ||
		after.Commitment != before.Commitment || after.Settings.Series.Rounds != 3 || after.Host != ada.Player() {
		t.Errorf("the room was\n%+v, and is\n%+v", before, after)
	}
	if putOff := after.StartsAt - before.StartsAt; !after.Interrupted || putOff < outage.Milliseconds() {
		t.Errorf("the clock was put off by %d ms, and the round is marked: %v", putOff, after.Interrupted)
	}
}
