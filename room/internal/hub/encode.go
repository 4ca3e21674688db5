package hub

import (
	"bytes"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A form is how a visitor is sent messages.
type form struct {
	// watchCode is the one by which they have joined, or "".
	watchCode string
	packed    bool
}

// An encoder keeps what it has encoded for one batch, unless it is nil.
type encoder map[encoding][]byte

// An encoding is of one message, or in the packed form of two in a row: a round's result and the snapshot that repeats it are deflated together.
type encoding struct {
	messages [2]protocol.Message
	form     form
}

// send returns a send's messages as [Sink.Send] takes them.
func (e encoder) send(send *room.Send, f form) (objects []byte, count int) {
	switch {
	case !f.packed:
		return e.join(send, send.Messages, f.watchCode), len(send.Messages)
	case send.Remarks != nil:
		return e.record(send, send.Messages, f), Packed
	}
	return protocol.AppendPacked(make([]byte, 0, 16+16*len(send.Messages)), send.Re, send.Messages, func(some []protocol.Message) []byte { return e.record(send, some, f) }), Packed
}

// join returns JSON objects with commas between them.
func (e encoder) join(send *room.Send, messages []protocol.Message, watchCode string) []byte {
	parts := make([][]byte, len(messages))
	for i, message := range messages {
		parts[i] = e.once(send, messages[i:i+1], form{watchCode: watchCode}, func() []byte {
			if watchCode != "" {
				message = masked(message, watchCode)
			}
			return encode(send.Re, send.Remarks, message)
		})
	}
	if len(parts) == 1 {
		return parts[0]
	}
	return bytes.Join(parts, []byte{','})
}

// record returns the packed record that holds some messages as JSON.
func (e encoder) record(send *room.Send, messages []protocol.Message, f form) []byte {
	return e.once(send, messages, f, func() []byte {
		objects := e.join(send, messages, f.watchCode)
		if len(messages) > 1 {
			objects = slices.Concat([]byte("["), objects, []byte("]"))
		}
		return protocol.PackJSON(objects)
	})
}

// once returns what has been made of the same messages before, if they can be shared.
func (e encoder) once(send *room.Send, messages []protocol.Message, f form, encode func() []byte) []byte {
	key := encoding{form: f}
	if copy(key.messages[:], messages) < len(messages) || e == nil || send.Re != nil || send.Remarks != nil {
		return encode()
	}
	if e[key] == nil {
		e[key] = encode()
	}
	return e[key]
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

func (r *runner) setForm(v *Visitor, f form) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if v.form != f {
		v.form = f
		r.disperse()
	}
}
