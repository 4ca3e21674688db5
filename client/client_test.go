package client

import (
	"testing"

	"github.com/flagrace/flagrace/protocol"
)

func TestAnyOfAServersAddressesFindsItsSocket(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:8080":                  "http://localhost:8080/ws",
		"ws://localhost:8080/ws":                 "ws://localhost:8080/ws",
		"https://example.com/games/":             "https://example.com/games/ws",
		"https://example.com/games/r/BCDFGH?x#y": "https://example.com/games/ws",
		"localhost:8080":                         "",
	} {
		if got, err := SocketURL(address); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: got %q, %v", address, got, err)
		}
	}
}

func TestUnreadMessagesGiveWayToASnapshot(t *testing.T) {
	e := newEvents()
	for range maxEvents + 5 {
		e.add(&protocol.Moved{})
	}
	if message, overrun := e.take(); message != nil || !overrun {
		t.Fatalf("got %v, %v; want only the overrun", message, overrun)
	}
	snapshot := &protocol.Room{}
	e.add(snapshot)
	if message, overrun := e.take(); message != snapshot || overrun {
		t.Fatalf("got %v, %v; want the snapshot", message, overrun)
	}
}

func TestSnapshotMakesUpForAMissedStartAndEnd(t *testing.T) {
	e := newEvents()
	e.enter(&protocol.Room{})
	snapshot := &protocol.Room{Started: protocol.Started{Round: 1, Racers: []protocol.Racer{{}}}, Ended: &protocol.Ended{Round: 1}}
	e.add(snapshot)
	e.add(snapshot)
	for i, want := range []protocol.Message{&snapshot.Started, snapshot.Ended, snapshot, snapshot, nil} {
		if got, _ := e.take(); got != want {
			t.Fatalf("message %d is %T, want %T", i, got, want)
		}
	}
}
