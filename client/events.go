package client

import (
	"slices"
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
	// started and ended are the last rounds that the caller has heard start and end.
	started, ended int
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
		if message = e.missed(e.queue[0]); message == nil {
			message, e.queue = e.queue[0], e.queue[1:]
		}
		e.hear(message)
		e.signal() // another caller may be waiting
	}
	return message, e.overrun
}

// missed returns the start or end of a round that a snapshot shows and the caller has not heard.
func (e *events) missed(next protocol.Message) protocol.Message {
	room, ok := next.(*protocol.Room)
	switch {
	case !ok:
	case len(room.Racers) > 0 && room.Round > e.started:
		return &room.Started
	case room.Ended != nil && room.Round > e.ended:
		return room.Ended
	}
	return nil
}

func (e *events) hear(message protocol.Message) {
	switch message := message.(type) {
	case *protocol.Started:
		e.started = message.Round
	case *protocol.Ended:
		e.ended = message.Round
	}
}

// enter forgets the news of the last room. What the caller has from the new
// one's first snapshot is not news.
func (e *events) enter(room *protocol.Room) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.queue, e.overrun, e.started, e.ended = slices.DeleteFunc(e.queue, isOfARoom), false, 0, 0
	for missed := e.missed(room); missed != nil; missed = e.missed(room) {
		e.hear(missed)
	}
}

func isOfARoom(message protocol.Message) bool {
	switch message.(type) {
	case *protocol.EventNews, *protocol.Entry:
		return false
	}
	return true
}

func (e *events) signal() {
	select {
	case e.arrived <- struct{}{}:
	default:
	}
}
