// Package nodes does for the operator and the routes what only a running process can: it says how that process is, and
// reaches into its rooms and its list of faults. It asks every node, so the caller need not know which.
package nodes

import (
	"encoding/json"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/backup"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/live"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Nodes is safe for concurrent use.
type Nodes struct {
	// Name is this process's.
	Name       string
	Rooms      service.Service
	Store      *storage.Store
	Quota      *quota.Limiter
	Supervisor *supervise.Supervisor
	Events     *director.Director
	Policy     *moderation.Watcher
	Sockets    Sockets
	Backups    *backup.Keeper
	Proxies    *origin.Proxies

	public publicList
}

// Sockets are this process's. [socket.Server] says how.
type Sockets interface {
	Count() int
	Tell(players []string, message protocol.Message)
}

// A question has one of its fields set, apart from those that go with it.
type question struct {
	State bool
	// Close is a room's code.
	Close                       string
	Retry                       supervise.Work
	Unsay, Quote, Glance, Expel *speaker
	// Company asks about these rooms for Player.
	Company []string
	Player  string
	Live    *live.Query
	// Keep is for the room In.
	Keep *room.Keep
	In   string
	// Beckon is for the sockets of these Players.
	Beckon  *protocol.Beckoned
	Players []string
}

// A speaker is someone in a room, and At the instant of one of their lines or 0.
type speaker struct {
	Room, Player string
	At           int64
}

type answer struct {
	Found   bool
	Line    protocol.Line
	State   *State
	Glance  room.Glance
	Company map[string]room.Company
	Live    protocol.Live
}

func (n *Nodes) ask(q question) map[string]answer {
	raw, _ := json.Marshal(q) // it is plain data
	answers := map[string]answer{}
	for node, given := range n.Rooms.AskAll(raw) {
		var a answer
		_ = json.Unmarshal(given, &a) // a node that has not answered has found nothing
		answers[node] = a
	}
	return answers
}

// find returns the answer of a node that has found what it was asked for, if any has.
func (n *Nodes) find(q question) answer {
	for _, a := range n.ask(q) {
		if a.Found {
			return a
		}
	}
	return answer{}
}

// CloseRoom reports whether any node had the room.
func (n *Nodes) CloseRoom(code string) bool { return code != "" && n.find(question{Close: code}).Found }

// Retry takes a fault off every node's list, so that an event or a job that was set aside runs again. It reports whether any had it.
func (n *Nodes) Retry(work supervise.Work) bool { return n.find(question{Retry: work}).Found }

// Unsay removes a player's lines from a room's chat.
func (n *Nodes) Unsay(code, player string) {
	n.ask(question{Unsay: &speaker{Room: code, Player: player}})
}

// Quote returns the line that a player has said in a room at an instant or, for 0, only their name there.
func (n *Nodes) Quote(code, player string, at int64) (protocol.Line, bool) {
	a := n.find(question{Quote: &speaker{code, player, at}})
	return a.Line, a.Found
}

// Glance is [room.Room.Glance], or zero if there is no such room. It asks the other nodes only if the room is not here.
func (n *Nodes) Glance(code, player string) room.Glance {
	if glance, found := n.Rooms.Hub().Glance(code, player); found {
		return glance
	}
	return n.find(question{Glance: &speaker{Room: code, Player: player}}).Glance
}

// Answer is this process's answer to a question from any node.
func (n *Nodes) Answer(raw []byte) any {
	var q question
	var a answer
	switch rooms := n.Rooms.Hub(); {
	case json.Unmarshal(raw, &q) != nil:
	case q.State:
		a.State = n.state()
	case q.Close != "":
		code := hub.ParseCode(q.Close)
		if a.Found = n.Rooms.Shut(code); a.Found {
			n.Supervisor.Release(supervise.Work{Kind: supervise.Room, ID: code})
		}
	case q.Unsay != nil:
		rooms.Tell(hub.ParseCode(q.Unsay.Room), room.Unsay{Player: q.Unsay.Player})
	case q.Expel != nil:
		rooms.Tell(q.Expel.Room, room.Expel{Player: q.Expel.Player})
	case q.Keep != nil:
		rooms.Tell(q.In, *q.Keep)
	case q.Beckon != nil:
		n.Sockets.Tell(q.Players, q.Beckon)
	case q.Live != nil:
		a.Live = rooms.Live.Find(*q.Live)
	case q.Company != nil:
		a.Company = n.companyHere(q.Company, q.Player)
	case q.Quote != nil:
		a.Line, a.Found = rooms.Quote(hub.ParseCode(q.Quote.Room), q.Quote.Player, q.Quote.At)
	case q.Glance != nil:
		a.Glance, a.Found = rooms.Glance(q.Glance.Room, q.Glance.Player)
	default:
		a.Found = n.retryHere(q.Retry)
	}
	return a
}

func (n *Nodes) retryHere(work supervise.Work) bool {
	if work.Kind == supervise.Room && n.Supervisor.IsSetAside(work) {
		return false // it is taken up at the next start, or else removed
	}
	listed := n.Supervisor.Release(work)
	if work.Kind == supervise.Event {
		n.Events.Retry(work.ID)
		for _, fault := range n.Supervisor.Faults() {
			if fault.Kind == supervise.Job && fault.Cause == director.ErrSetAside.Message { // it has waited for an event
				n.Supervisor.Release(fault.Work)
			}
		}
	}
	return listed
}
