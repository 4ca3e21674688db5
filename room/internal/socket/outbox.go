package socket

import (
	"bytes"
	"sync"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/room/internal/bridge"
)

// An outbox is a socket's queue of messages, bounded in bytes. It has no
// goroutine: whoever flushes it writes, and what has queued up shares a frame.
type outbox struct {
	ws       *bridge.Socket
	maxBytes int
	// start runs a function on a goroutine of its own.
	start func(func())

	mu    sync.Mutex
	queue []parcel
	bytes int
	// closing is set once the socket is to be closed.
	closing bool
}

// A parcel is that many JSON objects, joined by commas.
type parcel struct {
	objects []byte
	count   int
}

// mergeBytes is where parcels stop sharing a frame: some WebSocket libraries
// take only 32 kB unless they are told otherwise.
const mergeBytes = 16 << 10

func (o *outbox) Send(objects []byte, count int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.closing:
	case o.bytes > 0 && o.bytes+len(objects) > o.maxBytes:
		o.queue = nil
		o.close(websocket.StatusTryAgainLater, "you fell too far behind: join again")
	default:
		o.queue, o.bytes = append(o.queue, parcel{objects, count}), o.bytes+len(objects)
	}
}

// Flush leaves the queue alone while the socket has a backlog, since the queue's
// bytes are shared and the socket's are not. The socket calls it again when it is free.
func (o *outbox) Flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for len(o.queue) > 0 && !o.ws.Busy() {
		o.writeFrame()
	}
}

func (o *outbox) Close(code int, reason string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.closing {
		o.close(websocket.StatusCode(code), reason)
	}
}

// The rest need the lock.

func (o *outbox) close(code websocket.StatusCode, reason string) {
	o.closing = true
	o.start(func() {
		defer func() { _ = o.ws.Close(code, reason) }()
		o.mu.Lock()
		defer o.mu.Unlock()
		for len(o.queue) > 0 {
			o.writeFrame()
		}
	})
}

var frames = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (o *outbox) writeFrame() {
	n, size := 0, 0
	for ; n < len(o.queue) && (n == 0 || size+len(o.queue[n].objects) <= mergeBytes); n++ {
		size += len(o.queue[n].objects)
	}
	frame := o.queue[0].objects
	if n > 1 || o.queue[0].count > 1 {
		buffer := frames.Get().(*bytes.Buffer)
		defer frames.Put(buffer)
		buffer.Reset()
		separator := byte('[')
		for _, part := range o.queue[:n] {
			buffer.WriteByte(separator)
			buffer.Write(part.objects)
			separator = ','
		}
		buffer.WriteByte(']')
		frame = buffer.Bytes()
	}
	_ = o.ws.Send(frame) // the reader notices a failure
	clear(o.queue[:n])
	if o.bytes -= size; n == len(o.queue) && cap(o.queue) <= 4 {
		o.queue = o.queue[:0]
	} else {
		o.queue = o.queue[n:]
	}
}
