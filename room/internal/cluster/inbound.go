package cluster

import (
	"encoding/binary"
	"encoding/json"
	"sync"
	"sync/atomic"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// An inbound is another node's socket while it is in a room of this one's. It is that room's sink.
type inbound struct {
	remote
	// who is guarded by the lock of the inbounds.
	who caller

	mu sync.Mutex
	// visitor is nil once the inbound has gone.
	visitor *hub.Visitor
}

// inbounds are those on one link.
type inbounds struct {
	mu sync.Mutex
	// all is nil once the link has ended.
	all    map[uint64]*inbound
	groups atomic.Uint64
}

// take starts a goroutine for whatever can block. The other node sends one request of an inbound's at a time.
func (gs *inbounds) take(l *link, r record) {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	switch g := gs.all[r.conn]; {
	case gs.all == nil:
	case r.kind == kindWho:
		if g == nil {
			g = &inbound{remote: remote{l, r.conn}}
			g.visitor, gs.all[r.conn] = l.term.hub.Visit(g), g
		}
		g.who = caller{}
		if json.Unmarshal(r.body, &g.who) != nil {
			l.cut()
		}
	case g == nil:
	case r.kind == kindRequest:
		who := g.who
		l.term.Supervisor.Go(relayed, func() { g.do(who, r) })
	case r.kind == kindGone:
		delete(gs.all, r.conn)
		g.leave(r.number == 1)
	}
}

func (gs *inbounds) end() {
	gs.mu.Lock()
	defer gs.mu.Unlock()
	for _, g := range gs.all {
		g.leave(false)
	}
	gs.all = nil
}

func (g *inbound) do(who caller, r record) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.visitor == nil {
		return
	}
	done := record{kind: kindDone, conn: g.conn}
	defer func() { g.link.put(done) }()
	if !g.link.term.Supervisor.Do(supervise.Work{Kind: supervise.Connection}, func() { done = g.answer(who, r) }) {
		g.Close(hub.CloseFailed, "the request failed")
	}
}

func (g *inbound) answer(who caller, r record) record {
	done := record{kind: kindDone, conn: g.conn}
	id, request, refusal := protocol.DecodeRequest(r.body)
	if r.number == 0 {
		id = nil
	}
	if refusal == nil {
		refusal = g.link.term.do(g.visitor, hub.Call{Who: who.Who, Request: request, ID: id, Remarks: who.Remarks})
	}
	if done.number = flag(g.visitor.InRoom()); refusal != nil {
		done.body, _ = json.Marshal(refusal) // it is strings and a number
	}
	return done
}

// leave does not wait for a request that is under way.
func (g *inbound) leave(forGood bool) {
	g.link.term.Supervisor.Go(relayed, func() {
		g.mu.Lock()
		defer g.mu.Unlock()
		visitor := g.visitor
		if g.visitor = nil; forGood {
			visitor.Leave()
		} else {
			visitor.Close()
		}
	})
}

func (g *inbound) Close(code int, reason string) {
	g.link.put(record{kindClose, g.conn, uint64(code), []byte(reason)})
}

func (g *inbound) Link() hub.Link { return g.link }

// A remote is a connection or a group at the far end of a link.
type remote struct {
	link *link
	conn uint64
}

func (r remote) Send(objects []byte, count int) {
	r.link.put(record{kindSend, r.conn, uint64(count), objects})
}

// Flush has nothing to do: the link sends what it has by itself.
func (remote) Flush() {}

// A group lets a room's spectator stream cross the link once, however many watch there.
type group struct{ remote }

// Group is for [hub.Link].
func (l *link) Group(sinks []hub.Relayed) hub.Sink {
	g := group{remote{l, l.inbounds.groups.Add(2*groupBit) | groupBit}}
	var conns []byte
	for _, sink := range sinks {
		conns = binary.AppendUvarint(conns, sink.(*inbound).conn)
	}
	l.put(record{kind: kindGroup, conn: g.conn, body: conns})
	return g
}

func (g group) Close(int, string) { g.link.put(record{kind: kindGroup, conn: g.conn}) }
