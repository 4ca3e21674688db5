package director

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// These need no director, so they work while the server is stopped.

// Exists reports whether there is an event, even one that cannot be read.
func Exists(store Store, id string) bool {
	keys, _ := store.DocumentKeys(storage.Span{Prefix: headKey(id), Limit: 1}, nil) // as if there were none
	return slices.Contains(keys, headKey(id))
}

// Remove deletes an event and every row that leads to it. It goes by their keys alone, so it also removes an event that
// cannot be read or run. The head goes first: from then on the event does not exist, and a removal that is cut short can be repeated.
func Remove(ctx context.Context, store Store, id string) error {
	seals, err := store.Seals(id + "/")
	if err != nil {
		return err
	}
	if err := store.Update(ctx, storage.Update{Written: []storage.Document{{Key: headKey(id)}}, Unseal: seals}); err != nil {
		return err
	}
	keys, err := store.DocumentKeys(storage.Span{}, func(key string) bool {
		leadsThere := strings.HasPrefix(key, duePrefix) || strings.HasPrefix(key, listedPrefix) || strings.HasSuffix(key, "/event/"+id)
		return leadsThere && document.LastPart(key) == id || strings.HasPrefix(key, eventPrefix(id))
	})
	if err != nil {
		return err
	}
	rooms, _ := store.Documents(storage.Span{Prefix: roomPrefix}) // a row that is left only keeps its code from being used
	for _, row := range rooms {
		if string(row.Value) == strconv.Quote(id) {
			keys = append(keys, row.Key)
		}
	}
	const perCommit = 1000
	for some := range slices.Chunk(keys, perCommit) {
		if err := document.Delete(ctx, store, some...); err != nil {
			return err
		}
	}
	return nil
}

// Examine reads every event, and tries on a copy what a server would do with it next. It returns an error for each that would be set aside.
func Examine(store Store, now int64) error {
	heads, err := store.DocumentKeys(storage.Span{Prefix: eventsPrefix}, func(key string) bool { return document.LastPart(key) == "head" })
	for _, key := range heads {
		id := strings.Split(key, "/")[1]
		if fault := examine(store, id, now); fault != nil {
			err = errors.Join(err, fmt.Errorf(`event %s cannot be run (%.200s): delete it with "flagrace remove --event %[1]s"`, id, fault.Error()))
		}
	}
	return err
}

func examine(store Store, id string, now int64) error {
	documents, err := store.Documents(storage.Span{Prefix: eventPrefix(id)})
	if err != nil {
		return err
	}
	v, err := version{}.with(documents)
	if err != nil || v.Event == nil {
		return err
	}
	return supervise.Catch(func() {
		e := v.Clone()
		e.View(event.Viewer{}, now)
		rooms := map[string]room.Attendance{}
		for code := range e.Orders() {
			rooms[code] = room.Attendance{}
		}
		if due := e.DueAt(); due != event.Never {
			now = max(now, due)
		}
		e.Gather(now, now, rooms)
		_ = e.Advance(now, placeholders{}) // which cannot fail
	})
}

// placeholders is a supply for an event that will not be stored.
type placeholders struct{}

func (placeholders) Puzzle(protocol.Settings) (string, error) { return "puzzle", nil }
func (placeholders) Room() (string, error)                    { return "room", nil }
