package cluster

import (
	"context"
	"encoding/binary"
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/flagrace/flagrace/room/internal/supervise"
)

const (
	// linkGap is the least time between a link's messages: a message costs far more
	// than a record, and a quiet link still sends at once.
	linkGap = 3 * time.Millisecond
	// A link that has nothing to say says so each beatEvery, and is cut after longestSilence.
	beatEvery      = time.Second
	longestSilence = leaseSure
	// largestBacklog bounds what waits to be sent.
	largestBacklog = 64 << 20
	countBytes     = 8
)

// A link carries all of one node's connections to the rooms of another, as a
// stream of records in numbered messages. NATS drops messages for a node that is
// slow or reconnecting, so a missing number cuts the link: its clients join again,
// as after any lost connection. An empty message cuts it too, and NATS itself sends
// one if nobody listens at the other end.
type link struct {
	term          *term
	inbox, outbox string
	life          context.Context
	cut           context.CancelFunc
	bell          chan struct{}
	// silent counts the beats since anything was heard.
	silent atomic.Int64

	mu      sync.Mutex
	backlog []byte

	// Only the subscription's goroutine uses these two.
	heard   uint64
	partial []byte

	// The node that dialled has outbounds, and the other has inbounds.
	outbounds outbounds
	inbounds  inbounds
}

// links are a term's, by inbox, and by peer for those that it dialled.
type links struct {
	mu              sync.Mutex
	closed          bool
	byInbox, byPeer map[string]*link
}

func (ls *links) close() {
	ls.mu.Lock()
	defer ls.mu.Unlock()
	ls.closed = true
}

// open needs the lock of the links, and returns nil once the term is over.
func (t *term) open(inbox, outbox string) *link {
	if t.links.closed {
		return nil
	}
	l := &link{term: t, inbox: inbox, outbox: outbox, bell: make(chan struct{}, 1)}
	l.outbounds.all, l.outbounds.groups, l.inbounds.all = map[uint64]*outbound{}, map[uint64][]*outbound{}, map[uint64]*inbound{}
	l.life, l.cut = context.WithCancel(t.ctx)
	t.links.byInbox[inbox] = l
	t.tasks.Go(supervise.Work{Kind: supervise.Service, ID: "link"}, l.run)
	return l
}

func (t *term) linkTo(peer string) *link {
	t.links.mu.Lock()
	defer t.links.mu.Unlock()
	l := t.links.byPeer[peer]
	if l == nil || l.life.Err() != nil {
		name := "." + newID()
		if l = t.open(linkSubject+t.id+name, linkSubject+peer+name); l != nil {
			t.links.byPeer[peer] = l
		}
	}
	return l
}

func (t *term) hear(message *nats.Msg) {
	var count uint64
	if len(message.Data) >= countBytes {
		count = binary.BigEndian.Uint64(message.Data)
	}
	t.links.mu.Lock()
	l := t.links.byInbox[message.Subject]
	if l == nil && count == 1 && strings.HasPrefix(message.Reply, linkSubject) {
		l = t.open(message.Subject, message.Reply)
	}
	t.links.mu.Unlock()
	if l == nil || l.life.Err() != nil {
		return
	}
	if l.heard++; count != l.heard {
		l.cut()
		return
	}
	l.silent.Store(0)
	l.read(message.Data[countBytes:])
}

func (l *link) read(stream []byte) {
	if len(l.partial) > 0 {
		stream = append(l.partial, stream...)
	}
	r, rest, ok := cutRecord(stream)
	for ; ok; r, rest, ok = cutRecord(rest) {
		if r.kind < kindSend {
			l.inbounds.take(l, r)
		} else {
			l.outbounds.take(r)
		}
	}
	l.partial = rest
	l.outbounds.flush(l.term.Supervisor)
}

// put queues a record, and never blocks.
func (l *link) put(r record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.backlog) > largestBacklog {
		l.cut()
		return
	}
	if len(l.backlog) == 0 {
		select {
		case l.bell <- struct{}{}:
		default:
		}
	}
	l.backlog = r.appendTo(l.backlog)
}

func (l *link) run() {
	defer l.end()
	beats := time.NewTicker(beatEvery)
	defer beats.Stop()
	var sent uint64
	var stream, message []byte
	for over := false; !over; time.Sleep(linkGap) {
		select {
		case <-l.bell:
		case <-beats.C:
			stream, message = nil, nil // after a burst, they may be large
			over = l.silent.Add(1) > int64(longestSilence/beatEvery)
		case <-l.life.Done():
			over = true // what a stopping hub said last still goes out
		}
		l.mu.Lock()
		stream, l.backlog = l.backlog, stream[:0]
		l.mu.Unlock()
		for rest, first := stream, true; first || len(rest) > 0; first = false {
			size := min(len(rest), l.term.largestBody())
			sent++
			message, rest = append(binary.BigEndian.AppendUint64(message[:0], sent), rest[:size]...), rest[size:]
			if l.term.conn.PublishRequest(l.outbox, l.inbox, message) != nil {
				return
			}
		}
	}
}

func (l *link) end() {
	l.cut()
	_ = l.term.conn.Publish(l.outbox, nil) // or else the silence tells
	all := &l.term.links
	all.mu.Lock()
	delete(all.byInbox, l.inbox)
	maps.DeleteFunc(all.byPeer, func(_ string, other *link) bool { return other == l })
	all.mu.Unlock()
	l.outbounds.end()
	l.inbounds.end()
}
