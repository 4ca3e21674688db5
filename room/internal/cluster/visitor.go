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
	away *outbound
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
func (v *Visitor) Do(call hub.Call) (refusal *protocol.Error) {
	t := v.node.current()
	if t == nil {
		return hub.ErrCutOff
	}
	owner := t.id
	switch request := call.Request.(type) {
	case *protocol.Create, *protocol.Quick:
	case *protocol.Join:
		owner, refusal = t.route(probe{call.Who, *request})
	default:
		if v.away != nil {
			return v.relay(call)
		}
	}
	switch {
	case refusal != nil:
		return refusal
	case owner == t.id:
		return t.do(v.here, call)
	}
	return v.goTo(t.linkTo(owner), call)
}

// do hands a request to this node's hub. A join has been routed here, so its room was here just now.
func (t *term) do(v *hub.Visitor, call hub.Call) *protocol.Error {
	if t.current() != t {
		return hub.ErrCutOff
	}
	refusal := v.Do(call)
	if _, joining := call.Request.(*protocol.Join); joining && refusal != nil && refusal.Code == protocol.NoSuchRoom {
		return errMoving
	}
	return refusal
}

// goTo asks for a seat at the end of a link, and gives up the old seat only once it has the new.
func (v *Visitor) goTo(l *link, call hub.Call) *protocol.Error {
	if l == nil {
		return hub.ErrCutOff
	} else if v.away != nil && v.away.link == l {
		return v.relay(call)
	}
	next := l.newOutbound(v.sink)
	seated, refusal := next.do(call)
	if seated {
		v.here.Leave()
		v.comeBack(true)
		v.away = next
	}
	if next.release(); !seated {
		next.end(false)
	}
	return refusal
}

func (v *Visitor) relay(call hub.Call) *protocol.Error {
	seated, refusal := v.away.do(call)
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
