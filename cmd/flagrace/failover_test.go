//go:build unix

package main

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// pastLease is longer than a node's lease.
const pastLease = 7 * time.Second

// playing returns a cluster in the midst of races, all on its first node and with racers on every node.
func playing(t *testing.T, url string) (*cluster, *club) {
	c := startCluster(t, url)
	races := openClub(t, c.dial, 1, 2, 3, 3)
	if races.goesOn(); c.nodes[0].health().Rooms != 4 {
		t.Fatalf("the first node has %+v", c.nodes[0].health())
	}
	return c, races
}

func (c *club) recovers(from string) {
	c.t.Helper()
	began := time.Now()
	c.goesOn()
	c.t.Logf("play went on %v after %s", time.Since(began).Round(100*time.Millisecond), from)
}

func TestRacesGoOnWhenTheirNodeIsKilled(t *testing.T) {
	t.Parallel()
	// Messages so small take every path for what is too large for one.
	c, races := playing(t, startNATS(t, "max_payload: 2048").url())
	c.nodes[0].kill()
	races.recovers("the owner was killed")
	c.nodes[0].start()
	if _, interrupted := races.audit(c.nodes...); interrupted == 0 {
		t.Error("the kill missed the play")
	}
}

func TestNodePausedPastItsLeaseWritesNothingMore(t *testing.T) {
	t.Parallel()
	c := startCluster(t, startNATS(t).url())
	ctx, stale, lin := t.Context(), c.dial(0), c.dial(1)
	races := openClub(t, c.dial, 2, 3)
	code := must(stale.Create(ctx, protocol.Settings{Game: "mines", CountdownMs: new(int64(0))})).Code
	must(lin.Join(ctx, code, protocol.Player))
	must(0, stale.Start(ctx))
	must(client.Await[*protocol.Started](ctx, lin))
	must(0, lin.Resign(ctx))

	// The paused node has a request waiting that would end the round there.
	must(0, c.nodes[0].cmd.Process.Signal(syscall.SIGSTOP))
	must(syscall.Wait4(c.nodes[0].cmd.Process.Pid, nil, syscall.WUNTRACED, nil)) // its threads run on for a moment
	resigned := make(chan error)
	go func() { resigned <- stale.Resign(ctx) }()
	eventually(t, "the others have the rooms", func() bool { return c.nodes[1].health().Rooms+c.nodes[2].health().Rooms == 3 })
	must(0, c.nodes[0].cmd.Process.Signal(syscall.SIGCONT))
	if err := <-resigned; err == nil {
		t.Error("the paused node took a request")
	}
	races.recovers("the owner was resumed")
	c.awaitStatus("ok")
	if room := must(insist(func() (*protocol.Room, error) { return stale.Join(ctx, code, "") })); room.Phase != protocol.PhasePlaying || c.nodes[0].health().Rooms != 0 {
		t.Errorf("the room is %s, and the paused node has %+v", room.Phase, c.nodes[0].health())
	}
	if history := fetch[protocol.Profile](c.nodes[0], "/api/players/"+lin.Player()).Recent; len(history) != 0 {
		t.Errorf("the paused node made the result %+v", history)
	}
	races.audit(c.nodes...)
}

func TestRollingRestartEndsNoGame(t *testing.T) {
	t.Parallel()
	c, races := playing(t, startNATS(t).url())
	for _, n := range c.nodes {
		n.terminate()
		races.recovers("SIGTERM")
		n.start()
	}
	races.audit(c.nodes...)
}

