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

// A Booking is a room for guests who are yet to come.
type Booking struct {
	Code     string
	Spec     room.Spec
	Settings protocol.Settings
	Order    room.Order
	// IfOpen has no room made if there is none.
	IfOpen bool
}

// Book gives a room its latest order, and first makes it if there is none with that code. It can be repeated at will.
func (h *Hub) Book(b Booking) (room.Attendance, *protocol.Error) {
	r, refusal := h.find(b.Code)
	if refusal != nil && refusal.Code == protocol.NoSuchRoom && !b.IfOpen {
		if r, refusal = h.openBooked(b); refusal == errCodeTaken && h.Has(b.Code) { // by the same booking, a moment ago
			r, refusal = h.find(b.Code)
		}
	}
	if refusal != nil {
		return room.Attendance{}, refusal
	}
	return r.follow(b.Order)
}

func (h *Hub) openBooked(b Booking) (*runner, *protocol.Error) {
	state, refusal := room.Book(b.Code, h.Games, b.Spec, b.Settings, b.Order)
	if refusal != nil {
		return nil, refusal
	}
	r := h.newRunner(b.Code, state)
	r.contested = h.shared()
	return r, h.admit(r)
}

func (r *runner) follow(order room.Order) (attendance room.Attendance, refusal *protocol.Error) {
	r.mu.Lock()
	if r.room != nil && !r.room.Follows(order) {
		r.mu.Unlock()
		return attendance, errCodeTaken
	}
	r.booked = true
	result := r.applyLocked(nil, order)
	if r.room != nil {
		attendance = r.room.Attendance()
	}
	var claim *write
	if r.room != nil && r.contested {
		claim = r.soon()
	}
	r.mu.Unlock()
	if refusal = r.finish(nil, result).gone; claim != nil && r.hub.wait(claim, syncPatience) != nil {
		return room.Attendance{}, ErrCutOff
	}
	return attendance, refusal
}

// FreeCode returns a code that no room has, and that is not reserved for one.
func (h *Hub) FreeCode() (string, *protocol.Error) {
	for {
		code := h.unreservedCode()
		if refusal := h.refusesCode(code); refusal != errCodeTaken {
			return code, refusal
		}
	}
}

func (h *Hub) unreservedCode() string {
	for {
		if code := newCode(); h.Reserved == nil || !h.Reserved(code) {
			return code
		}
	}
}

func (h *Hub) refusesCode(code string) *protocol.Error {
	taken := h.Has(code)
	if h.shared() && !taken {
		var err error
		if taken, err = h.Taken(code); err != nil {
			return ErrCutOff
		}
	}
	if taken {
		return errCodeTaken
	}
	return nil
}

// open makes a room with a new code, which the caller must then seat its creator in.
func (h *Hub) open(plan Plan, address string) (*runner, *protocol.Error) {
	for {
		code := h.unreservedCode()
		state, refusal := room.New(code, h.Games, plan.Spec, plan.Settings, plan.Setup)
		if refusal != nil {
			return nil, refusal
		}
		r := h.newRunner(code, state)
		r.address = address
		if refusal := h.admit(r); refusal != errCodeTaken {
			return r, refusal
		}
	}
}

// admit starts a new room, if its code is free and the hub has space for it.
func (h *Hub) admit(r *runner) *protocol.Error {
	if refusal := h.refusesCode(r.code); refusal != nil {
		return refusal
	}
	return h.add(r, h.MaxRooms)
}
