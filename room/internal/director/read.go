package director

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/storage"
)

// load sets aside an event that cannot be read.
func (d *Director) load(id string) (version, error) {
	v, err := d.mirror.load(id)
	if err == nil {
		return v, nil
	}
	if !d.Supervisor.IsSetAside(work(id)) {
		d.Supervisor.Fail(work(id), err)
	}
	return v, ErrSetAside
}

// Read returns an event, which must not be changed, and a number that changes when it does.
func (d *Director) Read(id string) (*event.Event, int, error) {
	v, err := d.load(id)
	if err == nil && v.Event == nil {
		err = ErrNoEvent
	}
	return v.Event, v.number, err
}

// Listed returns the latest events that anyone may find.
func (d *Director) Listed(limit int) (heads []event.Head, err error) {
	rows, err := d.Store.Documents(storage.Span{Prefix: listedPrefix, Backwards: true, Limit: limit})
	return d.headsOf(rows), err
}

// Linked returns the latest events that a player or a result has a part in, or with a limit of 0 all of them.
func (d *Director) Linked(id string, limit int) (heads []event.Head, err error) {
	links, err := d.Store.Documents(storage.Span{Prefix: linkKey(id)})
	// Each holds the instant of its event's making, and all have as many digits.
	slices.SortFunc(links, func(a, b storage.Document) int { return slices.Compare(b.Value, a.Value) })
	return d.headsOf(links[:min(len(links), cmp.Or(limit, len(links)))]), err
}

// headsOf leaves out any that cannot be read, so that one such event does not take a whole list with it.
func (d *Director) headsOf(rows []storage.Document) (heads []event.Head) {
	for _, row := range rows {
		if stored, err := document.Read[*head](d.Store, headKey(document.LastPart(row.Key))); stored != nil && err == nil {
			heads = append(heads, stored.Head)
		}
	}
	return heads
}

// eventOfRoom returns the id of the event that has a heat waiting in a room, or "".
func (d *Director) eventOfRoom(code string) string {
	id, _ := document.Read[string](d.Store, roomPrefix+code) // as if there were none
	return id
}

// InRounds reports whether any event is being played in rounds, whose breaks and waits are timed.
func (d *Director) InRounds() bool {
	return slices.ContainsFunc(d.running(), func(h event.Head) bool { return h.InRounds() && h.State == protocol.EventRunning && !h.Paused })
}
