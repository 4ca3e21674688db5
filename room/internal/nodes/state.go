package nodes

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/backup"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
)

// A State is how one process is doing. Its counts are since it started.
type State struct {
	Name        string       `json:"name"`
	Status      string       `json:"status"`
	Rooms       int          `json:"rooms"`
	Connections int          `json:"connections"`
	Bots        int          `json:"bots"`
	Saved       int64        `json:"saved"`
	Unsaved     int64        `json:"unsaved"`
	FileBytes   int64        `json:"fileBytes"`
	FreeBytes   int64        `json:"freeBytes"`
	Backups     backup.State `json:"backups"`
	// UntrustedProxy is the address of one that has forwarded a request.
	UntrustedProxy string `json:"untrustedProxy,omitempty"`
	// AwaitsRestart says that the process has yet to have the restart that is announced.
	AwaitsRestart bool `json:"awaitsRestart"`
	// Refusals counts them by the limit, as its error names it.
	Refusals map[string]int     `json:"refusals"`
	Fullest  []protocol.Listing `json:"fullest"`
	// Faults are the latest.
	Faults []supervise.Fault `json:"faults"`
}

// States returns every node's, by name.
func (n *Nodes) States() []State {
	states := []State{}
	for node, a := range n.ask(question{State: true}) {
		silent := State{Name: node, Status: "no_answer", Refusals: map[string]int{}, Fullest: []protocol.Listing{}, Faults: []supervise.Fault{}}
		states = append(states, *cmp.Or(a.State, &silent))
	}
	slices.SortFunc(states, func(a, b State) int { return cmp.Compare(a.Name, b.Name) })
	return states
}

func (n *Nodes) state() *State {
	const faultsShown = 100
	rooms := n.Rooms.Hub()
	health, faults := rooms.Health(), n.Supervisor.Faults()
	state := &State{
		Name: n.Name, Status: n.Health().Status, Rooms: rooms.Rooms(), Connections: n.Sockets.Count(), Bots: n.Quota.Held(quota.Bots),
		Saved: health.Saved, Unsaved: health.Unsaved, Refusals: n.Quota.Refusals(), Fullest: append([]protocol.Listing{}, rooms.Census()...),
		Faults: faults[:min(len(faults), faultsShown)], AwaitsRestart: n.Policy.Current().RestartAt != 0,
		Backups: n.Backups.State(), UntrustedProxy: n.Proxies.Untrusted(),
	}
	state.FileBytes, state.FreeBytes = n.Store.Disk()
	return state
}

// Statuses are all that a [Health] can have.
var Statuses = []string{"ok", "not_saving", "no_nats"}

// Health is what anyone may know of how this process is doing.
type Health struct {
	// Status is "ok", "not_saving" if the data file cannot be written, or "no_nats" if a node is cut off from its cluster.
	Status      string `json:"status"`
	Rooms       int    `json:"rooms"`
	Connections int    `json:"connections"`
	// SetAside counts the rooms, events and jobs that have failed and are not being run.
	SetAside int `json:"setAside"`
}

// Health never waits for the disk or for NATS.
func (n *Nodes) Health() Health {
	setAside := slices.DeleteFunc(n.Supervisor.Faults(), func(f supervise.Fault) bool { return !f.SetAside })
	health := Health{"ok", n.Rooms.Hub().Rooms(), n.Sockets.Count(), len(setAside)}
	if connected, saving := n.Rooms.Health(); !connected {
		health.Status = "no_nats"
	} else if !saving || n.Store.Failing() != nil {
		health.Status = "not_saving"
	}
	return health
}
