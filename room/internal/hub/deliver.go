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
	// sinks has one for each visitor here, and one of the groups for each link. They are apart by the watch code that they have joined by, or "".
	sinks  map[string][]Sink
	groups []Sink
}

func (r *runner) gather(of *room.Crowd) {
	type audience struct {
		link      Link
		watchCode string
	}
	r.disperse()
	sinks, remote := map[string][]Sink{}, map[audience][]Relayed{}
	for _, conn := range of.Conns {
		v := r.seats[conn]
		if v == nil {
			continue
		}
		switch relayed, isRelayed := v.sink.(Relayed); {
		case v.gateClosed:
			sinks[v.watchCode] = append(sinks[v.watchCode], gatedSink{v.sink, v})
		case isRelayed:
			same := audience{relayed.Link(), v.watchCode}
			remote[same] = append(remote[same], relayed)
		default:
			sinks[v.watchCode] = append(sinks[v.watchCode], v.sink)
		}
	}
	r.crowd = crowd{of: of, sinks: sinks}
	for same, members := range remote {
		group := same.link.Group(members)
		r.crowd.groups, sinks[same.watchCode] = append(r.crowd.groups, group), append(sinks[same.watchCode], group)
	}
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
	for i := range sends {
		send := &sends[i]
		count := len(send.Messages)
		switch to := r.seats[send.To]; {
		case send.Crowd != nil:
			if send.Crowd != r.crowd.of {
				r.gather(send.Crowd)
			}
			for watchCode, sinks := range r.crowd.sinks {
				objects := encodeAll(send, watchCode, encoded)
				for _, sink := range sinks {
					sink.Send(objects, count)
				}
				unflushed = append(unflushed, sinks...)
			}
		case from != nil && send.To == from.conn:
			from.send(encodeAll(send, from.watchCode, encoded), count)
			r.noteRefusal(send.Messages)
		case to != nil:
			to.send(encodeAll(send, to.watchCode, encoded), count)
			unflushed = append(unflushed, to.sink)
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
func encodeAll(send *room.Send, watchCode string, encoded map[protocol.Message][]byte) []byte {
	parts := make([][]byte, 0, 8)
	for _, message := range send.Messages {
		if watchCode != "" {
			message = masked(message, watchCode)
		}
		var object []byte
		if send.Re != nil || send.Remarks != nil || encoded == nil {
			object = encode(send.Re, send.Remarks, message)
		} else if object = encoded[message]; object == nil {
			object = Encode(message)
			encoded[message] = object
		}
		if len(send.Messages) == 1 {
			return object
		}
		parts = append(parts, object)
	}
	return bytes.Join(parts, []byte{','})
}

// Encode returns a message that answers no request as one JSON object.
func Encode(message protocol.Message) []byte { return encode(nil, nil, message) }

// Reply returns the call's answer as one JSON object.
func (c *Call) Reply(message protocol.Message) []byte { return encode(c.ID, c.Remarks, message) }

func encode(re *int64, remarks *protocol.Remarks, message protocol.Message) []byte {
	object, err := protocol.AppendReply(make([]byte, 0, 256), re, remarks, message)
	if err != nil {
		panic(err) // only a game that writes broken JSON gets here
	}
	return object
}
