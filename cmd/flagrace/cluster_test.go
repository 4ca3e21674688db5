package main

import (
	"bytes"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// The server's own tests take their site from a variable, and then give each new connection the next node.
// They share one cluster, and those that need a server of their own skip themselves.
func TestSocketSuitePassesWithEachClientOnAnotherNode(t *testing.T) {
	t.Parallel()
	n, suite := startCluster(t, startNATS(t).url()).nodes, filepath.Join(t.TempDir(), "suite")
	must(exec.CommandContext(t.Context(), "go", "test", "-c", "-o", suite, "../../room/server").Output())
	// These go first, because they expect a site that nobody has used yet.
	const first = "^TestEveryPageFindsItsAssets$"
	ran := 0
	for _, which := range []string{"-test.run=" + first, "-test.skip=" + first} {
		cmd := exec.CommandContext(t.Context(), suite, "-test.v", which)
		cmd.Dir, cmd.Env = "../../room/server", append(os.Environ(), "TEST_NODES="+n[0].address+" "+n[1].address+" "+n[2].address)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Errorf("%v:\n%s", err, out)
		}
		ran += bytes.Count(out, []byte("it runs on the cluster"))
	}
	if ran < 12 {
		t.Errorf("only %d tests ran", ran)
	}
}

func TestSpectatorStreamCrossesOnceForEachNode(t *testing.T) {
	t.Parallel()
	server := startNATS(t)
	ctx, c := t.Context(), startCluster(t, server.url())
	host := c.dial(0)
	code := must(host.Create(ctx, protocol.Settings{Game: "mines", CountdownMs: new(int64(0))})).Code
	var crowd []*client.Client
	for seat := range 30 {
		crowd = append(crowd, c.dial(seat))
		must(crowd[seat].Join(ctx, code, protocol.Spectator))
	}
	must(0, host.Start(ctx))
	for _, member := range append(crowd, host) {
		must(client.Await[*protocol.Started](ctx, member))
	}
	tap := must(nats.Connect(server.url()))
	defer tap.Close()
	crossed := make(chan *nats.Msg, 10_000)
	must(tap.ChanSubscribe("flagrace.line.>", crossed))
	must(0, tap.Flush())
	must(host.Mark(ctx, 0, "flag"))
	for _, spectator := range crowd {
		must(client.Await[*protocol.Moved](ctx, spectator))
	}
	must(0, tap.Flush())
	copies := 0
	for len(crossed) > 0 {
		copies += bytes.Count((<-crossed).Data, []byte{3, 9*9 - 10, 1}) // a packed record of one move on a Beginner board
	}
	if copies != 2 {
		t.Errorf("a move crossed %d times to two nodes", copies)
	}
}

func (n *node) playOnce() (player *client.Client, result string) {
	eventually(n.t, "the node is well", func() bool { return n.health().Status == "ok" })
	ctx, c := n.t.Context(), n.dial(0)
	n.t.Cleanup(func() { _ = c.Close() })
	must(c.Solo(ctx, protocol.Settings{Game: "maze"}))
	must(0, c.Resign(ctx))
	return c, must(client.Await[*protocol.Ended](ctx, c)).Result
}

