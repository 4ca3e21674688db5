package main

import (
	"cmp"
	"io"
	"net/http"
	"strings"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func (n *node) limitFiles(bytes uint64) {
	must(0, unix.Prlimit(n.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
}

func TestFailedWriteOfAnEventNamesItsCauseAndShowsInTheStatus(t *testing.T) {
	t.Parallel()
	n := startNode(t, t.TempDir(), "--metrics-token", "secret")
	c := n.dial(0)
	defer func() { _ = c.Close() }()
	send := func(method, path, body string) string {
		request := must(http.NewRequestWithContext(t.Context(), method, n.address+path, strings.NewReader(body)))
		request.Header.Set("Authorization", "Bearer "+cmp.Or(map[string]string{"/metrics": "secret"}[path], c.Token()))
		response, err := oneOff.Do(request)
		must(0, err)
		defer func() { _ = response.Body.Close() }()
		return response.Status + string(must(io.ReadAll(response.Body)))
	}
	n.limitFiles(0)
	if said := send(http.MethodPost, "/api/events", `{"name":"Cup","format":"swiss","settings":{"game":"maze"}}`); !strings.HasPrefix(said, "503") || !strings.Contains(said, "cannot write to its disk (file too large)") {
		t.Errorf("got %s", said)
	}
	if n.health().Status != "not_saving" || !strings.Contains(send(http.MethodGet, "/metrics", ""), `flagrace_status{status="not_saving"} 1`) {
		t.Errorf("the status is %s", n.health().Status)
	}
	n.limitFiles(unix.RLIM_INFINITY)
	eventually(t, "the server is well without any further write", func() bool { return n.health().Status == "ok" })
}

func TestPlayGoesOnWhileTheDiskTakesNothing(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, t.TempDir())
	c := n.dial(0)
	defer func() { _ = c.Close() }()
	play := func() *protocol.Ended {
		must(c.Mark(ctx, 0, "flag"))
		must(0, c.Resign(ctx))
		return must(client.Await[*protocol.Ended](ctx, c))
	}

	n.limitFiles(0)
	code := must(c.Solo(ctx, protocol.Settings{Game: "mines"})).Code
	if lost := play(); lost.Saved || n.health().Status != "not_saving" || status(n.address, "/api/results/"+lost.Result) != 404 {
		t.Errorf("with no disk, got %+v and %+v", lost, n.health())
	}
	n.limitFiles(unix.RLIM_INFINITY)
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
