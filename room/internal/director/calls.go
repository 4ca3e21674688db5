package director

import (
	"maps"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/protocol"
)

// calls are the races that wait for their players. Each node works them out from its own file, for its own sockets.
type calls struct {
	// versions are those of the events that they were worked out from.
	versions map[string]int

	mu       sync.Mutex
	byPlayer map[string][]protocol.Call
}

// Calls returns the races that wait for a player.
func (d *Director) Calls(player string) []protocol.Call {
	d.calls.mu.Lock()
	defer d.calls.mu.Unlock()
	return append([]protocol.Call{}, d.calls.byPlayer[player]...)
}

// noteCalls is given the events that are due, among which are all that have heats under way.
func (d *Director) noteCalls(due []string) {
	versions := map[string]int{}
	for _, id := range due {
		_, versions[id], _ = d.Read(id)
	}
	if maps.Equal(versions, d.calls.versions) {
		return
	}
	next := map[string][]protocol.Call{}
	for _, id := range due {
		if e, _, err := d.Read(id); err == nil {
			for player, call := range e.Calls() {
				next[player] = append(next[player], call)
			}
		}
	}
	d.calls.mu.Lock()
	before := d.calls.byPlayer
	d.calls.versions, d.calls.byPlayer = versions, next
	d.calls.mu.Unlock()
	changed := map[string]bool{}
	for _, either := range []map[string][]protocol.Call{before, next} {
		for player := range either {
			if !slices.Equal(before[player], next[player]) {
				changed[player] = true
			}
		}
	}
	if len(changed) > 0 {
		d.Called(changed)
	}
}
