package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// A Sink is the sending side of a connection. Its methods must not block.
type Sink interface {
	// Send queues that many JSON objects, joined by commas, or with the count [Packed] some records of the
	// packed form. The bytes are shared with other sinks. It is called under a room's lock, which fixes the order.
	Send(objects []byte, count int)
	// Flush writes what is queued. It is called outside the lock.
	Flush()
	// Close ends the connection with a WebSocket close code, after what is queued.
	Close(code int, reason string)
}

// Packed stands for the count of objects where bytes are in the packed form.
const Packed = 0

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
	// sinks has one for each visitor here, and one of the groups for each link. They are apart by the form in which they are sent messages.
	sinks  map[form][]Sink
	groups []Sink
}

func (r *runner) gather(of *room.Crowd) {
	type audience struct {
		link Link
		form form
	}
	r.disperse()
	sinks, remote := map[form][]Sink{}, map[audience][]Relayed{}
	for _, conn := range of.Conns {
		v := r.seats[conn]
		if v == nil {
			continue
		}
		switch relayed, isRelayed := v.sink.(Relayed); {
		case v.gateClosed:
			sinks[v.form] = append(sinks[v.form], gatedSink{v.sink, v})
		case isRelayed:
			same := audience{relayed.Link(), v.form}
			remote[same] = append(remote[same], relayed)
		default:
			sinks[v.form] = append(sinks[v.form], v.sink)
		}
	}
	r.crowd = crowd{of: of, sinks: sinks}
	for same, members := range remote {
		group := same.link.Group(members)
		r.crowd.groups, sinks[same.form] = append(r.crowd.groups, group), append(sinks[same.form], group)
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
	var encoded encoder
	if len(sends) > 2 { // racers each get their own mix of the same messages
		encoded = encoder{}
	}
	for i := range sends {
		switch send, to := &sends[i], r.seats[sends[i].To]; {
		case send.Crowd != nil:
			if send.Crowd != r.crowd.of {
				r.gather(send.Crowd)
			}
			for form, sinks := range r.crowd.sinks {
				objects, count := encoded.send(send, form)
				for _, sink := range sinks {
					sink.Send(objects, count)
				}
				unflushed = append(unflushed, sinks...)
			}
		case from != nil && send.To == from.conn:
			from.send(encoded.send(send, from.form))
			r.noteRefusal(send.Messages)
		case to != nil:
			to.send(encoded.send(send, to.form))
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
