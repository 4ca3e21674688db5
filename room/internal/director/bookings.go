package director

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

const (
	// The room of a heat is asked who is there each gatheringEvery until its round has been dealt, and then each racingEvery.
	gatheringEvery, racingEvery = lookEvery - rush, 2 * time.Second
	// bookingsAtOnce bounds the rooms of one event that are being told something.
	bookingsAtOnce = 256
)

// bookings has what each of an event's rooms is to be told and has answered, by its code.
type bookings map[string]*booked

type booked struct {
	hub.Booking
	// sent says that the room has been told, or is not open and need not be. last says that it will be told no more.
	sent, last bool
	// attendance is nil unless the room answered when it was last asked.
	attendance *room.Attendance
	askedAt    time.Time
}

func bookingOf(e *event.Event, code string, order room.Order) hub.Booking {
	// A try may be weeks in coming, and a pause may last as long. Whoever comes to such a room summons it.
	onDemand := !e.InRounds() || order.Off || e.Paused && order.GoAt == 0
	return hub.Booking{Code: code, Spec: e.RoomSpec(), Settings: e.RoomSettings(order), Order: order, IfOpen: onDemand}
}

// update notes the orders of an event, which is nil if it has been deleted.
func (bs bookings) update(e *event.Event) {
	var orders map[string]room.Order
	var seals []string
	if e != nil {
		orders, seals = e.Orders(), e.Seals()
	}
	for code, order := range orders {
		next := bookingOf(e, code, order)
		if b := bs[code]; b == nil || b.IfOpen != next.IfOpen || !reflect.DeepEqual(&b.Order, &order) {
			bs[code] = &booked{Booking: next}
		}
	}
	// The room of a heat that is over is told that it is off, and then that its puzzle is open. A try's room needs neither.
	for code, b := range bs {
		_, stands := orders[code]
		sealed := slices.Contains(seals, b.Order.Seal)
		switch {
		case stands, !b.last && b.Order.Off && sealed:
		case b.last && b.sent, b.Spec.Start != room.ByOrder:
			delete(bs, code)
		case !b.last:
			if b.IfOpen, b.Order.Off, b.sent, b.last = true, true, false, !sealed; b.last {
				b.Order.Seal = ""
			}
		}
	}
}

// askEvery is how often a room that must be open is asked after.
func (b *booked) askEvery() time.Duration {
	if b.attendance != nil && b.attendance.Begun {
		return racingEvery
	}
	return gatheringEvery
}

// tell gives an event's rooms the orders that they lack, and asks after those that are due. It returns the attendance
// of those that answer, and notes in the watch whether any still lacks its order and when one should be asked again.
func (d *Director) tell(ctx context.Context, e *event.Event, w *watch) map[string]room.Attendance {
	w.booked.update(e)
	telling := d.Supervisor.Group(bookingsAtOnce)
	for _, b := range w.booked {
		if b.sent && (b.IfOpen || time.Since(b.askedAt) < b.askEvery()) {
			continue
		}
		booking := d.withPuzzle(ctx, e, b.Booking)
		b.attendance, b.askedAt = nil, time.Now()
		telling.Go(supervise.Work{Kind: supervise.Event, ID: b.Order.Event}, func() {
			attendance, refusal := d.Rooms.Book(booking)
			if b.sent = refusal == nil || b.IfOpen && refusal.Code != protocol.Unavailable; refusal == nil {
				b.attendance = &attendance
			}
		})
	}
	telling.Wait()
	rooms, rest, unsent := map[string]room.Attendance{}, time.Duration(0), false
	for code, b := range w.booked {
		unsent = unsent || !b.sent
		if b.IfOpen {
			continue
		}
		if rest = min(cmp.Or(rest, racingEvery), b.askEvery()); b.attendance != nil {
			rooms[code] = *b.attendance
		}
	}
	w.unfinished, w.restUntil = unsent, time.Now().Add(rest)
	return rooms
}

func (d *Director) withPuzzle(ctx context.Context, e *event.Event, b hub.Booking) hub.Booking {
	if !b.IfOpen {
		b.Order.Puzzle = d.puzzleOf(ctx, e, b.Order.Challenge)
	}
	return b
}

// Reserved reports whether a code is that of a heat that is not over.
func (d *Director) Reserved(code string) bool { return d.eventOfRoom(code) != "" }

var errRebooking = &protocol.Error{Code: protocol.Unavailable, Reason: "room_failed", Message: "this room has met a fault, and is being replaced: try again in a few seconds"}

// Summon books the room of a heat that is not over, for someone who has come to it, and reports whether there now is one.
func (d *Director) Summon(ctx context.Context, code string) (booked bool, refusal *protocol.Error) {
	d.Rooms.CatchUp()
	id := d.eventOfRoom(code)
	if id == "" {
		return false, nil
	} else if d.Supervisor.IsSetAside(work(id)) {
		return false, ErrSetAside
	}
	e, _, err := d.Read(id)
	if err != nil {
		return false, nil
	}
	order, stands := e.OrderFor(code)
	if !stands || order.Off {
		return false, nil
	}
	b := bookingOf(e, code, order)
	b.IfOpen = false
	if _, refusal = d.Rooms.Book(d.withPuzzle(ctx, e, b)); refusal != nil && refusal.Code == protocol.Internal {
		refusal = errRebooking
	}
	return refusal == nil, refusal
}
