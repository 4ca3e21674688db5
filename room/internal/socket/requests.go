package socket

import (
	"strings"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// carryOut turns a frame into a call, and answers it if it is refused.
func (se *session) carryOut(kind websocket.MessageType, frame []byte) {
	call := &hub.Call{} // passed by pointer, since a move's way down must fit a small stack
	var refusal *protocol.Error
	switch {
	case kind == websocket.MessageText:
		call.ID, call.Request, refusal = protocol.DecodeRequest(frame)
	case se.who.Packed:
		call.ID, call.Request, refusal = protocol.UnpackMove(frame)
	default:
		refusal = protocol.Errorf(protocol.BadMessage, "requests are text frames of JSON, not binary frames")
	}
	se.server.requests.Add(1)
	if !se.admit(call.Request) {
		refusal = quota.ErrTooFast
	} else if refusal == nil {
		if _, moving := call.Request.(*protocol.Move); !moving { // which must stay cheap
			call.Remarks = remarksOn(se.Games, call.Request, frame)
		}
		refusal = se.handle(call)
	}
	if refusal != nil {
		se.Quota.Count(refusal)
		se.reply(call, refusal)
	}
}

// handle answers the requests that need no room, and cleans the text in the others.
func (se *session) handle(call *hub.Call) *protocol.Error {
	se.turn.Lock()
	defer se.turn.Unlock()
	switch request := call.Request.(type) {
	case *protocol.Ping:
		se.forgetErasedName() // so that a page that was left open hears of it within seconds
		se.reply(call, &protocol.Pong{Now: se.Clock.Millis()})
		return nil
	case *protocol.Hello:
		return se.hello(call, request)
	}
	if !se.greeted.Load() {
		return protocol.Errorf(protocol.NoHello, "send hello first")
	}
	switch call.Request.(type) {
	case *protocol.Create, *protocol.Quick, *protocol.Join, *protocol.Rename, *protocol.Follow:
		se.forgetErasedName()
	}
	switch request := call.Request.(type) {
	case *protocol.Follow:
		return se.follow(call, *request)
	case *protocol.Create, *protocol.Quick:
		if refusal := se.Quota.Spend(se.who.Address, quota.NewRooms); refusal != nil {
			return refusal
		}
	case *protocol.Rename:
		request.Name = clean.Name(request.Name)
		se.who.Name = request.Name
		se.tellSite()
		if !se.visitor.InRoom() {
			se.reply(call, &protocol.OK{})
			return nil
		}
	case *protocol.RenameMember:
		request.Name = clean.Name(request.Name)
	case *protocol.Chat:
		var cut bool
		if request.Text, cut = clean.Text(request.Text, clean.MaxChat); cut {
			return protocol.TooLong(protocol.BadMessage, "a line", clean.MaxChat)
		}
	}
	return se.passOn(call)
}

// passOn hands a call to the rooms. A search for a duel ends when the socket changes its room.
func (se *session) passOn(call *hub.Call) (refusal *protocol.Error) {
	call.Who = se.who
	changesRoom := true
	switch request := call.Request.(type) {
	case *protocol.Quick:
		if request.Rated {
			return se.queueForDuel(call, request)
		}
		refusal = se.quickRace(call, request)
	case *protocol.Join:
		refusal = se.guess(call, request)
	case *protocol.Create:
		refusal = se.visitor.Do(*call)
	case *protocol.Leave:
		se.stopSearch() // first, so that nobody is paired with one who has been told that they left
		refusal = se.visitor.Do(*call)
	case *protocol.Access:
		if request.Audience != "" && request.Audience != protocol.Nobody && se.Groups.IsPupil(se.who.Player) {
			return group.ErrPupil
		}
		call.Who.Groups = strings.Join(se.Groups.Circles(se.who.Player), " ")
		refusal, changesRoom = se.visitor.Do(*call), false
	case *protocol.RenameMember:
		call.Who.Rude = se.Policy.Current().Blocks(request.Name)
		refusal, changesRoom = se.visitor.Do(*call), false
	default:
		refusal, changesRoom = se.visitor.Do(*call), false
	}
	if se.search != nil && (changesRoom && refusal == nil || !se.visitor.InRoom()) {
		se.stopSearch()
	}
	return refusal
}
