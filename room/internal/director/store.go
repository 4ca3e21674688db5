package director

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"sync"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/storage"
)

// An event is many small documents, so that a change writes little however large the event is. docs/storage.md
// lists them. Every change rewrites the head, whose version therefore stands for the whole.

const (
	duePrefix    = "due/"
	listedPrefix = "listed/"
	roomPrefix   = "room/"
)

func eventPrefix(id string) string { return "event/" + id + "/" }
func headKey(id string) string     { return eventPrefix(id) + "head" }

// linkKey is followed by the id of an event that a player or a result has a part in.
func linkKey(id string) string { return document.Of(id) + "event/" }

func lastPart(key string) string { return key[strings.LastIndex(key, "/")+1:] }

// A head is an event's as it is stored.
type head struct {
	event.Head
	Version int `json:"version"`
}

// A version is an event as it was stored at one time. It never changes.
type version struct {
	*event.Event
	number int
	// head is the document that it was read from.
	head []byte
}

// documentsOf returns all that is stored for an event but its head, with the rows that lead to it.
func documentsOf(e *event.Event) map[string][]byte {
	all := map[string][]byte{}
	if e == nil {
		return all
	}
	put := func(key string, value any) { all[key], _ = json.Marshal(value) } // they hold nothing that JSON cannot
	for i, en := range e.Entrants {
		if put(fmt.Sprintf("%sentrant/%03d", eventPrefix(e.ID), i), en); en.Name != "" && (en.Score == nil || en.Score.IsPerson()) {
			put(linkKey(en.Player)+e.ID, e.CreatedAt)
		}
	}
	for _, organiser := range e.Organisers {
		put(linkKey(organiser)+e.ID, e.CreatedAt)
	}
	for i, h := range e.Heats {
		if put(fmt.Sprintf("%sheat/%05d", eventPrefix(e.ID), i), h); h.Result != "" {
			put(linkKey(h.Result)+e.ID, e.CreatedAt)
		}
		if h.Room != "" && h.Places == nil && e.State == protocol.EventRunning {
			put(roomPrefix+h.Room, e.ID)
		}
	}
	for _, seal := range e.Seals() {
		put("seal/"+seal, true)
	}
	if due := e.DueAt(); due != event.Never {
		put(duePrefix+document.Instant(due)+"/"+e.ID, true)
	}
	if e.Listed && e.Name != "" { // one that has been blanked leaves the list, and its names are still filtered
		put(listedPrefix+document.Instant(e.CreatedAt)+"/"+e.ID, true)
	}
	return all
}

// save writes what differs between two states of an event, either of which may be nil. It writes nothing if nothing does.
func save(tx *document.Tx, was version, is *event.Event, now int64) {
	changed := false
	before, after := documentsOf(was.Event), documentsOf(is)
	for key, value := range after {
		changed = changed || !bytes.Equal(before[key], value)
	}
	if is != nil {
		is.EventSummary = is.Summary()
		unchanged, _ := json.Marshal(head{is.Head, was.number})
		if !changed && len(before) == len(after) && bytes.Equal(unchanged, was.head) {
			return
		}
		due := is.DueAt()
		if is.ChangedAt = now; is.DueAt() != due {
			after = documentsOf(is)
		}
		tx.Put(headKey(is.ID), head{is.Head, was.number + 1})
	} else {
		tx.Delete(headKey(was.ID))
	}
	for key, value := range after {
		if !bytes.Equal(before[key], value) {
			tx.PutRaw(key, value)
		}
	}
	for key := range before {
		if after[key] == nil {
			tx.Delete(key)
		}
	}
}

// A cache has the latest versions that were read, so that looking at an event that has not changed costs one document.
type cache struct {
	mu     sync.Mutex
	events map[string]version
}

// mostCached bounds the entrants and heats in the cache.
const mostCached = 100_000

// load returns a version with no event if there is none. The transaction then depends on the event as a whole.
func (c *cache) load(tx *document.Tx, id string) version {
	raw := tx.Raw(headKey(id))
	c.mu.Lock()
	v, cached := c.events[id]
	if raw == nil {
		delete(c.events, id)
	}
	c.mu.Unlock()
	if raw == nil {
		return version{}
	} else if cached && bytes.Equal(v.head, raw) {
		return v
	}
	v = version{Event: &event.Event{}}
	for _, found := range tx.Span(storage.Span{Prefix: eventPrefix(id)}) {
		switch kind, _, _ := strings.Cut(found.Key[len(eventPrefix(id)):], "/"); kind {
		case "head":
			stored := document.Decode[head](tx, found)
			v.Head, v.number, v.head = stored.Head, stored.Version, found.Value
		case "entrant":
			v.Entrants = append(v.Entrants, document.Decode[event.Entrant](tx, found))
		case "heat":
			v.Heats = append(v.Heats, document.Decode[event.Heat](tx, found))
		}
	}
	if v.head == nil || tx.Err() != nil {
		return version{}
	}
	c.keep(v)
	return v
}

func (c *cache) keep(v version) {
	c.mu.Lock()
	defer c.mu.Unlock()
	size := 0
	for id, other := range c.events {
		const headSize = 100 // as so many heats
		if size += headSize + len(other.Entrants) + len(other.Heats); size > mostCached {
			delete(c.events, id)
		}
	}
	c.events[v.ID] = v
}
