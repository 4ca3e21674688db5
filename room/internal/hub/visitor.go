package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// An Identity is who a connection is.
type Identity struct {
	Player, Name string
	// Alias is the name that a classroom gives them.
	Alias string
	// Rude is as in [room.Request].
	Rude bool
	// Bot and Ahead are as in [protocol.Hello].
	Bot, Ahead bool
	// Packed says that the socket has asked for the packed form.
	Packed bool
	// Address is whose share of slow work it uses, or "" for nobody's.
	Address string
	// Guessing says that the address has tried too many codes, and may only go back to rooms that know the player.
	Guessing bool
	// WatchCode is set on a join that has come by one. Such a join must not cost a player their seat,
	// and the visitor is then sent that code wherever the room's own would stand.
	WatchCode string
	// Group is set on a join of a group's room by one of its members.
	Group string
	// Teaches says that this group is a class which they own.
	Teaches bool
	// Groups are the ids of the player's, with spaces between, so that identities can be compared. They are set on a join by a watch code, and on the choice of an audience.
	Groups string
	// AskedAt is as in [room.Request].
	AskedAt int64
}

// A Call is a request on its way from a socket to its room. Its text has been cleaned.
type Call struct {
	Who     Identity
	Request protocol.Request
	// ID and Remarks go in the reply. Either may be nil.
	ID      *int64
	Remarks *protocol.Remarks
}

// With returns a copy of the call with another request, whose reply then answers it.
func (c *Call) With(request protocol.Request) *Call {
	return &Call{c.Who, request, c.ID, c.Remarks}
}

// A Visitor is one connection, which is in at most one room. It is for use by
// one goroutine.
type Visitor struct {
	// Moving, if set, is called when a seat in another room is sure, before anything of that room is sent.
	Moving func()

	hub  *Hub
	who  Identity
	conn room.Conn
	sink Sink
	in   *runner
	// form is guarded by the lock of the visitor's room.
	form form
	// botPlace gives back the place in the quota that is held for a bot that is being asked for, or is nil.
	botPlace func()
	gate
}

// Visit returns a visitor who is in no room yet.
func (h *Hub) Visit(sink Sink) *Visitor {
	return &Visitor{hub: h, conn: room.Conn(h.conns.Add(1)), sink: sink}
}

// InRoom reports whether the visitor has a seat.
func (v *Visitor) InRoom() bool { return v.in != nil }

func (v *Visitor) payer() quota.Job {
	return quota.Job{Lane: quota.Play, Player: v.who.Player, Address: v.who.Address}
}

// Do hands a request to its room, which answers it, or returns why it cannot.
//
// Slow work that the request causes is done here, outside the room's lock: this
// visitor's next request waits for it, and nobody else does.
func (v *Visitor) Do(call Call) *protocol.Error {
	request := call.Request
	v.who = call.Who
	if quick, ok := request.(*protocol.Quick); ok {
		return v.waitForDuel(&call, quick)
	}
	if takesWork(request) {
		if refusal := v.hub.Quota.Allows(v.payer()); refusal != nil {
			return refusal
		}
	}
	defer v.dropBotPlace()
	setup, err := v.setUp(request)
	if err != nil {
		return err
	}
	r, result, err := v.reach(&call, setup)
	if err != nil {
		return err
	}
	return v.settle(r, r.finish(v, result))
}

// reach finds a request's room, and applies it there.
func (v *Visitor) reach(call *Call, setup room.Setup) (*runner, outcome, *protocol.Error) {
	if join, ok := call.Request.(*protocol.Join); ok && join.Anonymous {
		v.hub.turnstile.Lock()
		defer v.hub.turnstile.Unlock()
	}
	r, err := v.roomFor(call.Request, setup)
	if err != nil {
		return nil, outcome{}, err
	}
	return r, v.enter(r, call, setup), nil
}

func (v *Visitor) dropBotPlace() {
	if v.botPlace != nil {
		v.botPlace()
		v.botPlace = nil
	}
}

