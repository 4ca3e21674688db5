package client

import (
	"sync"

	"github.com/flagrace/flagrace/protocol"
)

const maxEvents = 1000

// events queues messages for Next. The socket is always read, even if Next is
// never called, since replies and heartbeats come the same way.
type events struct {
	mu      sync.Mutex
	queue   []protocol.Message
	overrun bool
	arrived chan struct{}
}

func newEvents() events { return events{arrived: make(chan struct{}, 1)} }

func (e *events) add(message protocol.Message) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.queue) >= maxEvents {
		e.queue, e.overrun = nil, true
	}
	switch message.(type) {
	case *protocol.Room, *protocol.Error: // an error here says that the room is gone
		e.overrun = false
	}
	if !e.overrun {
		e.queue = append(e.queue, message)
	}
	e.signal()
}

// take returns the oldest message, if any, or that some were lost and only a snapshot will do.
func (e *events) take() (message protocol.Message, overrun bool) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if len(e.queue) > 0 {
		message, e.queue = e.queue[0], e.queue[1:]
		e.signal() // another caller may be waiting
	}
	return message, e.overrun
}

// reset forgets the news of a room that has been left.
func (e *events) reset() {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue, e.overrun = nil, false
}

func (e *events) signal() {
	select {
	case e.arrived <- struct{}{}:
	default:
	}
}
