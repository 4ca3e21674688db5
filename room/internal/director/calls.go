package director

import (
	"maps"
	"slices"
	"sync"

	"github.com/flagrace/flagrace/protocol"
)

// calls are the races that wait for their players. Each node works them out from its own file, for its own sockets.
type calls struct {
	mu       sync.Mutex
	byEvent  map[string]map[string]protocol.Call
	byPlayer map[string][]protocol.Call
}

// Calls returns the races that wait for a player.
func (d *Director) Calls(player string) []protocol.Call {
	d.calls.mu.Lock()
	defer d.calls.mu.Unlock()
	return append([]protocol.Call{}, d.calls.byPlayer[player]...)
}

// replace takes an event's calls by player, and adds to changed the players whose calls are not as they were.
func (c *calls) replace(id string, next map[string]protocol.Call, changed map[string]bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	before := c.byEvent[id]
	for player, call := range before {
		if next[player] != call {
			changed[player] = true
			if c.byPlayer[player] = slices.DeleteFunc(c.byPlayer[player], func(other protocol.Call) bool { return other == call }); len(c.byPlayer[player]) == 0 {
				delete(c.byPlayer, player)
			}
		}
	}
	for player, call := range next {
		if before[player] != call {
			changed[player], c.byPlayer[player] = true, append(c.byPlayer[player], call)
		}
	}
	if c.byEvent[id] = next; len(next) == 0 {
		delete(c.byEvent, id)
	}
}

// events returns the ids of those that have calls.
func (c *calls) events() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Collect(maps.Keys(c.byEvent))
}
