package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/flagrace/flagrace/client"
)

// natsProgram is built from its makers' module, which go.mod names as a tool.
var natsProgram = sync.OnceValue(func() string {
	return strings.TrimSpace(string(must(exec.Command("go", "tool", "-n", "nats-server").Output())))
})

type natsServer struct {
	t             *testing.T
	hostPort, dir string
	cmd           *exec.Cmd
}

func freeHostPort() string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	return listener.Addr().String()
}

func startNATS(t *testing.T, settings ...string) *natsServer {
	skipIfShort(t)
	s := &natsServer{t: t, hostPort: freeHostPort(), dir: t.TempDir()}
	config := fmt.Sprintf("listen: %q\njetstream { store_dir: %q }\n%s", s.hostPort, s.dir, strings.Join(settings, "\n"))
	must(0, os.WriteFile(filepath.Join(s.dir, "conf"), []byte(config), 0o600))
	t.Cleanup(s.kill)
	s.start()
	return s
}

func (s *natsServer) url() string { return "nats://" + s.hostPort }

func (s *natsServer) start() {
	s.cmd = exec.CommandContext(s.t.Context(), natsProgram(), "--config", filepath.Join(s.dir, "conf"))
	must(0, s.cmd.Start())
	eventually(s.t, "NATS listens", func() bool {
		conn, err := net.Dial("tcp", s.hostPort)
		return err == nil && conn.Close() == nil
	})
}

func (s *natsServer) kill() { _, _ = s.cmd.Process.Kill(), s.cmd.Wait() }

// A cluster is three real processes.
type cluster struct {
	t     *testing.T
	nodes []*node
}

func startCluster(t *testing.T, url string, flags ...string) *cluster {
	c := &cluster{t: t}
	for range 3 {
		c.nodes = append(c.nodes, startNode(t, t.TempDir(), append([]string{"--nats", url, "--rate-limits=false"}, flags...)...))
	}
	c.awaitStatus("ok")
	return c
}

func (c *cluster) awaitStatus(status string) {
	c.t.Helper()
	for _, n := range c.nodes {
		eventually(c.t, "each node says "+status, func() bool { return n.health().Status == status })
	}
}

// dial is as through a round-robin balancer, which first gives a seat the node of its number.
func (c *cluster) dial(seat int) *client.Client {
	var hosts []string
	for _, n := range c.nodes {
		hosts = append(hosts, n.hostPort())
	}
	var turn atomic.Int64
	turn.Store(int64(seat) - 1)
	balancer := &http.Transport{DialContext: func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, hosts[int(turn.Add(1))%len(hosts)])
	}}
	player := must(client.Dial(c.t.Context(), "http://balancer", client.Options{HTTPClient: &http.Client{Transport: balancer}}))
	c.t.Cleanup(func() { _ = player.Close() })
	return player
}
