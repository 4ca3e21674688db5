package cluster

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"encoding/json"
	"sync"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// An outbound is a socket of this node's while it is in a room of another's.
type outbound struct {
	link *link
	conn uint64
	sink hub.Sink
	// who is what the other node has been told.
	who  caller
	done chan record
	// over is guarded by the lock of the outbounds.
	over bool
}

// outbounds are those on one link.
type outbounds struct {
	mu     sync.Mutex
	last   uint64
	all    map[uint64]*outbound
	groups map[uint64][]*outbound
	// unflushed is for the subscription's goroutine alone.
	unflushed []hub.Sink
}

// groupBit keeps the numbers of groups apart from those of connections.
const groupBit = 1

// newOutbound holds back what its room sends until [outbound.release].
func (l *link) newOutbound(sink hub.Sink) *outbound {
	ss := &l.outbounds
	ss.mu.Lock()
	defer ss.mu.Unlock()
	ss.last += 2 * groupBit
	s := &outbound{link: l, conn: ss.last, sink: &deferredSink{Sink: sink}, done: make(chan record, 1)}
	ss.all[s.conn] = s
	return s
}

// A deferredSink keeps what it is sent. The lock of the outbounds guards it.
type deferredSink struct {
	hub.Sink
	sends []func()
}

func (h *deferredSink) Send(objects []byte, count int) {
	h.sends = append(h.sends, func() { h.Sink.Send(objects, count) })
}

// release sends what has been held back, and holds back no more.
func (s *outbound) release() {
	deferred := s.sink.(*deferredSink)
	defer deferred.Flush()
	s.link.outbounds.mu.Lock()
	defer s.link.outbounds.mu.Unlock()
	for _, send := range deferred.sends {
		send()
	}
	s.sink = deferred.Sink
}

// do waits for the other node, so that requests are answered in order as they are here.
func (s *outbound) do(call hub.Call) (seated bool, refusal *protocol.Error) {
	if who := (caller{call.Who, call.Remarks}); who != s.who {
		body, _ := json.Marshal(who) // it is strings, bools and a number
		s.link.put(record{kind: kindWho, conn: s.conn, body: body})
		s.who = who
	}
	request, _ := protocol.EncodeRequest(*cmp.Or(call.ID, new(int64)), call.Request) // it has been read from JSON
	s.link.put(record{kindRequest, s.conn, flag(call.ID != nil), request})
	select {
	case done := <-s.done:
		if len(done.body) > 0 && json.Unmarshal(done.body, &refusal) != nil {
			refusal = errMoving
		}
		return done.number == 1, refusal
	case <-s.link.life.Done():
		s.sink.Close(hub.CloseMoved, hub.Moving) // whether the request was carried out is not known
		return false, errMoving
	}
}

// end returns once nothing more will be sent to the sink.
func (s *outbound) end(forGood bool) {
	s.link.put(record{kind: kindGone, conn: s.conn, number: flag(forGood)})
	ss := &s.link.outbounds
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s.over = true
	delete(ss.all, s.conn)
}

func (ss *outbounds) take(r record) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	switch s := ss.all[r.conn]; {
	case r.kind == kindGroup:
		ss.group(r.conn, r.body)
	case r.kind == kindSend && r.conn&groupBit != 0:
		ss.send(r, ss.groups[r.conn]...)
	case s == nil:
	case r.kind == kindSend:
		ss.send(r, s)
	case r.kind == kindClose:
		s.sink.Close(int(r.number), string(r.body))
	case r.kind == kindDone:
		select {
		case s.done <- r:
		default:
		}
	}
}

func (ss *outbounds) group(id uint64, conns []byte) {
	delete(ss.groups, id)
	for conn, size := binary.Uvarint(conns); size > 0; conn, size = binary.Uvarint(conns) {
		if conns = conns[size:]; ss.all[conn] != nil {
			ss.groups[id] = append(ss.groups[id], ss.all[conn])
		}
	}
}

func (ss *outbounds) send(r record, to ...*outbound) {
	objects := bytes.Clone(r.body) // or a slow socket's queue would keep whole messages of the link's alive
	for _, s := range to {
		if !s.over {
			s.sink.Send(objects, int(r.number))
			ss.unflushed = append(ss.unflushed, s.sink)
		}
	}
}

// inlineFlushes is how many sockets are written to before the links are read again.
const inlineFlushes = 64

func (ss *outbounds) flush(supervisor *supervise.Supervisor) {
	if len(ss.unflushed) > inlineFlushes {
		hub.FlushInBackground(supervisor, ss.unflushed)
	} else {
		hub.Flush(ss.unflushed)
	}
	ss.unflushed = nil
}

func (ss *outbounds) end() {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for _, s := range ss.all {
		s.sink.Close(hub.CloseMoved, hub.Moving)
	}
}
