package director

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/storage"
)

// An event is many small documents, so that a change writes little however large the event is. docs/storage.md
// lists them. Every change rewrites the head, whose version therefore stands for the whole.

const (
	eventsPrefix = "event/"
	duePrefix    = "due/"
	listedPrefix = "listed/"
	roomPrefix   = "room/"
)

func eventPrefix(id string) string { return eventsPrefix + id + "/" }
func headKey(id string) string     { return eventPrefix(id) + "head" }

// linkKey is followed by the id of an event that a player, a result or a group has a part in.
func linkKey(id string) string { return document.Of(id) + "event/" }

// dueKey returns "" for an event that is never due.
func dueKey(e *event.Event) string {
	if due := e.DueAt(); due != event.Never {
		return duePrefix + document.Instant(due) + "/" + e.ID
	}
	return ""
}

// A head is an event's as it is stored.
type head struct {
	event.Head
	Version int `json:"version"`
}

// A version is an event as it was stored at one time, and never changes. It has no event if there is none.
type version struct {
	*event.Event
	number int
	// head is the document that it was read from.
	head []byte
}

// with returns the version that some of an event's documents lead to. They must be in the order of their keys.
func (v version) with(documents []storage.Document) (version, error) {
	next := version{Event: &event.Event{}}
	if v.Event != nil {
		next.Event = v.Clone()
	}
	for _, found := range documents {
		var err error
		switch parts := strings.Split(found.Key, "/"); {
		case parts[2] == "head" && found.Value != nil:
			var stored head
			err = json.Unmarshal(found.Value, &stored)
			next.Head, next.number, next.head = stored.Head, stored.Version, found.Value
		case parts[2] == "entrant":
			next.Entrants, err = withItem(next.Entrants, found)
		case parts[2] == "heat":
			next.Heats, err = withItem(next.Heats, found)
		}
		if err != nil {
			return version{}, fmt.Errorf("document %s: %w", found.Key, err)
		}
	}
	if next.head == nil {
		return version{}, nil
	}
	return next, nil
}

// withItem puts a document in a list, at the index that ends its key. One that has been deleted ends the list.
func withItem[T any](items []T, found storage.Document) ([]T, error) {
	var item T
	switch i, err := strconv.Atoi(document.LastPart(found.Key)); {
	case err != nil:
		return nil, err
	case found.Value == nil:
		return items[:min(i, len(items))], nil
	case i > len(items):
		return nil, fmt.Errorf("number %d before it is missing", len(items))
	default:
		err = json.Unmarshal(found.Value, &item)
		return slices.Replace(items, i, min(i+1, len(items)), item), err
	}
}

// touched are the indexes of the entrants and the heats that a change concerns.
type touched struct{ entrants, heats []int }

func touchedBetween(was, is *event.Event) (t touched) {
	t.entrants, t.heats = differing(was.Entrants, is.Entrants), differing(was.Heats, is.Heats)
	// One row leads from a player to an event that they both organise and have entered.
	for i, en := range is.Entrants {
		if was.Organises(en.Player) != is.Organises(en.Player) {
			t.entrants = append(t.entrants, i)
		}
	}
	for i := 0; i < len(is.Heats) && was.State != is.State; i++ {
		if is.Heats[i].Called() {
			t.heats = append(t.heats, i)
		}
	}
	return t
}

// differing is quick for a clone, which shares all that has not been edited.
func differing[T comparable](was, is []T) (indexes []int) {
	for i := range max(len(was), len(is)) {
		if i >= min(len(was), len(is)) || was[i] != is[i] && !reflect.DeepEqual(was[i], is[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// documentsOf returns the touched parts of an event as they are stored, with the rows that lead to them and to its head.
func documentsOf(e *event.Event, t touched) map[string][]byte {
	all := map[string][]byte{}
	put := func(key string, value any) { all[key], _ = json.Marshal(value) } // they hold nothing that JSON cannot
	for _, i := range t.entrants {
		if i >= len(e.Entrants) {
			continue
		}
		en := e.Entrants[i]
		if put(fmt.Sprintf("%sentrant/%03d", eventPrefix(e.ID), i), en); en.Name != "" && (en.Score == nil || en.Score.IsPerson()) {
			put(linkKey(en.Player)+e.ID, e.CreatedAt)
		}
	}
	for _, i := range t.heats {
		if i >= len(e.Heats) {
			continue
		}
		h := e.Heats[i]
		if put(fmt.Sprintf("%sheat/%05d", eventPrefix(e.ID), i), h); h.Result != "" {
			put(linkKey(h.Result)+e.ID, e.CreatedAt)
		}
		if h.Called() && e.State == protocol.EventRunning {
			put(roomPrefix+h.Room, e.ID)
		}
	}
	for _, organiser := range e.Organisers {
		put(linkKey(organiser)+e.ID, e.CreatedAt)
	}
	if e.Group != "" {
		put(linkKey(e.Group)+e.ID, e.CreatedAt)
	}
	if due := dueKey(e); due != "" {
		put(due, true)
	}
	if e.Listed && e.Name != "" { // one that has been blanked leaves the list, and its names are still filtered
		put(listedPrefix+document.Instant(e.CreatedAt)+"/"+e.ID, true)
	}
	return all
}

// changes returns what must be written to turn a stored version into an event, which is nil if it is to be deleted. It returns nothing if they are alike.
func changes(stored version, is *event.Event, now int64) (update storage.Update) {
	var written []storage.Document
	was := cmp.Or(stored.Event, &event.Event{})
	if is == nil && stored.Event == nil {
		return update
	} else if is == nil {
		is, written = &event.Event{}, []storage.Document{{Key: headKey(was.ID)}}
	}
	t := touchedBetween(was, is)
	if is.ID != "" {
		if is.EventSummary = is.Summary(); len(t.entrants)+len(t.heats) == 0 && reflect.DeepEqual(was.Head, is.Head) {
			return update
		}
		is.ChangedAt = now
		raw, _ := json.Marshal(head{is.Head, stored.number + 1}) // as above
		written = []storage.Document{{Key: headKey(is.ID), Value: raw}}
	}
	before, after := documentsOf(was, t), documentsOf(is, t)
	for key := range before {
		if after[key] == nil {
			written = append(written, storage.Document{Key: key})
		}
	}
	for key, value := range after {
		if !bytes.Equal(before[key], value) {
			written = append(written, storage.Document{Key: key, Value: value})
		}
	}
	sealed, seals := was.Seals(), is.Seals()
	return storage.Update{
		Read: []storage.Document{{Key: headKey(cmp.Or(is.ID, was.ID)), Value: stored.head}}, Written: written,
		Seal: without(seals, sealed), Unseal: without(sealed, seals),
	}
}

func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool { return slices.Contains(some, name) })
}
