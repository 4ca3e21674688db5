package cluster

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// A Visitor is a [hub.Visitor] who can also be in a room of another node.
type Visitor struct {
	node *Node
	sink hub.Sink
	here *hub.Visitor
	// away is nil unless the visitor's room is another node's.
	away *stay
}

// Visit returns a visitor who is in no room yet.
func (n *Node) Visit(sink hub.Sink) *Visitor {
	v := &Visitor{node: n, sink: sink, here: n.hub.Visit(sink)}
	v.here.Moving = func() { v.comeBack(true) }
	return v
}

// InRoom reports whether the visitor has a seat.
func (v *Visitor) InRoom() bool { return v.away != nil || v.here.InRoom() }

// Do is [hub.Visitor.Do] on whichever node the request is for. A new room runs where it is asked for.
func (v *Visitor) Do(who hub.Identity, id *int64, request protocol.Request) (refusal *protocol.Error) {
	t := v.node.current()
	if t == nil {
		return hub.ErrCutOff
	}
	owner := t.id
	switch request := request.(type) {
	case *protocol.Create:
	case *protocol.Join:
		owner, refusal = t.route(probe{who, *request})
	case *protocol.Quick:
		if game, err := t.hub.Games.Find(request.Game); err == nil {
			owner = t.matchmaker(game.Name())
		}
	default:
		if v.away != nil {
			return v.relay(who, id, request)
		}
	}
	switch {
	case refusal != nil:
		return refusal
	case owner == t.id:
		return t.do(v.here, who, id, request)
	case owner == "" || !v.goTo(t.lineTo(owner)):
		return hub.ErrCutOff
	}
	return v.relay(who, id, request)
}

// do hands a request to this node's hub. A join has been routed here, so its room was here just now.
func (t *term) do(v *hub.Visitor, who hub.Identity, id *int64, request protocol.Request) *protocol.Error {
	if t.current() != t {
		return hub.ErrCutOff
	}
	refusal := v.Do(who, id, request)
	if _, joining := request.(*protocol.Join); joining && refusal != nil && refusal.Code == protocol.NoSuchRoom {
		return errMoving
	}
	return refusal
}

// goTo gives up any seat that is not at the end of a line, unless there is no line.
func (v *Visitor) goTo(l *line) bool {
	if l != nil && (v.away == nil || v.away.line != l) {
		v.here.Leave()
		v.comeBack(true)
		v.away = l.newStay(v.sink)
	}
	return l != nil
}

func (v *Visitor) relay(who hub.Identity, id *int64, request protocol.Request) *protocol.Error {
	seated, refusal := v.away.do(who, id, request)
	if !seated {
		v.comeBack(false)
	}
	return refusal
}

func (v *Visitor) comeBack(forGood bool) {
	if v.away != nil {
		v.away.end(forGood)
		v.away = nil
	}
}

// Close says that the connection is gone. Its seat waits for the player.
func (v *Visitor) Close() {
	v.comeBack(false)
	v.here.Close()
}
