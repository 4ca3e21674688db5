package socket

import (
	"strings"

	"github.com/flagrace/flagrace/protocol"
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

// join turns a watch code into a spectator's join of its room, and has an event's room made if it is missing.
func (se *session) join(call *hub.Call, join *protocol.Join) *protocol.Error {
	typed := hub.ParseCode(join.Code)
	code, watching := se.Signer.Watched(typed)
	if watching && join.Role == protocol.Player {
		return protocol.Errorf(protocol.NotAllowed, "this link is for watching only")
	} else if watching {
		call.Who.WatchCode, join.Code, join.Role = typed, code, protocol.Spectator
	}
	refusal := se.visitor.Do(*call)
	if refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Reason == "room_failed") && !call.Who.Guessing {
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
