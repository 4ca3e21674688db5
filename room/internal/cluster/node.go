// Package cluster makes several processes one service, on NATS with JetStream.
// docs/cluster.md has the design and what it assumes of NATS.
package cluster

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Config is what a node is made from.
type Config struct {
	NATS       Access
	Store      *storage.Store
	Log        *slog.Logger
	Supervisor *supervise.Supervisor
}

// A Process is the rest of the server that a node runs in.
type Process interface {
	// Answer is given the questions of [Node.AskAll], and returns what is sent back as JSON.
	Answer(question []byte) any
	// Announce is told each time that the node loses or regains the cluster. It must not block.
	Announce(available bool)
}

// A Node is this process's part in a cluster. It is safe for concurrent use.
type Node struct {
	Config
	hub     *hub.Hub
	process Process
	// queue is used for the pools whose seekers come to this node.
	queue *match.Queue
	// life ends when the node is closed.
	life    context.Context
	end     context.CancelFunc
	running *supervise.Group
	// nats is made once, and then reconnects by itself.
	nats *nats.Conn
	// term is the latest, or nil before the first.
	term atomic.Pointer[term]
	// joined says that the node has had a term, and loading that its file is being replaced.
	joined, loading atomic.Bool
	// waited says that a try to join has failed.
	waited bool
	// stuck says that the latest changes could not be applied to this node's file.
	stuck atomic.Bool
	// tried is closed once the node has joined, or has failed to while no founding is under way, and ready once it has joined.
	tried, ready           chan struct{}
	closeTried, closeReady func()
	// founding is valid while this node is trying to found the cluster from its records.
	founding *nats.Subscription
}

// Tried is closed once the node has joined its cluster, or has found that it cannot just now.
func (n *Node) Tried() <-chan struct{} { return n.tried }

// Ready is closed once the node has joined its cluster, and before [Node.Tried] if that was at its first try.
func (n *Node) Ready() <-chan struct{} { return n.ready }

// New returns a node that has yet to [Node.Join], and must be closed.
func New(config Config) *Node {
	n := &Node{Config: config, tried: make(chan struct{}), ready: make(chan struct{})}
	n.life, n.end = context.WithCancel(context.Background())
	n.closeTried, n.closeReady = sync.OnceFunc(func() { close(n.tried) }), sync.OnceFunc(func() { close(n.ready) })
	n.running = n.Supervisor.Group(0)
	n.Store.Share(sharedLog{n})
	return n
}

// A mistake is a reason for not joining that only the operator can put right.
type mistake struct{ error }

// joinWait is how long a starting server waits to join before it serves, and says that it has not.
const joinWait = 3 * time.Second

// Join keeps the node in the cluster from now on. It fails only if its first try
// soon finds a mistake in the settings or the data directory.
func (n *Node) Join(ctx context.Context, rooms *hub.Hub, process Process) error {
	n.hub, n.process, n.queue = rooms, process, match.New(match.HubRooms{Hub: rooms}, n.Supervisor)
	first := make(chan error, 1)
	n.running.Keep(n.life, "cluster", func() {
		t, err := n.beginTerm()
		select {
		case first <- err:
		default: // it has been started again
		}
		if _, fatal := errors.AsType[mistake](err); fatal {
			pause(n.life, joinWait) // so as not to log what Join is about to return
		}
		n.remain(t, err)
	})
	select {
	case err := <-first:
		if _, fatal := errors.AsType[mistake](err); fatal {
			return err
		}
	case <-time.After(joinWait):
	case <-ctx.Done():
	}
	return nil
}

const rejoinEvery = 500 * time.Millisecond

func (n *Node) remain(t *term, err error) {
	var said string
	var saidAt time.Time
	for ; t != nil || n.life.Err() == nil; t, err = n.beginTerm() {
		if t != nil {
			n.closeReady()
		}
		if !errors.Is(err, errBeingFounded) && !n.founding.IsValid() {
			n.closeTried()
		}
		if t == nil {
			if err.Error() != said || time.Since(saidAt) > time.Minute {
				said, saidAt = err.Error(), time.Now()
				n.Log.Error("this node cannot join its cluster, and keeps trying", "error", err)
			}
			n.waited = true
			pause(n.life, rejoinEvery)
			continue
		}
		t.serve()
	}
}

// serve returns once the term is over.
func (t *term) serve() {
	defer t.finish()
	t.Log.Info("this node is in the cluster", "node", t.id)
	t.process.Announce(true)
	if t.keepLease(); t.life.Err() == nil {
		t.Log.Error("this node has lost its lease, and gives its rooms up", "node", t.id)
		t.process.Announce(false)
	}
}

// relayed is the work of answering another node.
var relayed = supervise.Work{Kind: supervise.Request, ID: "from another node"}

// Close must follow the hub's, which hands its rooms over through the journal.
func (n *Node) Close() {
	n.end()
	n.running.Wait()
	if n.nats != nil {
		n.nats.Close()
	}
}

// current returns the term for as long as its lease is sure, and otherwise nil.
func (n *Node) current() *term {
	if t := n.term.Load(); t != nil && t.leased() {
		return t
	}
	return nil
}

// Whole reports whether the node has the cluster's key and its records, however old.
func (n *Node) Whole() bool { return n.joined.Load() && !n.loading.Load() }

// Health reports whether NATS answers, and whether the node's own file is being kept.
func (n *Node) Health() (connected, saving bool) {
	t := n.current()
	return t != nil && t.conn.IsConnected(), !n.stuck.Load()
}

// pause reports whether ctx outlasted it.
func pause(ctx context.Context, wait time.Duration) bool {
	select {
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
