package main

import (
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func TestPlayGoesOnWhileTheDiskTakesNothing(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, t.TempDir())
	limitFiles := func(bytes uint64) {
		must(0, unix.Prlimit(n.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	c := n.dial(0)
	defer func() { _ = c.Close() }()
	play := func() *protocol.Ended {
		must(c.Mark(ctx, 0, "flag"))
		must(0, c.Resign(ctx))
		return must(client.Await[*protocol.Ended](ctx, c))
	}

	limitFiles(0)
	code := must(c.Solo(ctx, protocol.Settings{Game: "mines"})).Code
	if lost := play(); lost.Saved || n.health().Status != "not_saving" || status(n.address, "/api/results/"+lost.Result) != 404 {
		t.Errorf("with no disk, got %+v and %+v", lost, n.health())
	}
	limitFiles(unix.RLIM_INFINITY)
	must(0, c.Start(ctx))
	must(client.Await[*protocol.Started](ctx, c))
	if kept := play(); !kept.Saved || status(n.address, "/api/results/"+kept.Result) != 200 {
		t.Errorf("with the disk back, got %+v", kept)
	}
	eventually(t, "the server is well", func() bool { return n.health().Status == "ok" })
	n.kill()
	n.start()
	if room := must(insist(func() (*protocol.Room, error) { return c.Join(ctx, code, protocol.Player) })); room.Round != 2 {
		t.Errorf("the journal did not catch up: %+v", room)
	}
}
