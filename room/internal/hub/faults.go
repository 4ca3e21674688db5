package hub

import (
	"maps"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// A room that panics, or cannot be restored, is set aside: it does not run, and its journal is left as it is, so that a
// release with the bug mended can take it up. It is discarded if the operator says so, and otherwise after a day.

const (
	asideFor = 24 * time.Hour
	// rebookAfter is how long an event waits for a new room in the place of one that has failed, so that a lasting fault does not fill the log.
	rebookAfter = 10 * time.Second
)

// errSetAside is not [protocol.Unavailable], since trying again would not help.
var errSetAside = &protocol.Error{Code: protocol.Internal, Reason: "room_failed", Message: "this room has met a fault and was closed: the server's operator can see why"}

type asideRoom struct {
	since  time.Time
	expiry *time.Timer
}

// roomsService is what a panic is put down to when it is no one room's.
var roomsService = supervise.Work{Kind: supervise.Service, ID: "rooms"}

func workOf(code string) supervise.Work { return supervise.Work{Kind: supervise.Room, ID: code} }

// guard does something with the room, and sets it aside if that panics. It needs the lock.
func (r *runner) guard(do func()) {
	if !r.hub.Supervisor.Do(workOf(r.code), do) {
		r.fail()
	}
}

// look calls a function under the lock and under guard, unless the room has stopped. It returns why the room has, if it has.
func (r *runner) look(at func()) (gone *protocol.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.room != nil {
		r.guard(at)
	}
	return r.gone
}

// guardUnlocked is [runner.guard] for what is done outside the lock.
func (r *runner) guardUnlocked(do func()) {
	if !r.hub.Supervisor.Do(workOf(r.code), do) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.fail()
	}
}

// inBackground is [runner.guardUnlocked] on a goroutine that the hub waits for.
func (r *runner) inBackground(do func()) {
	r.hub.tasks.Go(roomsService, func() { r.guardUnlocked(do) })
}

// fail needs the lock.
func (r *runner) fail() {
	if r.room == nil {
		r.hub.Supervisor.Resolve(workOf(r.code))
		return
	}
	r.hangUp(CloseFailed, "the room failed")
	r.hub.setAside(r.code)
	r.stop(errSetAside)
}

func (h *Hub) setAside(code string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.aside[code] = asideRoom{time.Now(), h.Supervisor.After(asideFor, roomsService, func() { h.discard(code, 0) })}
}

// discard deletes the journal of a room that has been set aside for at least so long, and reports whether there was one.
func (h *Hub) discard(code string, after time.Duration) bool {
	h.mu.Lock()
	aside, found := h.aside[code]
	if found = found && time.Since(aside.since) >= after; found {
		aside.expiry.Stop()
		delete(h.aside, code)
		h.closing[code] = true
	}
	h.mu.Unlock()
	if found {
		h.Supervisor.Resolve(workOf(code))
		r := h.newRunner(code, nil)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.booked, r.gone = true, NoSuchRoom(code)
		r.erase()
	}
	return found
}

func (h *Hub) asideCodes() []string {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Keys(h.aside))
}
