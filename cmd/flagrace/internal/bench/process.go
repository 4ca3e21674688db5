package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// startTimeout is how long a server may take to become healthy.
const startTimeout = time.Minute

// A process is a server that the harness has started.
type process struct {
	cmd *exec.Cmd
	// address answers /healthz, and profiles is Flagrace's for pprof.
	address, profiles string
	data              string
	output            strings.Builder
	ended             chan struct{}
}

// start runs a server on a port of 127.0.0.1, and returns once it is healthy. It is stopped by the end of the scenario.
func (b *bench) start(ctx context.Context, cmd *exec.Cmd, port string) *process {
	p := &process{cmd: cmd, address: "http://127.0.0.1:" + port, ended: make(chan struct{})}
	if slices.Contains(cmd.Args, "--tls-cert") {
		p.address = "https://127.0.0.1:" + port
	}
	if b.launcher != nil {
		cmd.Path, cmd.Args = must(exec.LookPath(b.launcher[0])), slices.Concat(b.launcher, cmd.Args)
	}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	check(cmd.Start())
	b.running = append(b.running, p)
	go func() {
		_ = cmd.Wait() // it is killed, or its output says why it ended
		close(p.ended)
	}()
	p.await(ctx, "/healthz")
	return p
}

// await fails if the process does not come to answer a path.
func (p *process) await(ctx context.Context, path string) {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for fetch(ctx, p.address, path, io.Discard) != nil {
		select {
		case <-time.After(3 * time.Millisecond):
			continue
		case <-p.ended:
		case <-ctx.Done():
		}
		p.stop()
		failf("%s did not become healthy: %.500s", filepath.Base(p.cmd.Path), p.output.String())
	}
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.ended
}

func (b *bench) stopServers() {
	for _, p := range b.running {
		p.stop()
	}
	b.running = nil
}

// metricsToken is that of the servers that the benchmark starts.
const metricsToken = "bench"

// metric reads one of Flagrace's that has no labels.
func (p *process) metric(ctx context.Context, name string) float64 {
	var metrics strings.Builder
	check(caller{http.DefaultClient, p.address, metricsToken}.call(ctx, http.MethodGet, "/metrics", nil, &metrics))
	return numberAfter("\n"+name+" ", metrics.String(), "/metrics")
}

// freePorts returns that many different ports of 127.0.0.1.
func freePorts(count int) (ports []string) {
	for range count {
		listener := must(net.Listen("tcp", "127.0.0.1:0"))
		defer func() { _ = listener.Close() }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}

// A usage is what a process has used so far.
type usage struct {
	cpu time.Duration
	// writes counts system calls of the write family, to sockets and files alike.
	writes float64
	// stored is the bytes that it has had written to disk.
	stored float64
	// resident is in bytes, and peak is the most that it has been.
	resident, peak float64
}

// usage takes CPU time from the scheduler's count of nanoseconds for each thread,
// since /proc/PID/stat has only ticks of 10 ms. Neither Go nor Node.js ends threads.
func (p *process) usage() (u usage) {
	read := func(path, label string) float64 { return numberAfter(label, string(must(os.ReadFile(path))), path) }
	dir := fmt.Sprint("/proc/", p.cmd.Process.Pid)
	threads := must(filepath.Glob(dir + "/task/*/schedstat"))
	if len(threads) == 0 {
		failf("%s has ended, or the kernel keeps no schedstat", filepath.Base(p.cmd.Path))
	}
	for _, thread := range threads {
		u.cpu += time.Duration(read(thread, ""))
	}
	u.writes, u.stored = read(dir+"/io", "syscw:"), read(dir+"/io", "\nwrite_bytes:")
	u.resident, u.peak = 1024*read(dir+"/status", "VmRSS:"), 1024*read(dir+"/status", "VmHWM:")
	return u
}

// cpuIn returns the CPU time that the process uses in a window. An action, if there is one, begins the window and may outlast it.
func (p *process) cpuIn(ctx context.Context, window time.Duration, action func()) time.Duration {
	before, end := p.usage(), time.Now().Add(window)
	if action != nil {
		action()
	}
	sleep(ctx, time.Until(end))
	return p.usage().cpu - before.cpu
}

// numberAfter reads the number that follows a label in a text. The source names the text for an error.
func numberAfter(label, text, source string) (n float64) {
	_, rest, _ := strings.Cut(text, label)
	if _, err := fmt.Sscan(rest, &n); err != nil {
		failf("%s has no number after %q: %w", source, label, err)
	}
	return n
}
