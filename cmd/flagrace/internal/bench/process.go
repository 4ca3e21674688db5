package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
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

// start returns once the address is healthy.
func start(ctx context.Context, cmd *exec.Cmd, address string) (*process, error) {
	p := &process{cmd: cmd, address: address, ended: make(chan struct{})}
	cmd.Stdout, cmd.Stderr = &p.output, &p.output
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = cmd.Wait() // it is killed, or its output says why it ended
		close(p.ended)
	}()
	return p, p.await(ctx, "/healthz")
}

// await stops a process that does not come to answer a path.
func (p *process) await(ctx context.Context, path string) error {
	ctx, cancel := context.WithTimeout(ctx, startTimeout)
	defer cancel()
	for fetch(ctx, p.address+path, io.Discard) != nil {
		select {
		case <-time.After(3 * time.Millisecond):
			continue
		case <-p.ended:
		case <-ctx.Done():
		}
		p.stop()
		return fmt.Errorf("%s did not become healthy: %.500s", filepath.Base(p.cmd.Path), p.output.String())
	}
	return nil
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	<-p.ended
}

// metricsToken is that of the servers that the benchmark starts.
const metricsToken = "bench"

func fetch(ctx context.Context, url string, to io.Writer) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	if strings.HasSuffix(url, "/metrics") {
		request.Header.Set("Authorization", "Bearer "+metricsToken)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", url, response.Status)
	}
	_, err = io.Copy(to, response.Body)
	return err
}

// metric reads one of Flagrace's that has no labels.
func (p *process) metric(ctx context.Context, name string) (value float64, err error) {
	var metrics strings.Builder
	if err := fetch(ctx, p.address+"/metrics", &metrics); err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(metrics.String(), "\n"+name+" ")
	if _, err := fmt.Sscan(rest, &value); err != nil {
		return 0, fmt.Errorf("the metrics have no %s: %w", name, err)
	}
	return value, nil
}

// freePorts returns that many different ports of 127.0.0.1.
func freePorts(count int) (ports []string, err error) {
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, err
		}
		defer func() { _ = listener.Close() }()
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports, nil
}

// A usage is what a process has used so far.
type usage struct {
	cpu time.Duration
	// writes counts system calls of the write family, to sockets and files alike.
	writes int64
	// stored is the bytes that it has had written to disk.
	stored int64
	// resident is in bytes, and peak is the most that it has been.
	resident, peak int64
}

// usage takes CPU time from the scheduler's count of nanoseconds for each thread,
// since /proc/PID/stat has only ticks of 10 ms. Neither Go nor Node.js ends threads.
func (p *process) usage() (u usage, err error) {
	dir := fmt.Sprint("/proc/", p.cmd.Process.Pid)
	threads, _ := filepath.Glob(dir + "/task/*/schedstat")
	if len(threads) == 0 {
		return u, fmt.Errorf("%s has ended, or the kernel keeps no schedstat", filepath.Base(p.cmd.Path))
	}
	for _, thread := range threads {
		ran, err := numberAfter(thread, "")
		if err != nil {
			return u, err
		}
		u.cpu += time.Duration(ran)
	}
	if u.writes, err = numberAfter(dir+"/io", "syscw:"); err != nil {
		return u, err
	}
	if u.stored, err = numberAfter(dir+"/io", "\nwrite_bytes:"); err != nil {
		return u, err
	}
	resident, err := numberAfter(dir+"/status", "VmRSS:")
	peak, peakErr := numberAfter(dir+"/status", "VmHWM:")
	u.resident, u.peak = resident<<10, peak<<10
	return u, errors.Join(err, peakErr)
}

// cpuIn returns the CPU time that the process uses in a window. An action, if there is one, begins the window and may outlast it.
func (p *process) cpuIn(ctx context.Context, window time.Duration, action func() error) (time.Duration, error) {
	before, err := p.usage()
	end := time.Now().Add(window)
	if err == nil && action != nil {
		err = action()
	}
	if err == nil {
		err = sleep(ctx, time.Until(end))
	}
	if err != nil {
		return 0, err
	}
	after, err := p.usage()
	return after.cpu - before.cpu, err
}

func numberAfter(path, label string) (n int64, err error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(text), label)
	if _, err := fmt.Sscan(rest, &n); err != nil {
		return 0, fmt.Errorf("%s has no number after %q: %w", path, label, err)
	}
	return n, nil
}
