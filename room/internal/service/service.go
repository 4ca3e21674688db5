// Package service is all the rooms that there are, whether one process runs them or a cluster does.
// The rest of the server does not know which.
package service

import (
	"context"
	"encoding/json"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
)

// A Service is safe for concurrent use.
type Service interface {
	director.Rooms
	// Hub has the rooms that run in this process.
	Hub() *hub.Hub
	// Open takes up the rooms that were open before, or begins to join the cluster. Close must follow, even if it fails.
	Open(context.Context, Process) error
	// Await reports true once people can play, or false if ctx ends first. It calls waiting if that will not be at once.
	Await(ctx context.Context, waiting func()) bool
	Close()

	Visit(hub.Sink) Visitor
	Listings() []protocol.Listing
	Erase(player string) error
	Seek(context.Context, match.Ticket) match.Answer
	// Shut closes a room if it is this process's, and reports whether it was.
	Shut(code string) bool
	// AskAll returns each process's answer to a question by its name, or nil for one that has given none in time.
	AskAll(question json.RawMessage) map[string]json.RawMessage
	// Shared reports whether there may be other processes, which it takes a round trip to ask.
	Shared() bool
	// Whole reports whether this process has the records, and the key by which it knows players.
	Whole() bool
	Health() (connected, saving bool)
}

// A Visitor is one connection's way into rooms, as [hub.Visitor] describes it.
type Visitor interface {
	Do(hub.Call) *protocol.Error
	InRoom() bool
	Close()
}

// A Process is the rest of the server that a service runs in.
type Process = cluster.Process
