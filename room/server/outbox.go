package server

import (
	"bytes"
	"context"
	"sync"

	"github.com/coder/websocket"
)

// An outbox is a socket's queue of messages, bounded in bytes. It has a
// goroutine only while there is something to write, and all that has queued up
// goes out as one frame.
type outbox struct {
	ws *websocket.Conn

	mu      sync.Mutex
	queue   [][]byte
	objects int
	bytes   int
	writing bool
	// code and reason are set once the socket is to be closed.
	code   websocket.StatusCode
	reason string
}

func (o *outbox) Send(objects []byte, count int) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case o.code != 0:
		return
	case o.bytes+len(objects) > maxQueuedBytes:
		o.queue, o.code, o.reason = nil, websocket.StatusTryAgainLater, "you fell too far behind: join again"
	default:
		o.queue, o.objects, o.bytes = append(o.queue, objects), o.objects+count, o.bytes+len(objects)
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
		o.mu.Lock()
		queue, objects, code, reason := o.queue, o.objects, o.code, o.reason
		o.queue, o.objects, o.bytes = nil, 0, 0
		o.writing = len(queue) > 0 || code != 0
		o.mu.Unlock()
		if len(queue) == 0 {
			if code != 0 {
				_ = o.ws.Close(code, reason)
			}
			return
		}
		o.write(queue, objects)
	}
}

var frames = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// write ends the connection if it fails, which its reader then notices.
func (o *outbox) write(queue [][]byte, objects int) {
	frame := queue[0]
	if objects > 1 {
		buffer := frames.Get().(*bytes.Buffer)
		defer frames.Put(buffer)
		buffer.Reset()
		separator := byte('[')
		for _, part := range queue {
			buffer.WriteByte(separator)
			buffer.Write(part)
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