func TestDataDirectoryFoundsAClusterWithItsResultsPlayersAndRooms(t *testing.T) {
	t.Parallel()
	var seats []sampleSeat
	var stored struct{ Results map[string]*protocol.Result }
	must(0, json.Unmarshal(unzip("../../storage/testdata/format2.seats.json.gz"), &seats))
	must(0, json.Unmarshal(unzip("../../storage/testdata/format2.json.gz"), &stored))
	ctx, url := t.Context(), startNATS(t).url()
	founder := startNode(t, sampleDir(t, "2"), "--nats", url)
	_, since := founder.playOnce()
	newcomer := startNode(t, shortTempDir(t), "--nats", url)
	newcomer.playOnce()

	for id, want := range stored.Results {
		if got := fetch[*protocol.Result](newcomer, "/api/results/"+id); !reflect.DeepEqual(got.Standings, want.Standings) || !reflect.DeepEqual(got.Moves, want.Moves) {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	var erased, token string
	for _, want := range seats {
		c := must(client.Dial(ctx, newcomer.address, client.Options{Token: want.Token}))
		if got := seatOf(c, must(c.Join(ctx, want.Code, protocol.Player))); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		if must(0, c.Close()); want.Scores != nil && erased == "" {
			for id, result := range stored.Results {
				if _, raced := result.StandingOf(c.Player()); raced && !result.Solo {
					erased, token = id, want.Token
				}
			}
		}
	}
	newcomer.erase(token)
	here, there := fetch[json.RawMessage](founder, "/api/results/"+erased), fetch[json.RawMessage](newcomer, "/api/results/"+erased)
	if !bytes.Equal(here, there) || !bytes.Contains(here, []byte(`"erased":true`)) {
		t.Errorf("after an erasure the nodes have\n%s and\n%s", here, there)
	}

	remove := "remove --data " + newcomer.dir + " --result " + since
	must(output(t, remove))
	if _, err := output(t, remove); !strings.Contains(fmt.Sprint(err), "not found") || status(founder.address, "/api/results/"+since) != 404 {
		t.Errorf("removing it again gave %v", err)
	}
	newcomer.terminate()
	if _, err := output(t, remove); !strings.Contains(fmt.Sprint(err), "start the node first") {
		t.Errorf("removing from a stopped node gave %v", err)
	}

	// Once it has results of its own, a directory cannot come back, and keeps them.
	alone := startNode(t, newcomer.dir)
	_, own := alone.playOnce()
	alone.terminate()
	if out, err := process(t, nil, "--addr=127.0.0.1:0", "--data", alone.dir, "--nats", url).CombinedOutput(); err == nil || !strings.Contains(string(out), "give this node an empty one") {
		t.Errorf("got %v: %s", err, out)
	}
	if alone.start(); status(alone.address, "/api/results/"+own) != 200 {
		t.Error("the refused directory has lost a result")
	}
}

func TestClusterIsFoundedAgainWhenNATSHasLostEverything(t *testing.T) {
	t.Parallel()
	server := startNATS(t)
	c := startCluster(t, server.url())
	player, before := c.nodes[0].playOnce()
	for _, n := range c.nodes {
		fetch[any](n, "/api/results/"+before)
	}
	server.kill()
	c.awaitStatus("no_nats")
	must(client.Await[*protocol.Service](t.Context(), player))
	must(0, os.RemoveAll(filepath.Join(server.dir, "jetstream")))
	server.start()
	eventually(t, "all have joined the new cluster", func() bool {
		return !slices.ContainsFunc(c.nodes, func(n *node) bool {
			c, err := client.Dial(t.Context(), n.address, client.Options{})
			if err == nil {
				_, err = c.Solo(t.Context(), protocol.Settings{Game: "maze"})
				_ = c.Close()
			}
			return err != nil
		})
	})
	_, after := c.nodes[1].playOnce()
	for _, n := range c.nodes {
		fetch[any](n, "/api/results/"+before)
		fetch[any](n, "/api/results/"+after)
	}
}

func TestNodeStaysOutOfANATSThatHasLostItsLatestWrites(t *testing.T) {
	t.Parallel()
	server, older := startNATS(t), t.TempDir()
	store := filepath.Join(server.dir, "jetstream")
	ahead := startNode(t, t.TempDir(), "--nats", server.url())
	ahead.playOnce()
	ahead.terminate()
	server.kill()
	must(0, os.CopyFS(older, os.DirFS(store)))
	server.start()
	ahead.start()
	_, result := ahead.playOnce()
	fetch[any](ahead, "/api/results/"+result)
	ahead.terminate()
	server.kill()
	must(0, errors.Join(os.RemoveAll(store), os.CopyFS(store, os.DirFS(older))))
	server.start()

	other := startNode(t, t.TempDir(), "--nats", server.url())
	for range 2 { // before and after the lost number has been used again
		if out, err := process(t, nil, ahead.flags[0], ahead.flags[1], "--addr=127.0.0.1:0", "--data", ahead.dir).CombinedOutput(); err == nil || !strings.Contains(string(out), "NATS has lost results") {
			t.Errorf("got %v: %s", err, out)
		}
		other.playOnce()
	}
}

func TestListedRoomsAndTheDailyPuzzleAreTheSameOnEveryNode(t *testing.T) {
	t.Parallel()
	ctx, c := t.Context(), startCluster(t, startNATS(t).url())
	commitments := map[string]bool{}
	for seat := range c.nodes {
		host := c.dial(seat)
		commitments[must(host.Solo(ctx, protocol.Settings{Game: "mines", Daily: true})).Commitment] = true
		must(host.Create(ctx, protocol.Settings{Game: "maze"}))
		must(0, host.Do(ctx, &protocol.Access{Listed: new(true)}))
	}
	for _, n := range c.nodes {
		rooms, daily := fetch[struct{ Rooms []protocol.Listing }](n, "/api/rooms").Rooms, fetch[protocol.DailyTable](n, "/api/daily/mines")
		if len(rooms) != 3 || len(daily.Rows) != 3 || len(commitments) != 1 {
			t.Errorf("got the rooms %v, the tries %v and the puzzles %v", rooms, daily.Rows, commitments)
		}
	}
}

func TestNATSIsReachedWithAPasswordAndTLSOrTheCauseIsNamed(t *testing.T) {
	t.Parallel()
	lender, dir := httptest.NewTLSServer(nil), t.TempDir()
	lender.Close()
	write := func(name, kind string, der []byte) string {
		must(0, os.WriteFile(filepath.Join(dir, name), pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}), 0o600))
		return filepath.Join(dir, name)
	}
	cert, key := write("cert", "CERTIFICATE", lender.Certificate().Raw), write("key", "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)))
	server := startNATS(t, fmt.Sprintf("tls { cert_file: %q, key_file: %q }", cert, key), "authorization { user: u, password: sesame }")
	url := "tls://u:sesame@" + server.hostPort
	startNode(t, t.TempDir(), "--nats", url, "--nats-ca", cert, "--nats-cert", cert, "--nats-key", key).playOnce()
	for flags, want := range map[string]string{
		"--nats " + url: "unknown authority",
		"--nats-ca " + cert + " --nats tls://u:sesames@" + server.hostPort:        "Authorization Violation",
		"--nats " + url + " --nats-ca " + cert + " --nats-creds " + dir + "/none": "no such file",
		"--nats nats://u:sesame@127.0.0.1:port":                                   "--nats is not a URL",
		"--nats-ca " + cert:                                                       "need --nats as well",
	} {
		if said := refusalOf(t, flags); !strings.Contains(said, want) || strings.Contains(said, "sesame") {
			t.Errorf("%s gave %s", flags, said)
		}
	}
}

// refusalOf returns what a node with these flags says as it refuses to start. A node whose first try to join is slow
// takes NATS to be away and keeps trying, so on a busy machine it may have to be started again.
func refusalOf(t *testing.T, flags string) string {
	var said strings.Builder
	eventually(t, "a node refuses "+flags, func() bool {
		said.Reset()
		cmd := process(t, nil, append([]string{"--addr", "127.0.0.1:0", "--data", t.TempDir()}, strings.Fields(flags)...)...)
		cmd.Stderr = &said
		must(0, cmd.Start())
		defer time.AfterFunc(20*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		return cmd.Wait() != nil && cmd.ProcessState.Exited()
	})
	return said.String()
}

func TestAccountThatRequiresLimitsOnStreamsCanBeJoined(t *testing.T) {
	t.Parallel()
	server := startNATS(t, `accounts { games { users: [{user: a, password: b}], jetstream { max_file: 200MB, max_bytes_required: true } } }`)
	n := startNode(t, t.TempDir(), "--nats", "nats://a:b@"+server.hostPort)
	if status := n.health().Status; status != "ok" {
		t.Fatalf("the node says that it is ready, and its status is %s", status)
	}
	c := n.dial(0)
	defer func() { _ = c.Close() }()
	must(c.Solo(t.Context(), protocol.Settings{Game: "maze"}))
	must(0, c.Resign(t.Context()))
	if ended := must(client.Await[*protocol.Ended](t.Context(), c)); !ended.Saved {
		t.Errorf("got %+v", ended)
	}
}

func TestQuickRaceThatAnotherNodeRefusesCostsNoSeat(t *testing.T) {
	t.Parallel()
	ctx, url := t.Context(), startNATS(t).url()
	nodes := []*node{startNode(t, t.TempDir(), "--nats", url, "--max-rooms", "1"), startNode(t, t.TempDir(), "--nats", url, "--max-rooms", "1")}
	var hosts []*client.Client
	for _, n := range nodes {
		host := n.dial(0)
		defer func() { _ = host.Close() }()
		must(host.Create(ctx, protocol.Settings{Game: "maze"}))
		hosts = append(hosts, host)
	}
	for _, host := range hosts { // strangers gather on one of the two
		if _, err := host.Quick(ctx, "mines"); !strings.Contains(fmt.Sprint(err), "rooms") {
			t.Errorf("a full node gave %v", err)
		}
		if err := host.Do(ctx, &protocol.Chat{Text: "still here"}); err != nil {
			t.Error(err)
		}
	}
}
