package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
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

func flush(sinks []Sink) {
	for _, sink := range sinks {
		sink.Flush()
	}
}

// deliver queues a batch's messages, and returns the sinks other than the sender's that have any.
func (r *runner) deliver(from *Visitor, sends []room.Send) (unflushed []Sink) {
	// Racers each get their own mix of the same messages.
	var encoded map[protocol.Message][]byte
	if len(sends) > 2 {
		encoded = map[protocol.Message][]byte{}
	}
	for _, send := range sends {
		objects := encodeAll(send, encoded)
		for _, conn := range send.To {
			if from != nil && conn == from.conn {
				from.send(objects, len(send.Messages))
			} else if v := r.seats[conn]; v != nil {
				v.send(objects, len(send.Messages))
				unflushed = append(unflushed, v.sink)
			}
		}
	}
	return unflushed
}

// encodeAll keeps what it has encoded in a map, unless that is nil.
func encodeAll(send room.Send, encoded map[protocol.Message][]byte) (objects []byte) {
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
		objects = append(append(objects, object...), ',')
	}
	return objects[:len(objects)-1]
}

// Encode returns a message as one JSON object.
func Encode(re *int64, message protocol.Message) []byte {
	object, err := protocol.AppendMessage(nil, re, message)
	if err != nil {
		panic(err) // only a game that writes broken JSON gets here
	}
	return object
}

// A hold keeps a visitor's messages back while their request is on its way to
// disk. It is guarded by the lock of the room that they are in.
type hold struct {
	holding bool
	held    []heldMessages
}

type heldMessages struct {
	objects []byte
	count   int
}

func (v *Visitor) send(objects []byte, count int) {
	if v.holding {
		v.held = append(v.held, heldMessages{objects, count})
	} else {
		v.sink.Send(objects, count)
	}
}

func (v *Visitor) release() {
	for _, messages := range v.held {
		v.sink.Send(messages.objects, messages.count)
	}
	v.hold = hold{}
}
