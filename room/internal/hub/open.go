package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

var errCodeTaken = protocol.Errorf(protocol.Unavailable, "no free room code was found: try again")

// A Plan is what a room is made from.
type Plan struct {
	Spec     room.Spec
	Settings protocol.Settings
	Setup    room.Setup
}

// Open makes a room for players who are yet to come. It does nothing if a room has that code already.
func (h *Hub) Open(code string, plan Plan) *protocol.Error {
	r, refusal := h.openAs(code, plan, "")
	if refusal == errCodeTaken {
		return nil
	} else if refusal != nil {
		return refusal
	}
	return r.run(nil, room.Opened{}).gone
}

// open makes a room with a new code, which the caller must then seat its creator in.
func (h *Hub) open(plan Plan, address string) (*runner, *protocol.Error) {
	for {
		r, refusal := h.openAs(newCode(), plan, address)
		if refusal != errCodeTaken {
			return r, refusal
		}
	}
}

func (h *Hub) openAs(code string, plan Plan, address string) (*runner, *protocol.Error) {
	state, refusal := room.New(code, h.Games, plan.Spec, plan.Settings, plan.Setup)
	if refusal != nil {
		return nil, refusal
	}
	if h.shared() {
		if taken, err := h.Taken(code); err != nil {
			return nil, ErrCutOff
		} else if taken {
			return nil, errCodeTaken
		}
	}
	r := h.newRunner(code, state)
	r.address = address
	return r, h.add(r, h.MaxRooms)
}
