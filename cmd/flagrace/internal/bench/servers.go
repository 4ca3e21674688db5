package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/load"
)

// A server is a kind of service to measure. The first of its processes runs the rooms.
type server struct {
	name   string
	target load.Target
	// start returns the processes that it started, even with an error. The first has the data directory, if one is given.
	start func(b *bench, ctx context.Context, data string) ([]*process, error)
}

var (
	flagrace = server{"flagrace", load.Flagrace{}, (*bench).startFlagrace}
	// sendingAhead is Flagrace with players who ask for faces ahead.
	sendingAhead = server{"flagrace-ahead", load.Flagrace{Ahead: true}, (*bench).startFlagrace}
	floor        = server{"floor", floorTarget{}, (*bench).startFloor}
	peer         = server{"peer", peerTarget{}, (*bench).startPeer}
	// cluster is two nodes and then NATS.
	cluster = server{"cluster", load.Flagrace{}, (*bench).startCluster}
)

// output runs a tool in a directory, and returns what it printed.
func output(ctx context.Context, dir, tool string, args ...string) (string, error) {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s%s", tool, strings.Join(args, " "), err, out, &complaints)
	}
	return strings.TrimSpace(string(out)), nil
}

func (b *bench) build(ctx context.Context) (err error) {
	log.Print("building")
	if b.root, err = output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}"); err != nil {
		return err
	}
	_, err = output(ctx, b.root, "go", "build", "-o", b.scratch, "./cmd/flagrace", "./room/internal/bridge/floor", "./cmd/flagrace/internal/bench/fill")
	return err
}

func alone(p *process, err error) ([]*process, error) {
	if err != nil {
		return nil, err
	}
	return []*process{p}, nil
}

func (b *bench) startFlagrace(ctx context.Context, data string) ([]*process, error) {
	return alone(b.startNode(ctx, data))
}

// startNode runs Flagrace with its usual limits, on a fresh data directory unless it is given one.
func (b *bench) startNode(ctx context.Context, data string, flags ...string) (*process, error) {
	ports, err := freePorts(2)
	if err != nil {
		return nil, err
	}
	if data == "" {
		if data, err = os.MkdirTemp(b.scratch, "data-"); err != nil {
			return nil, err
		}
	}
	args := append([]string{"serve", "--addr", "127.0.0.1:" + ports[0], "--data", data, "--metrics-token", metricsToken}, flags...)
	if b.profiles != "" {
		args = append(args, "--pprof-port", ports[1])
	}
	p, err := start(ctx, exec.Command(filepath.Join(b.scratch, "flagrace"), args...), "http://127.0.0.1:"+ports[0])
	if err != nil {
		return nil, err
	}
	if p.data = data; b.profiles != "" {
		p.profiles = "http://127.0.0.1:" + ports[1]
	}
	return p, p.await(ctx, "/api/rooms") // a node answers it once it has its cluster's records
}

func (b *bench) startFloor(ctx context.Context, _ string) ([]*process, error) {
	ports, err := freePorts(1)
	if err != nil {
		return nil, err
	}
	addr := "127.0.0.1:" + ports[0]
	return alone(start(ctx, exec.Command(filepath.Join(b.scratch, "floor"), "-addr", addr), "http://"+addr))
}

func (b *bench) startPeer(ctx context.Context, _ string) ([]*process, error) {
	dir := filepath.Join(b.root, "cmd/flagrace/internal/bench/peer")
	if err := installPeer(ctx, dir); err != nil {
		return nil, err
	}
	ports, err := freePorts(1)
	if err != nil {
		return nil, err
	}
	cmd := exec.Command("node", "main.js", ports[0])
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "NODE_ENV=production")
	return alone(start(ctx, cmd, "http://127.0.0.1:"+ports[0]))
}

// installPeer runs npm ci, unless it has run since the lock file last changed.
func installPeer(ctx context.Context, dir string) error {
	lock, err := os.Stat(filepath.Join(dir, "package-lock.json"))
	if err != nil {
		return err
	}
	if installed, err := os.Stat(filepath.Join(dir, "node_modules/.package-lock.json")); err == nil && installed.ModTime().After(lock.ModTime()) {
		return nil
	}
	log.Print("installing the peer")
	_, err = output(ctx, dir, "npm", "ci")
	return err
}

func (b *bench) startCluster(ctx context.Context, data string) ([]*process, error) {
	binary, err := output(ctx, b.root, "go", "tool", "-n", "nats-server")
	if err != nil {
		return nil, err
	}
	ports, err := freePorts(2)
	if err != nil {
		return nil, err
	}
	store, err := os.MkdirTemp(b.scratch, "nats-")
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(binary, "-js", "-sd", store, "-a", "127.0.0.1", "-p", ports[0], "-m", ports[1])
	nats, err := start(ctx, cmd, "http://127.0.0.1:"+ports[1])
	if err != nil {
		return nil, err
	}
	var nodes []*process
	for len(nodes) < 2 && err == nil {
		var node *process
		if node, err = b.startNode(ctx, data, "--nats", "nats://127.0.0.1:"+ports[0]); err == nil {
			nodes, data = append(nodes, node), ""
		}
	}
	return append(nodes, nats), err
}