// waitForDuel seats a visitor in a room of their own to wait in, or keeps them in the one in which they wait already. The queue is not the hub's.
func (v *Visitor) waitForDuel(call *Call, quick *protocol.Quick) *protocol.Error {
	game, err := v.hub.Games.Find(quick.Game)
	if err != nil {
		return protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	waits := false
	if r := v.in; r != nil && r.look(func() { waits = r.room.Queue() == game.Name() && r.room.Plays(v.who.Player) }) == nil && waits {
		return v.settle(r, r.finish(v, v.enter(r, call.With(&protocol.Join{Role: protocol.Player}), room.Setup{})))
	}
	r, refusal := v.open(Plan{Spec: room.Waiting(game.Name()), Settings: arrange.Quick(game)})
	if refusal != nil {
		return refusal
	}
	return v.settle(r, r.finish(v, v.enter(r, call.With(&protocol.Create{}), room.Setup{})))
}

func takesWork(request protocol.Request) bool {
	switch request := request.(type) {
	case *protocol.Create:
		return request.Solo || request.Settings.Ghost != nil
	case *protocol.Configure:
		return request.Settings.Ghost != nil
	case *protocol.Start, *protocol.AskHint:
		return true
	}
	return false
}

// enter applies a request to a room, which may be another than the visitor is in.
func (v *Visitor) enter(r *runner, call *Call, setup room.Setup) outcome {
	if r != v.in {
		if v.Leave(); v.Moving != nil {
			v.Moving()
		}
	}
	if join, ok := call.Request.(*protocol.Join); r != v.in || ok && join.Code != "" { // only a code that they have given can lift a mask
		r.setForm(v, form{call.Who.WatchCode, call.Who.Packed})
	}
	return r.apply(v, room.Request{
		Sender: room.Sender{Conn: v.conn, ID: call.ID, Remarks: call.Remarks}, Player: v.who.Player, Name: v.who.Name, Alias: v.who.Alias, Bot: v.who.Bot, AskedAt: v.who.AskedAt,
		Rude: v.who.Rude, Ahead: v.who.Ahead, Body: call.Request, Setup: setup,
	})
}

// settle notes where a request has left the visitor.
func (v *Visitor) settle(r *runner, result outcome) *protocol.Error {
	v.in = nil
	if result.seated {
		v.in = r
	}
	return result.gone
}

// roomFor makes sure of a seat in a new room before the old one is given up.
func (v *Visitor) roomFor(request protocol.Request, setup room.Setup) (*runner, *protocol.Error) {
	switch request := request.(type) {
	case *protocol.Create:
		return v.open(Plan{Spec: room.SpecFor(request), Settings: request.Settings, Setup: setup})
	case *protocol.Join:
		return v.hub.admitting(v.who, request)
	}
	if v.in == nil {
		return nil, protocol.Errorf(protocol.NotInRoom, "you are not in a room: create or join one first")
	}
	return v.in, nil
}

func (v *Visitor) open(plan Plan) (*runner, *protocol.Error) {
	if plan.Spec.ForBots = v.who.Bot; v.who.Bot && plan.Setup.Daily != nil {
		return nil, protocol.Errorf(protocol.NotAllowed, "the daily puzzle is for people: leave out daily")
	}
	r, err := v.hub.open(plan, v.who.Address)
	if err == nil && plan.Setup.Daily != nil {
		if err = v.beginDaily(plan.Settings.Game, *plan.Setup.Daily); err != nil {
			_ = r.look(r.close)
		}
	}
	return r, err
}

// Refuses returns why a player could not join a room that runs here, or nil.
func (h *Hub) Refuses(who Identity, join *protocol.Join) *protocol.Error {
	_, refusal := h.admitting(who, join)
	return refusal
}

func (h *Hub) admitting(who Identity, join *protocol.Join) (*runner, *protocol.Error) {
	r, err := h.find(join.Code)
	if err != nil {
		return nil, err
	}
	refusal := r.refuses(who, join)
	if refusal != nil && refusal.Code == protocol.Waiting {
		r.run(nil, room.Knock{Player: who.Player, Name: who.Name, Alias: who.Alias, Rude: who.Rude})
	}
	return r, refusal
}

// Close says that the connection is gone. Its seat waits for the player.
func (v *Visitor) Close() { v.drop(false) }

// Leave gives up the seat, if there is one, and sends nothing.
func (v *Visitor) Leave() { v.drop(true) }

func (v *Visitor) drop(forGood bool) {
	if v.in != nil {
		v.in.run(v, room.Drop{Conn: v.conn, ForGood: forGood})
		v.in = nil
	}
}
