package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"net/http"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

var long = flag.Bool("long", false, "kill the server fifty times, play faster, and build and run the last release")

// skipIfShort is called by whatever starts another process for a test.
func skipIfShort(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("it starts other processes")
	}
}

// A node is the real command, serving. It keeps its port when it is started again.
type node struct {
	t            *testing.T
	address, dir string
	// program is another release's, or "" for this one.
	program string
	flags   []string
	// greeting is the first line that it has printed.
	greeting string
	cmd      *exec.Cmd
}

func startNode(t *testing.T, dir string, flags ...string) *node {
	n := &node{t: t, address: "http://127.0.0.1:0", dir: dir, flags: flags}
	n.start()
	return n
}

func startServer(t *testing.T, dir string) (address string, kill func()) {
	n := startNode(t, dir)
	return n.address, n.kill
}

func (n *node) hostPort() string { return strings.TrimPrefix(n.address, "http://") }

func (n *node) start() {
	n.cmd = process(n.t, nil, append([]string{"--addr", n.hostPort(), "--data", n.dir}, n.flags...)...)
	if n.program != "" {
		n.cmd.Path = n.program
	}
	n.greeting = awaitGreeting(n.t, n.cmd)
	n.address = lastWord(n.greeting)
}

// awaitAddress starts a server that lasts as long as the test.
func awaitAddress(t *testing.T, server *exec.Cmd) string { return lastWord(awaitGreeting(t, server)) }

func awaitGreeting(t *testing.T, server *exec.Cmd) string {
	skipIfShort(t)
	server.Stderr = t.Output()
	out := must(server.StdoutPipe())
	must(0, server.Start())
	t.Cleanup(func() { _, _ = server.Process.Kill(), server.Wait() })
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatalf("the server printed no address: %v", err)
	}
	return line
}

func lastWord(line string) string {
	words := strings.Fields(line)
	return words[len(words)-1]
}

func (n *node) kill() { _, _ = n.cmd.Process.Kill(), n.cmd.Wait() }

func (n *node) terminate() {
	must(0, n.cmd.Process.Signal(syscall.SIGTERM))
	if err := n.cmd.Wait(); err != nil {
		n.t.Errorf("the server stopped with %v", err)
	}
}

var oneOff = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func fetch[T any](n *node, path string) (value T) {
	n.t.Helper()
	response, err := oneOff.Get(n.address + path)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK && path != "/healthz" {
		n.t.Fatalf("%s gave %s", path, response.Status)
	}
	must(0, json.NewDecoder(response.Body).Decode(&value))
	return value
}

// erase asks until the node has erased the player's data.
func (n *node) erase(token string) {
	request := must(http.NewRequestWithContext(n.t.Context(), http.MethodDelete, n.address+"/api/me/results", nil))
	request.Header.Set("Authorization", "Bearer "+token)
	eventually(n.t, "the erasure is taken", func() bool {
		response, err := oneOff.Do(request)
		must(0, err)
		must(0, response.Body.Close())
		return response.StatusCode == http.StatusNoContent
	})
}

type health struct {
	Status string
	Rooms  int
}

func (n *node) health() health { return fetch[health](n, "/healthz") }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never came to be that", what)
		}
	}
}
