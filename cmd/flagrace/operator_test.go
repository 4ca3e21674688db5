package main

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// shortTempDir can hold the control socket, whose path must be short.
func shortTempDir(t *testing.T) string {
	dir := must(os.MkdirTemp("", "fr")) //nolint:usetesting // its names are too long
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}

func status(address, path string) int {
	response, err := http.Get(address + path)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode
}

func TestBackupOfARunningServerRestoresAndRemoveReachesIt(t *testing.T) {
	live, restored := shortTempDir(t), t.TempDir()
	address, kill := startServer(t, live)
	c := must(client.Dial(t.Context(), address, client.Options{}))
	defer func() { _ = c.Close() }()
	must(c.Solo(t.Context(), protocol.Settings{Game: "maze"}))
	must(0, c.Resign(t.Context()))
	result := must(client.Await[*protocol.Ended](t.Context(), c)).Result

	backup := "backup " + filepath.Join(restored, "flagrace.db") + " --data " + live
	must(output(t, backup))
	if _, err := output(t, backup); err == nil || !strings.Contains(err.Error(), "needs a new file") {
		t.Errorf("writing over a backup gave %v", err)
	}
	remove := "remove --data " + live + " --result " + result
	must(output(t, remove))
	if _, err := output(t, remove); err == nil || !strings.Contains(err.Error(), "not found") || status(address, "/api/results/"+result) != 404 {
		t.Errorf("removing it again gave %v", err)
	}
	kill() // which leaves its socket behind
	if copied := must(output(t, "backup - --data "+live)); len(copied) < 4096 {
		t.Errorf("a stopped server's backup has %d bytes", len(copied))
	}

	address, _ = startServer(t, restored)
	back := must(client.Dial(t.Context(), address, client.Options{Token: c.Token()}))
	defer func() { _ = back.Close() }()
	if status(address, "/api/results/"+result) != 200 || back.Player() != c.Player() {
		t.Error("the restored server lacks the result or the player")
	}
}

func TestLoadRacesAndWatches(t *testing.T) {
	address, _ := startServer(t, t.TempDir())
	got := must(output(t, "load "+address+" --rooms 2 --racers 2 --spectators 2 --rate 50 --duration 1500ms"))
	if !strings.Contains(got, "of 200 offered") || !strings.Contains(got, "answered  p50") || !strings.Contains(got, "watched   p50") {
		t.Errorf("got %s", got)
	}
	if _, err := output(t, "load "+address+" --racers 65"); err == nil || !strings.Contains(err.Error(), "already has 64 players") {
		t.Errorf("too many racers gave %v", err)
	}
}

func TestCheckReadsARunningServersFileAndCompactShrinksAStoppedOnes(t *testing.T) {
	dir := shortTempDir(t)
	address, kill := startServer(t, dir)
	c := must(client.Dial(t.Context(), address, client.Options{}))
	defer func() { _ = c.Close() }()
	code := must(c.Solo(t.Context(), protocol.Settings{Game: "maze"})).Code
	must(0, c.Resign(t.Context()))
	result := must(client.Await[*protocol.Ended](t.Context(), c)).Result
	if got := must(output(t, "check --data "+dir)); !strings.Contains(got, "sound") {
		t.Errorf("got %s", got)
	}
	if _, err := output(t, "compact --data "+dir); err == nil || !strings.Contains(err.Error(), "stop the Flagrace") {
		t.Errorf("compacting under a running server gave %v", err)
	}
	kill()
	size := func() int64 { return must(os.Stat(filepath.Join(dir, "flagrace.db"))).Size() }
	before := size()
	if must(output(t, "compact --data "+dir)); size() >= before {
		t.Errorf("the file went from %d to %d bytes", before, size())
	}
	address, _ = startServer(t, dir)
	back := must(client.Dial(t.Context(), address, client.Options{Token: c.Token()}))
	defer func() { _ = back.Close() }()
	if room := must(back.Join(t.Context(), code, protocol.Player)); room.Round != 1 || status(address, "/api/results/"+result) != 200 {
		t.Errorf("the result is gone, or the room is %+v", room)
	}
}
