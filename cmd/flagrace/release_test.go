package main

import (
	"bytes"
	"errors"
	"os/exec"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/release"
)

func lastRelease(t *testing.T) string {
	if !*long {
		t.Skip("it needs -long")
	}
	program, err := release.Build(t.Context(), t.TempDir())
	if errors.Is(err, release.ErrNoCommit) {
		t.Skip(err)
	}
	return must(program, err)
}

func TestClusterOfTheLastReleaseIsStoppedAndUpgradedWithItsRoundsUnderWay(t *testing.T) {
	t.Parallel()
	old, url, c := lastRelease(t), startNATS(t).url(), &cluster{t: t}
	for range 3 {
		n := &node{t: t, program: old, address: "http://127.0.0.1:0", dir: t.TempDir(), flags: []string{"--nats", url, "--rate-limits=false"}}
		n.start()
		c.nodes = append(c.nodes, n)
		c.awaitStatus("ok")
	}
	erased, result := c.nodes[0].playOnce()
	races := openClub(t, c.dial, 1, 2, 3, 3)
	if said := refusalOf(t, "--nats "+url); !strings.Contains(said, "has data format 3 and this release has 4: stop all nodes") {
		t.Errorf("a new node beside old ones says %s", said)
	}

	// The third node stops early, so it meets the last release's changes in the stream.
	c.nodes[2].terminate()
	races.recovers("an old node stopped")
	c.nodes[0].erase(erased.Token())
	c.nodes[0].terminate()
	c.nodes[1].terminate()
	for _, n := range c.nodes {
		n.program = ""
		n.start()
	}
	races.recovers("all were started with this release")
	for _, n := range c.nodes {
		eventually(t, "every node has erased", func() bool { return status(n.address, "/api/results/"+result) == 404 })
	}
	races.audit(c.nodes...)

	// The last release cannot read this one's snapshot, and says so.
	url = startNATS(t).url()
	startNode(t, t.TempDir(), "--nats", url).playOnce()
	late := exec.CommandContext(t.Context(), old, "--addr", "127.0.0.1:0", "--data", t.TempDir(), "--nats", url)
	log := must(late.StderrPipe())
	must(0, late.Start())
	defer func() { _, _ = late.Process.Kill(), late.Wait() }()
	var said bytes.Buffer
	for piece := make([]byte, 1024); !strings.Contains(said.String(), "run the newer release"); {
		n, err := log.Read(piece)
		if said.Write(piece[:n]); err != nil || strings.Contains(said.String(), "is in the cluster") {
			t.Fatalf("an old node that is added says %s", &said)
		}
	}
}
