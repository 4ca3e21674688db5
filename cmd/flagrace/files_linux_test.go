package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func TestAtTheLimitOfOpenFilesNewcomersAreTurnedAwayAndPlayGoesOn(t *testing.T) {
	t.Parallel()
	skipIfShort(t)
	cmd := process(t, nil, "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--rate-limits=false", "--silence-seconds=600") // the crowd answers no ping
	cmd.Path, cmd.Args = must(exec.LookPath("sh")), append([]string{"sh", "-c", `ulimit -n 1024 && exec "$0" "$@" 2>&1`}, cmd.Args...)
	out := must(cmd.StdoutPipe())
	must(0, cmd.Start())
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() })
	lines := bufio.NewReader(out)
	if said := must(lines.ReadString('\n')); !strings.Contains(said, "the limit of 1024 open files allows 854 sockets") {
		t.Fatalf("at the start it says %s", said)
	}
	ctx, n := t.Context(), &node{t: t, address: lastWord(must(lines.ReadString('\n')))}
	go func() { _, _ = io.Copy(io.Discard, lines) }()
	player := n.dial(0)
	defer func() { _ = player.Close() }()
	must(player.Solo(ctx, protocol.Settings{Game: "maze"}))

	var crowd []io.Closer
	turnedAway := 0
	for range 1100 {
		ws, _, err := websocket.Dial(ctx, n.address+"/ws", nil) //nolint:bodyclose // Dial closes it
		must(0, err)
		_ = ws.Write(ctx, websocket.MessageText, []byte(`{"type":"hello"}`)) // reading tells
		if _, _, err := ws.Read(ctx); websocket.CloseStatus(err) == websocket.StatusTryAgainLater {
			turnedAway++
		} else {
			crowd = append(crowd, websocket.NetConn(context.Background(), ws, websocket.MessageText))
		}
	}
	if turnedAway != 1100-853 || n.health().Status != "ok" {
		t.Errorf("%d were turned away", turnedAway)
	}
	var last net.Conn
	for range 300 { // which send nothing, and take what is left for pages
		last = must(net.Dial("tcp", n.hostPort()))
		crowd = append(crowd, last)
	}
	must(0, last.SetDeadline(time.Now().Add(10*time.Second)))
	if answer, _ := io.ReadAll(last); !strings.HasPrefix(string(answer), "HTTP/1.1 503") {
		t.Errorf("the last got %q", answer)
	}
	must(0, player.Resign(ctx))
	if !must(client.Await[*protocol.Ended](ctx, player)).Saved {
		t.Error("a result was not saved meanwhile")
	}
	for _, conn := range crowd {
		_ = conn.Close()
	}
	eventually(t, "newcomers get in again", func() bool {
		late, err := client.Dial(ctx, n.address, client.Options{})
		return err == nil && late.Close() == nil
	})
}
