package room

import "github.com/flagrace/flagrace/protocol"

// A relay holds the moves that watchers get on the next tick.
type relay struct {
	queued []*protocol.Moved
	// covered is how many of those a member's latest snapshot already holds.
	covered map[*member]int
}

func newRelay() relay { return relay{covered: map[*member]int{}} }

// catchUp brings the watchers' boards up to an instant, and queues what has changed.
func (ro *round) catchUp(until int64) { ro.queued = ro.Show(until, ro.queued) }

// watches reports whether a member is sent the racers' moves during a round.
func (ro *round) watches(m *member) bool {
	rc := ro.racer(m.player)
	return ro != nil && ro.Settings.Watch != protocol.WatchProgress && (rc == nil || ro.book(rc).watching)
}

// relayTo appends the moves that a member lacks on the boards that they watch.
func (ro *round) relayTo(messages []protocol.Message, m *member) []protocol.Message {
	rc := ro.racer(m.player)
	if !ro.watches(m) {
		return messages
	}
	for _, moved := range ro.queued[ro.covered[m]:] {
		if rc == nil || moved.Player != rc.Side.Racers[0].Player {
			messages = append(messages, moved)
		}
	}
	return messages
}
