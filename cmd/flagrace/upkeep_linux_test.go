package main

import (
	"net"
	"testing"
)

// On Linux 127.0.0.2 is this machine too, and stands for its other addresses.
func TestProfilesAreServedOnlyOnRequestAndOnLoopback(t *testing.T) {
	own := freeHostPort()
	_, port, _ := net.SplitHostPort(own)
	n := startNode(t, t.TempDir(), "--pprof-port", port)
	if there, public := status("http://"+own, "/debug/pprof/heap"), status(n.address, "/debug/pprof/heap"); there != 200 || public != 404 {
		t.Errorf("its own port gives %d, and the server's %d", there, public)
	}
	answers := func(hostPort string) bool {
		conn, err := net.Dial("tcp", hostPort)
		return err == nil && conn.Close() == nil
	}
	if answers("127.0.0.2:" + port) {
		t.Error("it listens on other addresses")
	}
	n.terminate()
	n.flags = nil
	if n.start(); answers(own) {
		t.Error("it listens without being asked")
	}
}
