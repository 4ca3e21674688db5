package main

import (
	"context"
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
	// start gives the first process the data directory, if there is one.
	start func(b *bench, ctx context.Context, data string) []*process
}

var (
	flagrace = server{"flagrace", load.Flagrace{}, (*bench).startFlagrace}
	// sendingAhead is Flagrace with players who ask for faces ahead.
	sendingAhead = server{"flagrace-ahead", load.Flagrace{Ahead: true}, (*bench).startFlagrace}
	// inJSON is Flagrace with clients who do not ask for the packed form.
	inJSON = server{"flagrace-json", load.Flagrace{JSON: true}, (*bench).startFlagrace}
	floor  = server{"floor", floorTarget{}, (*bench).startFloor}
	peer   = server{"peer", peerTarget{}, (*bench).startPeer}
	// cluster is two nodes and then NATS.
	cluster = server{"cluster", load.Flagrace{}, (*bench).startCluster}
)

// output runs a tool in a directory, and returns what it printed.
func output(ctx context.Context, dir, tool string, args ...string) string {
	var complaints strings.Builder
	cmd := exec.CommandContext(ctx, tool, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	if err != nil {
		failf("%s %s: %w\n%s%s", tool, strings.Join(args, " "), err, out, &complaints)
	}
	return strings.TrimSpace(string(out))
}

func (b *bench) build(ctx context.Context) {
	log.Print("building")
	b.root = output(ctx, "", "go", "list", "-m", "-f", "{{.Dir}}")
	output(ctx, b.root, "go", "build", "-o", b.scratch, "./cmd/flagrace", "./room/internal/bridge/floor", "./cmd/flagrace/internal/bench/fill")
}

// newDirectory makes an empty one, which lasts as long as the run.
func (b *bench) newDirectory() string { return must(os.MkdirTemp(b.scratch, "data-")) }

func (b *bench) startFlagrace(ctx context.Context, data string) []*process {
	return []*process{b.startNode(ctx, data)}
}

// startNode runs Flagrace with its usual limits, on a fresh data directory unless it is given one.
func (b *bench) startNode(ctx context.Context, data string, flags ...string) *process {
	ports := freePorts(2)
	if data == "" {
		data = b.newDirectory()
	}
	args := append([]string{"serve", "--addr", "127.0.0.1:" + ports[0], "--data", data, "--metrics-token", metricsToken, "--backup-every", "0"}, flags...)
	if b.profiles != "" {
		args = append(args, "--pprof-port", ports[1])
	}
	p := b.start(ctx, exec.Command(filepath.Join(b.scratch, "flagrace"), args...), ports[0])
	if p.data = data; b.profiles != "" {
		p.profiles = "http://127.0.0.1:" + ports[1]
	}
	p.await(ctx, "/api/rooms") // a node answers it once it has its cluster's records
	return p
}

func (b *bench) startFloor(ctx context.Context, _ string) []*process {
	port := freePorts(1)[0]
	return []*process{b.start(ctx, exec.Command(filepath.Join(b.scratch, "floor"), "-addr", "127.0.0.1:"+port), port)}
}

func (b *bench) startPeer(ctx context.Context, _ string) []*process {
	dir := filepath.Join(b.root, "cmd/flagrace/internal/bench/peer")
	installPeer(ctx, dir)
	port := freePorts(1)[0]
	cmd := exec.Command("node", "main.js", port)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "NODE_ENV=production")
	return []*process{b.start(ctx, cmd, port)}
}

// installPeer runs npm ci, unless it has run since the lock file last changed.
func installPeer(ctx context.Context, dir string) {
	lock := must(os.Stat(filepath.Join(dir, "package-lock.json")))
	if installed, err := os.Stat(filepath.Join(dir, "node_modules/.package-lock.json")); err == nil && installed.ModTime().After(lock.ModTime()) {
		return
	}
	log.Print("installing the peer")
	output(ctx, dir, "npm", "ci")
}

func (b *bench) startCluster(ctx context.Context, data string) []*process {
	binary, ports := output(ctx, b.root, "go", "tool", "-n", "nats-server"), freePorts(2)
	nats := b.start(ctx, exec.Command(binary, "-js", "-sd", b.newDirectory(), "-a", "127.0.0.1", "-p", ports[0], "-m", ports[1]), ports[1])
	url := "nats://127.0.0.1:" + ports[0]
	return []*process{b.startNode(ctx, data, "--nats", url), b.startNode(ctx, "", "--nats", url), nats}
}
