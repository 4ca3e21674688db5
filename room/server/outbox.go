package server

import (
	"bytes"
	"context"
	"sync"

	"github.com/coder/websocket"
)

// An outbox is a socket's queue of messages, bounded in bytes. It has a
// goroutine only while there is something to write, and what has queued up
// shares a frame.
type outbox struct {
	ws *websocket.Conn

	mu      sync.Mutex
	queue   []parcel
	bytes   int
	writing bool
	// code and reason are set once the socket is to be closed.
	code   websocket.StatusCode
	reason string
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
	case o.code != 0:
		return
	case o.bytes+len(objects) > maxQueuedBytes:
		o.queue, o.code, o.reason = nil, websocket.StatusTryAgainLater, "you fell too far behind: join again"
	default:
		o.queue, o.bytes = append(o.queue, parcel{objects, count}), o.bytes+len(objects)
	}
	o.wake()
}

func (o *outbox) Close(code int, reason string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.code == 0 {
		o.code, o.reason = websocket.StatusCode(code), reason
		o.wake()
	}
}

func (o *outbox) wake() {
	if !o.writing {
		o.writing = true
		go o.drain()
	}
}

func (o *outbox) drain() {
	for {
		parcels, code, reason := o.take()
		if len(parcels) == 0 {
			if code != 0 {
				_ = o.ws.Close(code, reason)
			}
			return
		}
		o.write(parcels)
	}
}

// take returns one frame's parcels. With none, the writer's work is over.
func (o *outbox) take() ([]parcel, websocket.StatusCode, string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	n, size := 0, 0
	for ; n < len(o.queue) && (n == 0 || size+len(o.queue[n].objects) <= mergeBytes); n++ {
		size += len(o.queue[n].objects)
	}
	parcels := o.queue[:n]
	if o.queue, o.bytes = o.queue[n:], o.bytes-size; len(o.queue) == 0 {
		o.queue = nil
	}
	o.writing = n > 0 || o.code != 0
	return parcels, o.code, o.reason
}

var frames = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// write ends the connection if it fails, which its reader then notices.
func (o *outbox) write(parcels []parcel) {
	frame := parcels[0].objects
	if len(parcels) > 1 || parcels[0].count > 1 {
		buffer := frames.Get().(*bytes.Buffer)
		defer frames.Put(buffer)
		buffer.Reset()
		separator := byte('[')
		for _, part := range parcels {
			buffer.WriteByte(separator)
			buffer.Write(part.objects)
			separator = ','
		}
		buffer.WriteByte(']')
		frame = buffer.Bytes()
	}
	ctx, cancel := context.WithTimeout(context.Background(), heartbeat)
	defer cancel()
	if o.ws.Write(ctx, websocket.MessageText, frame) != nil {
		_ = o.ws.CloseNow()
	}
}
