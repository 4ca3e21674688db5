package hub

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
)

// Census returns the fullest of the rooms that run here, listed or not.
func (h *Hub) Census() (rooms []protocol.Listing) {
	for _, r := range h.runners() {
		_ = r.look(func() { rooms = append(rooms, r.room.Describe()) })
	}
	return Fullest(rooms)
}

// Quote is [room.Room.Quote], for a room that runs here.
func (h *Hub) Quote(code, player string, at int64) (line protocol.Line, found bool) {
	if r, refusal := h.find(code); refusal == nil {
		_ = r.look(func() { line, found = r.room.Quote(player, at) })
	}
	return line, found
}

// Glance is [room.Room.Glance], for a room that runs here.
func (h *Hub) Glance(code, player string) (glance room.Glance, found bool) {
	if r, refusal := h.find(code); refusal == nil {
		_ = r.look(func() { glance, found = r.room.Glance(player), true })
	}
	return glance, found
}

// Company is [room.Room.Company], for a room that runs here.
func (h *Hub) Company(code, player string) (company room.Company, found bool) {
	if r, refusal := h.find(code); refusal == nil {
		_ = r.look(func() { company, found = r.room.Company(player), true })
	}
	return company, found
}

// Tell gives a room a command that comes from no connection, if it runs here.
func (h *Hub) Tell(code string, command room.Command) {
	if r, refusal := h.find(code); refusal == nil {
		r.run(nil, command)
	}
}

// Shut puts everyone out of a room and closes it, and reports whether it ran here or was set aside here. A round that is on leaves no result.
func (h *Hub) Shut(code string) bool {
	r, refusal := h.find(code)
	if refusal != nil {
		return h.discard(code, 0)
	}
	why := &protocol.Error{Code: protocol.Removed, Reason: "room_closed", Message: "the operator has closed this room"}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, v := range r.seats {
		v.sink.Send(Encode(why), 1)
	}
	r.hangUp(protocol.CloseRemoved, why.Message)
	r.close()
	return true
}
