package hub

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

var errCodeTaken = protocol.Errorf(protocol.Unavailable, "no free room code was found: try again")

// A Plan is what a room is made from.
type Plan struct {
	Spec     room.Spec
	Settings protocol.Settings
	Setup    room.Setup
	// order is nil unless the room is booked. contested says that another node may be making a room with the same code.
	order     *room.Order
	contested bool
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
	if refusal == errSetAside && !b.IfOpen && h.discard(b.Code, rebookAfter) {
		refusal = errCodeTaken // until its journal is gone
	}
	if refusal != nil && refusal.Code == protocol.NoSuchRoom && !b.IfOpen {
		plan := Plan{Spec: b.Spec, Settings: b.Settings, order: &b.Order, contested: h.Store.Shared()}
		if r, refusal = h.openAt(b.Code, plan, ""); refusal == errCodeTaken && h.Has(b.Code) { // by the same booking, a moment ago
			r, refusal = h.find(b.Code)
		}
	}
	if refusal != nil {
		return room.Attendance{}, refusal
	}
	return r.follow(b.Order)
}

func (r *runner) follow(order room.Order) (attendance room.Attendance, refusal *protocol.Error) {
	var result outcome
	var claim *write
	gone := r.look(func() {
		if !r.room.Follows(order) {
			refusal = errCodeTaken
			return
		}
		r.booked = true
		if result = r.carryOut(nil, order); r.room != nil {
			attendance, claim = r.room.Attendance(), r.claim()
		}
	})
	if refusal != nil || gone != nil && result.unflushed == nil {
		return attendance, cmp.Or(refusal, gone)
	}
	if refusal = r.finish(nil, result).gone; claim != nil && r.hub.wait(claim, syncPatience) != nil {
		return room.Attendance{}, ErrCutOff
	}
	return attendance, refusal
}

// claim returns the write after which other nodes know of a new room, or nil if none need be waited for. It needs the lock.
func (r *runner) claim() *write {
	if r.contested {
		return r.soon()
	}
	return nil
}

// OpenEmpty makes a room that waits until an instant for someone to join it, and returns once they can from any node.
func (h *Hub) OpenEmpty(code string, plan Plan, address string, until int64) *protocol.Error {
	plan.contested = h.Store.Shared()
	r, refusal := h.openAt(code, plan, address)
	if refusal != nil {
		return refusal
	}
	var claim *write
	refusal = r.look(func() {
		r.carryOut(nil, room.Expect{Until: until})
		claim = r.claim()
	})
	if claim != nil && h.wait(claim, syncPatience) != nil {
		return ErrCutOff
	}
	return refusal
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
		if code := NewCode(CodeLength); !h.Organiser.Reserved(code) {
			return code
		}
	}
}

func (h *Hub) refusesCode(code string) *protocol.Error {
	taken := h.Has(code)
	if !taken {
		var err error
		if taken, err = h.Store.Taken(code); err != nil {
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
		if r, refusal := h.openAt(h.unreservedCode(), plan, address); refusal != errCodeTaken {
			return r, refusal
		}
	}
}

// openAt makes a room for an address, if its code is free and the quota has a place for it.
func (h *Hub) openAt(code string, plan Plan, address string) (*runner, *protocol.Error) {
	state, refusal := room.New(code, h.Games, plan.Spec, plan.Settings, plan.Setup)
	if refusal == nil {
		refusal = h.refusesCode(code)
	}
	if refusal != nil {
		return nil, refusal
	}
	r := h.newRunner(code, state)
	if r.contested = plan.contested; plan.order != nil {
		state.Book(*plan.order)
	}
	if r.release, refusal = h.Quota.Hold(address, quota.Rooms); refusal != nil {
		return nil, refusal
	}
	return r, h.add(r)
}
