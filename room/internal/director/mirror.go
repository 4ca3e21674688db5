package director

import (
	"slices"
	"strings"
	"sync"

	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

// A mirror keeps events in memory. It reads one whole only once, and from then on takes the documents that the store
// says have been written, by this node or another. So following a change costs no more than making it.
type mirror struct {
	store document.Store

	mu    sync.Mutex
	slots map[string]*slot
	// size is the sum of the slots' sizes.
	size int
}

type slot struct {
	// size is guarded by the mirror's lock.
	size int

	// mu is held while the event is read, so that no write can fall between the reading and the following.
	mu      sync.Mutex
	current version
}

// The mirror holds at most mostMirrored entrants and heats, and a head counts as headSize of them.
const mostMirrored, headSize = 100_000, 10

func (m *mirror) slotOf(id string, create bool) *slot {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.slots[id] == nil && create {
		m.slots[id] = &slot{}
	}
	return m.slots[id]
}

// load returns an event as this node's file has it.
func (m *mirror) load(id string) (version, error) {
	if id == "" || strings.Contains(id, "/") {
		return version{}, nil
	}
	s := m.slotOf(id, true)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current.Event != nil {
		return s.current, nil
	}
	defer m.account(id, s) // after the result has been taken
	documents, err := m.store.Documents(storage.Span{Prefix: eventPrefix(id)})
	if err == nil && slices.ContainsFunc(documents, func(found storage.Document) bool { return found.Key == headKey(id) }) {
		s.current, err = version{}.with(documents)
	}
	return s.current, err
}

// follow takes an event's documents from one change, which its head is among.
func (m *mirror) follow(id string, documents []storage.Document) {
	s := m.slotOf(id, false)
	if s == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	defer m.account(id, s)
	was := s.current
	s.current = version{} // unless the change follows on from it, the event is read again
	if was.Event == nil {
		return
	}
	slices.SortFunc(documents, func(a, b storage.Document) int { return strings.Compare(a.Key, b.Key) })
	if next, err := was.with(documents); err == nil && next.number == was.number+1 {
		s.current = next
	}
}

// account notes a slot's size, drops it if it is empty, and makes room for it. It needs the slot's lock.
func (m *mirror) account(id string, s *slot) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.slots[id] != s {
		s.current = version{} // it is no longer told of changes
		return
	}
	if s.current.Event == nil {
		m.drop(id)
		return
	}
	size := headSize + len(s.current.Entrants) + len(s.current.Heats)
	m.size, s.size = m.size+size-s.size, size
	for other := range m.slots { // in no order
		if m.size <= mostMirrored {
			break
		} else if other != id {
			m.drop(other)
		}
	}
}

// drop needs the mirror's lock.
func (m *mirror) drop(id string) {
	if s := m.slots[id]; s != nil {
		m.size -= s.size
		delete(m.slots, id)
	}
}

// forget has an event read again.
func (m *mirror) forget(id string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.drop(id)
}

func (m *mirror) forgetAll() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.slots, m.size = map[string]*slot{}, 0
}
