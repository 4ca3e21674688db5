package director

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

const (
	lookEvery = 250 * time.Millisecond
	// racingEvery is how often the rooms of heats that have all had their "go" are asked after.
	racingEvery = 2 * time.Second
	// A gap of longestGap between two looks is an outage, after which players get time to come back.
	longestGap = 3 * time.Second
	// bookingsAtOnce bounds the rooms of one event that are being told something.
	bookingsAtOnce = 64
	// retryAfter is the wait after a failure, and workTimeout how long one turn at an event may take.
	retryAfter, workTimeout = 5 * time.Second, time.Minute
)

// A watch is what this process remembers of an event that it is directing. Losing it loses nothing of the event.
type watch struct {
	// busy is held for a turn, and guards the rest.
	busy sync.Mutex
	// booked has what each room was last told, until it has also been told that its puzzle is open.
	booked  map[string]hub.Booking
	puzzles map[string]engine.Puzzle
	// number is the version that the rooms were last told of, and restUntil when they are asked after again if it stays so.
	number    int
	restUntil time.Time
}

// Run acts on the events that are due, and tells of their calls, until ctx is done.
func (d *Director) Run(ctx context.Context) {
	var turns sync.WaitGroup
	defer turns.Wait()
	watches, tick := map[string]*watch{}, time.NewTicker(lookEvery)
	defer tick.Stop()
	var since, lookedAt time.Time
	for ctx.Err() == nil {
		due := d.due()
		d.noteCalls(due)
		directs := len(due)+len(watches) == 0 || d.Rooms.Directs()
		if !directs || time.Since(lookedAt) > longestGap {
			since = time.Now()
		}
		if lookedAt = time.Now(); directs {
			d.takeTurns(ctx, &turns, watches, due, since.UnixMilli())
		} else {
			clear(watches)
		}
		select {
		case <-tick.C:
		case <-d.changed:
			time.Sleep(lookEvery / 10) // for the changes that come in a rush
		case <-ctx.Done():
		}
	}
}

// due returns the ids of the events that need looking at now.
func (d *Director) due() (ids []string) {
	rows, _ := d.Store.Documents(storage.Span{Prefix: duePrefix, Before: document.Instant(time.Now().UnixMilli() + 1)}) // the next look may fare better
	for _, row := range rows {
		ids = append(ids, lastPart(row.Key))
	}
	return ids
}

// takeTurns gives each event that is not having a turn already one on a goroutine of its own, so that a slow one delays no other.
func (d *Director) takeTurns(ctx context.Context, turns *sync.WaitGroup, watches map[string]*watch, due []string, since int64) {
	for _, id := range due {
		if watches[id] == nil {
			watches[id] = &watch{booked: map[string]hub.Booking{}, puzzles: map[string]engine.Puzzle{}}
		}
	}
	for id, w := range watches {
		if !w.busy.TryLock() {
			continue
		}
		if len(w.booked) == 0 && !slices.Contains(due, id) {
			delete(watches, id)
			continue
		}
		turns.Go(func() {
			defer w.busy.Unlock()
			ctx, cancel := context.WithTimeout(ctx, workTimeout)
			defer cancel()
			if err := d.direct(ctx, id, w, since); err != nil && !errors.Is(err, context.Canceled) {
				d.Log.Error("an event could not be moved on, and will be tried again", "error", err)
				w.restUntil = time.Now().Add(retryAfter)
			}
		})
	}
}

// direct is one turn at an event.
func (d *Director) direct(ctx context.Context, id string, w *watch, since int64) error {
	d.Rooms.CatchUp()
	e, number, err := d.Read(id)
	if errors.Is(err, ErrNoEvent) {
		e, err = &event.Event{}, nil
	}
	if err != nil || number == w.number && time.Now().Before(w.restUntil) {
		return err
	}
	w.number = number
	rooms, gathering := d.book(e, w)
	now := time.Now().UnixMilli()
	if due := e.DueAt(); !e.Clone().Gather(now, since, rooms) && (due == 0 && !e.PausedTooLong(now) || now < due) {
		if !gathering || e.Paused {
			w.restUntil = time.Now().Add(racingEvery)
		}
		return nil
	}
	err = d.rewrite(ctx, id, existing(func(e *event.Event, now int64) error {
		e.Gather(now, since, rooms)
		return nil
	}))
	if latest, changed, _ := d.Read(id); err == nil && latest != nil && changed != number {
		d.book(latest, w) // at once, since "go" is near
		d.wake()
	}
	return err
}

func booking(e *event.Event, code string, order room.Order) hub.Booking {
	spec := room.Heat
	if e.Format == protocol.FormatOpen {
		spec = room.Try
	}
	return hub.Booking{Code: code, Spec: spec, Settings: e.Settings, Order: order}
}

// book gives each of an event's rooms its order, and returns the attendance of those that answer. It also reports whether any is yet to begin.
func (d *Director) book(e *event.Event, w *watch) (rooms map[string]room.Attendance, gathering bool) {
	var orders map[string]room.Order
	if e.Format != protocol.FormatOpen {
		orders = e.Orders()
	}
	bookings := w.farewells(orders, e.Seals())
	for code, order := range orders {
		if w.puzzles[order.Challenge] == nil { // or each room would make it again
			if recipe, err := d.Games.Challenge(order.Challenge, e.Settings.Puzzle); err == nil {
				w.puzzles[order.Challenge], _ = recipe.Generate() // then the rooms try
			}
		}
		order.Puzzle = w.puzzles[order.Challenge]
		w.booked[code] = booking(e, code, order)
		b := w.booked[code]
		b.IfOpen = e.Paused && order.GoAt == 0 // a pause may last weeks, and whoever comes meanwhile summons their room
		bookings = append(bookings, b)
	}
	var mu sync.Mutex
	var telling errgroup.Group
	telling.SetLimit(bookingsAtOnce)
	rooms = map[string]room.Attendance{}
	for _, b := range bookings {
		telling.Go(func() error {
			attendance, refusal := d.Rooms.Book(b)
			mu.Lock()
			defer mu.Unlock()
			if gathering = gathering || !b.IfOpen && !attendance.Begun; refusal == nil {
				rooms[b.Code] = attendance
			}
			return nil
		})
	}
	_ = telling.Wait() // a room that has not answered is asked again
	return rooms, gathering
}

// farewells are the last orders of rooms whose heats are over: that they are off, and then that their puzzle is open.
func (w *watch) farewells(orders map[string]room.Order, seals []string) (bookings []hub.Booking) {
	for _, code := range slices.Collect(maps.Keys(w.booked)) {
		b := w.booked[code]
		sealed := slices.Contains(seals, b.Order.Seal)
		if _, waits := orders[code]; waits || b.IfOpen && sealed {
			continue
		}
		b.IfOpen, b.Order.Off = true, true
		if w.booked[code] = b; !sealed {
			b.Order.Seal = ""
			delete(w.booked, code)
			delete(w.puzzles, b.Order.Challenge)
		}
		bookings = append(bookings, b)
	}
	return bookings
}
