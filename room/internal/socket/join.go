package socket

import (
	"cmp"
	"strings"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// guess carries out a join, and counts it against its address if the code or the password is wrong.
func (se *session) guess(call *hub.Call, join *protocol.Join) (refusal *protocol.Error) {
	call.Who.AskedAt = se.Clock.Millis()
	se.Quota.Guess(call.Who.Address, func(exhausted bool) (wrong bool) {
		call.Who.Guessing = exhausted
		refusal = se.join(call, join)
		wrong = refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Code == protocol.WrongPassword)
		if wrong && exhausted {
			refusal = quota.ErrGuessing // the same as for a room that exists
		}
		return wrong
	})
	return refusal
}

// join turns a watch code into a spectator's join of its room, vouches for a group's member, and has a group's or an event's room made if it is missing.
func (se *session) join(call *hub.Call, join *protocol.Join) *protocol.Error {
	typed := hub.ParseCode(join.Code)
	code, watching := se.Signer.Watched(typed)
	if watching && join.Role == protocol.Player {
		return protocol.Errorf(protocol.NotAllowed, "this link is for watching only")
	} else if watching {
		call.Who.WatchCode, join.Code, join.Role = typed, code, protocol.Spectator
		call.Who.Groups = strings.Join(se.Groups.Circles(call.Who.Player), " ")
	}
	g, member := se.Groups.AtRoom(hub.ParseCode(join.Code), call.Who.Player)
	if member != nil {
		call.Who.Group, call.Who.Name, call.Who.Guessing = g.ID, member.Name, false
		call.Who.Teaches = g.Class && member.Owner
	}
	refusal := se.visitor.Do(*call)
	if member != nil && refusal != nil && refusal.Code == protocol.NoSuchRoom {
		refusal = se.openGroupRoom(call, g)
	} else if refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Reason == "room_failed") && !call.Who.Guessing {
		if booked, failure := se.Events.Summon(se.Stopping, hub.ParseCode(join.Code)); booked {
			refusal = se.visitor.Do(*call)
		} else if failure != nil {
			refusal = failure
		}
	}
	if refusal != nil && watching {
		hidden := *refusal
		hidden.Message, hidden.Room = strings.ReplaceAll(hidden.Message, code, typed), strings.ReplaceAll(hidden.Room, code, typed)
		return &hidden
	}
	return refusal
}

// groupRoomWait is how long a group's room waits for the member whom it has been opened for.
const groupRoomWait = 10 * time.Second

// openGroupRoom opens it, and seats the member. If another has opened it at the same moment, here or on another node, that one takes them.
func (se *session) openGroupRoom(call *hub.Call, g *group.Group) *protocol.Error {
	failure := se.Rooms.Hub().OpenEmpty(g.Room, se.Groups.RoomPlan(g), call.Who.Address, se.Clock.Now().Add(groupRoomWait).UnixMilli())
	refusal := se.visitor.Do(*call)
	if refusal != nil && refusal.Code == protocol.NoSuchRoom {
		return cmp.Or(failure, refusal)
	}
	return refusal
}
