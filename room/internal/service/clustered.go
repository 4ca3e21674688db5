package service

import (
	"context"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/storage"
)

type clustered struct {
	*cluster.Node
	hub *hub.Hub
}

// Clustered returns the service of a server that is a node. It sets the config's store.
func Clustered(config hub.Config, store *storage.Store, nats cluster.Access) Service {
	node := cluster.New(cluster.Config{NATS: nats, Store: store, Log: config.Log, Supervisor: config.Supervisor})
	config.Store = node.Rooms()
	return clustered{node, hub.New(config)}
}

func (c clustered) Open(ctx context.Context, process Process) error {
	return c.Join(ctx, c.hub, process)
}

// Await waits for a node that is founding its cluster, fetching its records or looking for NATS.
func (c clustered) Await(ctx context.Context, waiting func()) bool {
	select {
	case <-c.Tried():
	case <-ctx.Done():
		return false
	}
	select {
	case <-c.Ready():
	default:
		waiting()
	}
	select {
	case <-c.Ready():
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}

// Close closes the hub first, which hands its rooms over through the journal.
func (c clustered) Close() {
	c.hub.Close()
	c.Node.Close()
}

func (clustered) Shared() bool                          { return true }
func (c clustered) Hub() *hub.Hub                       { return c.hub }
func (c clustered) Visit(sink hub.Sink) Visitor         { return c.Node.Visit(sink) }
func (c clustered) FreeCode() (string, *protocol.Error) { return c.hub.FreeCode() }
