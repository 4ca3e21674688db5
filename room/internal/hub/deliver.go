package hub

import (
	"bytes"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// A Sink is the sending side of a connection. Its methods must not block.
type Sink interface {
	// Send queues that many JSON objects, joined by commas. The bytes are shared
	// with other sinks. It is called under a room's lock, which fixes the order.
	Send(objects []byte, count int)
	// Flush writes what is queued. It is called outside the lock.
	Flush()
	// Close ends the connection with a WebSocket close code, after what is queued.
	Close(code int, reason string)
}

// Flush flushes each sink.
func Flush(sinks []Sink) {
	for _, sink := range sinks {
		sink.Flush()
	}
}

// FlushInBackground is [Flush] for a caller who must not be held up by many sinks.
func FlushInBackground(supervisor *supervise.Supervisor, sinks []Sink) {
	supervisor.Go(supervise.Work{Kind: supervise.Connection}, func() { Flush(sinks) })
}

// A Relayed sink is a connection to another node, on a link that it shares with others.
type Relayed interface {
	Sink
	Link() Link
}

// A Link can send one copy of a message for many of its sinks.
type Link interface {
	// Group returns a sink that stands for them all. Closing it closes none of them.
	Group(sinks []Relayed) Sink
}

// A crowd is a [room.Crowd] as sinks.
type crowd struct {
	of *room.Crowd
	// sinks has one for each visitor here, and one of the groups for each link.
	sinks, groups []Sink
}

func (r *runner) gather(of *room.Crowd) {
	r.disperse()
	r.crowd.of = of
	links := map[Link][]Relayed{}
	for _, conn := range of.Conns {
		v := r.seats[conn]
		if v == nil {
			continue
		}
		if relayed, ok := v.sink.(Relayed); v.gateClosed {
			r.crowd.sinks = append(r.crowd.sinks, gatedSink{v.sink, v})
		} else if ok {
			links[relayed.Link()] = append(links[relayed.Link()], relayed)
		} else {
			r.crowd.sinks = append(r.crowd.sinks, v.sink)
		}
	}
	for link, sinks := range links {
		r.crowd.groups = append(r.crowd.groups, link.Group(sinks))
	}
	r.crowd.sinks = append(r.crowd.sinks, r.crowd.groups...)
}

func (r *runner) disperse() {
	for _, group := range r.crowd.groups {
		group.Close(0, "")
	}
	r.crowd = crowd{}
}

// deliver queues a batch's messages, and returns the sinks that have any, the sender's aside.
func (r *runner) deliver(from *Visitor, sends []room.Send) (unflushed []Sink) {
	// Racers each get their own mix of the same messages.
	var encoded map[protocol.Message][]byte
	if len(sends) > 2 {
		encoded = map[protocol.Message][]byte{}
	}
	for _, send := range sends {
		objects, count := encodeAll(send, encoded), len(send.Messages)
		switch {
		case send.Crowd != nil:
			if send.Crowd != r.crowd.of {
				r.gather(send.Crowd)
			}
			for _, sink := range r.crowd.sinks {
				sink.Send(objects, count)
			}
			unflushed = append(unflushed, r.crowd.sinks...)
		case from != nil && send.To == from.conn:
			from.send(objects, count)
			r.noteRefusal(send.Messages)
		case r.seats[send.To] != nil:
			r.seats[send.To].send(objects, count)
			unflushed = append(unflushed, r.seats[send.To].sink)
		}
	}
	return unflushed
}

func (r *runner) noteRefusal(reply []protocol.Message) {
	for _, message := range reply {
		if refusal, ok := message.(*protocol.Error); ok {
			r.hub.Quota.Count(refusal)
		}
	}
}

// encodeAll keeps what it has encoded in a map, unless that is nil.
func encodeAll(send room.Send, encoded map[protocol.Message][]byte) []byte {
	parts := make([][]byte, 0, 8)
	for _, message := range send.Messages {
		var object []byte
		if send.Re != nil || encoded == nil {
			object = Encode(send.Re, message)
		} else if object = encoded[message]; object == nil {
			object = Encode(nil, message)
			encoded[message] = object
		}
		if len(send.Messages) == 1 {
			return object
		}
		parts = append(parts, object)
	}
	return bytes.Join(parts, []byte{','})
}

// Encode returns a message as one JSON object.
func Encode(re *int64, message protocol.Message) []byte {
	object, err := protocol.AppendMessage(make([]byte, 0, 256), re, message)
	if err != nil {
		panic(err) // only a game that writes broken JSON gets here
	}
	return object
}
