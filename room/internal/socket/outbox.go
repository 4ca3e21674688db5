package socket

import (
	"sync"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/room/internal/bridge"
	"github.com/flagrace/flagrace/room/internal/hub"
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

// A parcel is what one Send has queued.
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

// writeFrame joins the first parcels that are of one form. Several JSON objects become an array.
func (o *outbox) writeFrame() {
	n, size, packed := 0, 0, o.queue[0].count == hub.Packed
	for ; n < len(o.queue) && (n == 0 || size+len(o.queue[n].objects) <= mergeBytes && packed == (o.queue[n].count == hub.Packed)); n++ {
		size += len(o.queue[n].objects)
	}
	frame, kind, listed := bridge.NewFrame(), websocket.MessageText, !packed && (n > 1 || o.queue[0].count > 1)
	if packed {
		kind = websocket.MessageBinary
	}
	separator := byte('[')
	for _, part := range o.queue[:n] {
		if listed {
			frame.WriteByte(separator)
		}
		frame.Write(part.objects)
		separator = ','
	}
	if listed {
		frame.WriteByte(']')
	}
	_ = o.ws.Send(kind, frame) // the reader notices a failure
	clear(o.queue[:n])
	if o.bytes -= size; n == len(o.queue) && cap(o.queue) <= 4 {
		o.queue = o.queue[:0]
	} else {
		o.queue = o.queue[n:]
	}
}
