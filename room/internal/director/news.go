package director

import (
	"strings"
	"sync"

	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// news is the events that have changed since [Director.Run] last looked.
type news struct {
	bell chan struct{}

	mu      sync.Mutex
	changed map[string]bool
	// all says that any may have: the process has just started, or has taken a cluster's snapshot.
	all bool
}

// Rewritten is for [storage.Hooks].
func (d *Director) Rewritten(written []storage.Document) {
	if written == nil {
		d.mirror.forgetAll()
		d.news.note(func() { d.news.all = true })
		return
	}
	byEvent := map[string][]storage.Document{}
	for _, found := range written {
		if rest, ours := strings.CutPrefix(found.Key, eventsPrefix); ours {
			id, _, _ := strings.Cut(rest, "/")
			byEvent[id] = append(byEvent[id], found)
		}
	}
	for id, documents := range byEvent {
		if !d.Supervisor.Do(supervise.Work{Kind: supervise.Service, ID: "events"}, func() { d.mirror.follow(id, documents) }) {
			d.mirror.forget(id)
		}
		d.news.add(id)
	}
}

func (n *news) add(id string) { n.note(func() { n.changed[id] = true }) }

func (n *news) note(change func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	change()
	select {
	case n.bell <- struct{}{}:
	default:
	}
}

func (n *news) take() (changed map[string]bool, all bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	changed, all, n.changed, n.all = n.changed, n.all, map[string]bool{}, false
	return changed, all
}
