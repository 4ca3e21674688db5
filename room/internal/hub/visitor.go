package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// A Sink is the sending side of a connection. Its methods must not block.
type Sink interface {
	// Send queues that many JSON objects, joined by commas. The bytes are shared
	// with other sinks.
	Send(objects []byte, count int)
	// Close ends the connection with a WebSocket close code, after what is queued.
	Close(code int, reason string)
}

// A Visitor is one connection, which is in at most one room. It is for use by
// one goroutine.
type Visitor struct {
	// Player, Name and Bot say who the connection is.
	Player, Name string
	Bot          bool

	hub  *Hub
	conn room.Conn
	sink Sink
	in   *runner
}

// Visit returns a visitor who is in no room yet.
func (h *Hub) Visit(sink Sink) *Visitor {
	return &Visitor{hub: h, conn: room.Conn(h.conns.Add(1)), sink: sink}
}

// InRoom reports whether the visitor has a seat.
func (v *Visitor) InRoom() bool { return v.in != nil }

// Do hands a request to its room, which answers it, or returns why it cannot.
//
// Slow work that the request causes is done here, outside the room's lock: this
// visitor's next request waits for it, and nobody else does.
func (v *Visitor) Do(id *int64, request protocol.Request) *protocol.Error {
	if quick, ok := request.(*protocol.Quick); ok {
		return v.quick(id, quick.Game)
	}
	setup, err := v.hub.setUp(request)
	if err != nil {
		return err
	}
	return v.enter(id, request, setup)
}

func (v *Visitor) enter(id *int64, request protocol.Request, setup room.Setup) *protocol.Error {
	r, err := v.roomFor(request, setup)
	if err != nil {
		return err
	}
	if r != v.in {
		v.drop(true)
	}
	result := r.run(v, room.Request{Sender: room.Sender{Conn: v.conn, ID: id}, Player: v.Player, Name: v.Name, Bot: v.Bot, Body: request, Setup: setup})
	if v.in = nil; result.seated {
		v.in = r
	}
	if result.closed {
		return noSuchRoom(r.code)
	}
	return nil
}

// roomFor makes sure of a seat in a new room before the old one is given up.
func (v *Visitor) roomFor(request protocol.Request, setup room.Setup) (*runner, *protocol.Error) {
	switch request := request.(type) {
	case *protocol.Create:
		if v.Bot {
			return nil, protocol.Errorf(protocol.NotAllowed, "a bot cannot open a room: have it join one")
		}
		r, err := v.hub.open(request, setup)
		if err == nil && setup.Daily != nil {
			if err = v.beginDaily(request.Settings.Game, *setup.Daily); err != nil {
				r.shut()
			}
		}
		return r, err
	case *protocol.Join:
		r, err := v.hub.find(request.Code)
		if err != nil {
			return nil, err
		}
		return r, r.refuses(v.Player, request)
	}
	if v.in == nil {
		return nil, protocol.Errorf(protocol.NotInRoom, "you are not in a room: create or join one first")
	}
	return v.in, nil
}

// Close says that the connection is gone. Its seat waits for the player.
func (v *Visitor) Close() { v.drop(false) }

func (v *Visitor) drop(forGood bool) {
	if v.in != nil {
		v.in.run(v, room.Drop{Conn: v.conn, ForGood: forGood})
		v.in = nil
	}
}
