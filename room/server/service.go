package server

import (
	"context"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
)

// A service is all the rooms there are: one process's, or a cluster's.
type service interface {
	director.Rooms
	visit(hub.Sink) visitor
	Listings() []protocol.Listing
	erase(player string) error
	Seek(context.Context, match.Ticket) match.Answer
	// Shut closes a room if it is this process's, and reports whether it was.
	Shut(code string) bool
	// Whole reports whether this process has the records, and the key by which it knows players.
	Whole() bool
	// Upgraded reports whether documents may be written, which no node of an earlier release can read.
	Upgraded() bool
	health() (connected, saving bool)
}

// alone is a server that is in no cluster.
type alone struct {
	*hub.Hub
	*match.Queue
}

func (alone) Directs() bool                 { return true }
func (alone) CatchUp()                      {}
func (alone) Whole() bool                   { return true }
func (alone) Upgraded() bool                { return true }
func (a alone) health() (_, saving bool)    { return true, !a.Health().Failing }
func (a alone) visit(sink hub.Sink) visitor { return loneVisitor{a.Visit(sink)} }

func (a alone) erase(player string) error {
	a.Erase(player)
	return nil
}

// A loneVisitor has no other node to pass a frame on to.
type loneVisitor struct{ *hub.Visitor }

func (v loneVisitor) Do(who hub.Identity, id *int64, request protocol.Request, _ []byte) *protocol.Error {
	return v.Visitor.Do(who, id, request)
}

// clustered is a server that is a node.
type clustered struct {
	*cluster.Node
	hub *hub.Hub
}

func (c clustered) FreeCode() (string, *protocol.Error) { return c.hub.FreeCode() }
func (c clustered) health() (connected, saving bool)    { return c.Health() }
func (c clustered) visit(sink hub.Sink) visitor         { return c.Visit(sink) }
func (c clustered) erase(player string) error           { return c.Erase(player) }
