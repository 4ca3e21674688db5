package nodes

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/live"
)

// publicListLasts is how long the list that all strangers get from a cluster is kept.
const publicListLasts = 500 * time.Millisecond

type publicList struct {
	sync.Mutex
	protocol.Live
	until time.Time
}

// Live returns the games of all nodes that fit a query, under their rooms' own codes. The caller must not change them.
func (n *Nodes) Live(q live.Query) protocol.Live {
	switch {
	case !n.Rooms.Shared():
		return n.Rooms.Hub().Live.Find(q)
	case len(q.Groups) > 0 || q.Event != "" || q.Player != "":
		return n.askLive(q)
	}
	n.public.Lock()
	defer n.public.Unlock()
	if now := n.Rooms.Hub().Clock.Now(); now.After(n.public.until) {
		n.public.Live, n.public.until = n.askLive(q), now.Add(publicListLasts)
	}
	return n.public.Live
}

func (n *Nodes) askLive(q live.Query) protocol.Live {
	answers, lists := n.ask(question{Live: &q}), []protocol.Live{}
	for _, node := range slices.Sorted(maps.Keys(answers)) {
		lists = append(lists, answers[node].Live)
	}
	return live.Merged(lists...)
}
