package director

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/storage"
)

// Read returns an event, which must not be changed, and a number that changes when it does.
func (d *Director) Read(id string) (*event.Event, int, error) {
	var v version
	if err := document.View(d.Store, func(tx *document.Tx) { v = d.cache.load(tx, id) }); err != nil {
		return nil, 0, err
	} else if v.Event == nil {
		return nil, 0, ErrNoEvent
	}
	return v.Event, v.number, nil
}

// Listed returns the latest events that anyone may find.
func (d *Director) Listed(limit int) (heads []event.Head, err error) {
	err = document.View(d.Store, func(tx *document.Tx) {
		heads = headsOf(tx, tx.Span(storage.Span{Prefix: listedPrefix, Backwards: true, Limit: limit}))
	})
	return heads, err
}

// Linked returns the latest events that a player or a result has a part in, or with a limit of 0 all of them.
func (d *Director) Linked(id string, limit int) (heads []event.Head, err error) {
	err = document.View(d.Store, func(tx *document.Tx) {
		links := tx.Span(storage.Span{Prefix: linkKey(id)})
		// Each holds the instant of its event's making, and all have as many digits.
		slices.SortFunc(links, func(a, b storage.Document) int { return slices.Compare(b.Value, a.Value) })
		heads = headsOf(tx, links[:min(len(links), cmp.Or(limit, len(links)))])
	})
	return heads, err
}

func headsOf(tx *document.Tx, rows []storage.Document) (heads []event.Head) {
	for _, row := range rows {
		if stored, found := document.Get[head](tx, headKey(lastPart(row.Key))); found {
			heads = append(heads, stored.Head)
		}
	}
	return heads
}

// eventOfRoom returns the id of the event that has a heat waiting in a room, or "".
func (d *Director) eventOfRoom(code string) (id string) {
	_ = document.View(d.Store, func(tx *document.Tx) { id, _ = document.Get[string](tx, roomPrefix+code) }) // as if there were none
	return id
}

// Reserved reports whether a code is that of a heat that is not over.
func (d *Director) Reserved(code string) bool { return d.eventOfRoom(code) != "" }

// Summon books the room of a heat that is not over, for someone who has come to it, and reports whether there now is one.
// An open event's rooms are booked only so, since its entrants may be weeks in coming.
func (d *Director) Summon(code string) (bool, *protocol.Error) {
	d.Rooms.CatchUp()
	e, _, err := d.Read(d.eventOfRoom(code))
	if err != nil {
		return false, nil
	}
	order, waits := e.Orders()[code]
	if !waits {
		return false, nil
	}
	_, refusal := d.Rooms.Book(booking(e, code, order))
	return refusal == nil, refusal
}