func TestNodesSayThatNATSIsAwayAndRecover(t *testing.T) {
	t.Parallel()
	nats := startNATS(t)
	c, races := playing(t, nats.url())
	nats.kill()
	nats.start()
	races.recovers("NATS was restarted at once")

	ctx, idler := t.Context(), c.dial(1)
	nats.kill()
	c.awaitStatus("no_nats")
	if must(client.Await[*protocol.Service](ctx, idler)).Available || must(client.Await[*protocol.Service](ctx, c.dial(2))).Available {
		t.Error("players were not told")
	}
	if _, err := idler.Solo(ctx, protocol.Settings{Game: "maze"}); !strings.Contains(fmt.Sprint(err), "lost touch") {
		t.Errorf("a new game gave %v", err)
	}
	late := startNode(t, t.TempDir(), "--nats", nats.url())
	if c.nodes = append(c.nodes, late); late.health().Status != "no_nats" || status(late.address, "/api/rooms") != 503 || strings.Contains(late.greeting, "ready") {
		t.Errorf("a node that starts without NATS says %q and %+v", late.greeting, late.health())
	}
	time.Sleep(pastLease)
	nats.start()
	races.recovers("NATS came back")
	c.awaitStatus("ok")
	must(insist(func() (*protocol.Room, error) { return idler.Solo(ctx, protocol.Settings{Game: "maze"}) }))
	races.audit(c.nodes...)
}

func TestRacesOutlastEachOfThreeNATSServers(t *testing.T) {
	t.Parallel()
	routes := []string{freeHostPort(), freeHostPort(), freeHostPort()}
	var servers []*natsServer
	var urls []string
	for i, route := range routes {
		s := startNATS(t, fmt.Sprintf(`server_name: n%d, cluster { name: c, listen: %q, routes: ["nats://%s"] }`, i, route, strings.Join(routes, `", "nats://`)))
		servers, urls = append(servers, s), append(urls, s.url())
	}
	c, races := playing(t, strings.Join(urls, ","))
	for _, s := range servers { // one of which leads each stream
		s.kill()
		time.Sleep(pastLease)
		races.recovers("a NATS server had been dead for a while")
		s.start()
	}
	c.awaitStatus("ok")
	races.goesOn()
	races.audit(c.nodes...)
}

func TestNodeThatIsCutOffLetsItsSocketsGo(t *testing.T) {
	t.Parallel()
	own := startNATS(t)
	n := startNode(t, t.TempDir(), "--nats", own.url())
	eventually(t, "it has joined", func() bool { return n.health().Status == "ok" })
	r, _, err := websocket.Dial(t.Context(), n.address+"/ws", nil) //nolint:bodyclose // Dial closes it
	must(0, err)
	must(0, r.Write(t.Context(), websocket.MessageText, []byte(`{"type":"hello"}`)))
	own.kill()
	for err == nil {
		_, _, err = r.Read(t.Context())
	}
	if websocket.CloseStatus(err) != websocket.StatusServiceRestart {
		t.Errorf("got %v", err)
	}
}

func TestErasingWaitsForTheRoomsOfADeadNode(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), startCluster(t, startNATS(t).url())
	ada, lin := must(client.Dial(ctx, c.nodes[0].address, client.Options{Name: "Ada"})), c.dial(1)
	defer func() { _ = lin.Close() }()
	code := must(ada.Create(ctx, protocol.Settings{Game: "maze"})).Code
	must(lin.Join(ctx, code, protocol.Player))
	must(0, ada.Close())
	c.nodes[0].kill()

	c.nodes[2].erase(ada.Token())
	room := must(insist(func() (*protocol.Room, error) { return lin.Join(ctx, code, protocol.Player) }))
	if len(room.Members) != 1 {
		t.Errorf("the room still has %+v", room.Members)
	}
}

func TestStoppedProcessStopsTheClockAndMarksTheRound(t *testing.T) {
	t.Parallel()
	ctx, n := t.Context(), startNode(t, t.TempDir())
	c := n.dial(0)
	defer func() { _ = c.Close() }()
	before := must(c.Solo(ctx, protocol.Settings{Game: "maze"}))
	must(0, n.cmd.Process.Signal(syscall.SIGSTOP))
	time.Sleep(4 * time.Second)
	must(0, n.cmd.Process.Signal(syscall.SIGCONT))
	after := must(insist(func() (*protocol.Room, error) { return c.Join(ctx, before.Code, protocol.Player) }))
	if !after.Interrupted || after.StartsAt-before.StartsAt < 3900 {
		t.Errorf("the start went from %d to %d, and interrupted is %v", before.StartsAt, after.StartsAt, after.Interrupted)
	}
}
