package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// tickMs is how often news goes out. A socket write costs far more than what
	// it carries, so only a mover is answered at once.
	tickMs = 100
	// crowdTickMs is how often a large crowd hears that spectators came or went.
	crowdTickMs = 2 * second
	// mostBoardsResent is racers times viewers: about twenty friends, all racing.
	mostBoardsResent = 500
)

// A ticker holds when each kind of news is next due. Ticks fall on a fixed grid:
// were they timed from the last one, a rival's hidden move would shift them.
type ticker struct {
	// tickPhase spreads the ticks of different rooms.
	tickPhase                                         int64
	relayAt, progressAt, snapshotsAt, crowdAt, chatAt int64
}

func newTicker() ticker {
	return ticker{relayAt: never, progressAt: never, snapshotsAt: never, crowdAt: never, chatAt: never}
}

// tickAfter returns the first tick after an instant.
func (t *ticker) tickAfter(at int64) int64 {
	if at == never {
		return never
	}
	return at + tickMs - (at+tickMs-t.tickPhase)%tickMs
}

func (t *ticker) progressDue(since int64) { t.progressAt = min(t.progressAt, t.tickAfter(since)) }

// relayDue notes news for watchers or teammates.
func (t *ticker) relayDue(since int64) { t.relayAt = min(t.relayAt, t.tickAfter(since)) }

// snapshotsDue notes news for the members, which is news for the journal too.
func (r *Room) snapshotsDue() { r.snapshotsAt, r.stale = min(r.snapshotsAt, r.tickAfter(r.now)), true }

// changed notes that the others must hear about a member.
func (r *Room) changed(m *member) {
	switch later := r.tickAfter(r.now + crowdTickMs); {
	case m.role == protocol.Player || len(r.spectators) <= listedSpectators:
		r.snapshotsDue()
	case r.isListed(m):
		r.snapshotsAt = min(r.snapshotsAt, later)
	default:
		r.crowdAt = min(r.crowdAt, later)
	}
}

func (r *Room) nextTick() int64 {
	next := min(r.relayAt, r.progressAt, r.snapshotsAt, r.crowdAt, r.chatAt)
	if r.watched() {
		next = min(next, r.tickAfter(r.round.UnshownAt()))
	}
	return next
}

// watched reports whether a round is on with anyone there but those who race in it.
// If not, the shown boards can lag: a watcher's first snapshot brings them up.
func (r *Room) watched() bool {
	if r.phase() != protocol.PhasePlaying {
		return false
	}
	others := len(r.byPlayer)
	for _, rc := range r.round.Racers {
		if rc.Live() {
			others--
		}
	}
	return others > 0
}

func (r *Room) tick() {
	if r.now < r.nextTick() {
		return
	}
	if r.watched() {
		r.round.catchUp(r.now)
	}
	r.flush(nil, r.now >= r.snapshotsAt && !r.large())
}

// large reports whether a snapshot for everyone would hold too many boards to
// send merely because someone came, went or got ready.
func (r *Room) large() bool {
	return r.round != nil && len(r.round.Racers)*len(r.byConn) > mostBoardsResent
}

// sendSnapshots tells everyone at once that the phase has changed.
func (r *Room) sendSnapshots(ended *protocol.Ended) {
	r.hearRace()
	r.snapshotsAt, r.stale = r.now, true
	if r.progressAt != never {
		r.progressAt = r.now
	}
	r.flush(ended, true)
}

// dueForAll returns what is due beside progress, chat and moves, and is the same for everyone.
func (r *Room) dueForAll(ended *protocol.Ended, snapshots bool) (common []protocol.Message) {
	if ended != nil {
		common = append(common, ended)
	}
	if r.now >= r.snapshotsAt {
		if r.snapshotsAt, r.crowdAt = never, never; !snapshots {
			common = append(common, new(r.rosterView()))
		}
	} else if r.now >= r.crowdAt {
		r.crowdAt, common = never, append(common, &protocol.Crowd{Spectators: len(r.spectators)})
	}
	return common
}

// flush sends all news that is due, as one Send to each member.
func (r *Room) flush(ended *protocol.Ended, snapshots bool) {
	ro, chatting, progressed := r.round, r.now >= r.chatAt, r.now >= r.progressAt
	if progressed {
		r.progressAt = never
	}
	if progressed = progressed && ro != nil && len(ro.Racers) > 0; progressed {
		ro.riding.latest = ro.Progress()
	}
	common := r.dueForAll(ended, snapshots)
	var final *protocol.Room // after a round everyone sees the same, so it is built and encoded once
	r.broadcast(func(m *member) []protocol.Message {
		messages, rest := ro.relayFor(m), slices.Clip(common)
		if chatting {
			rest = append(rest, r.chat.news(ro.listener(m))...)
		}
		if snapshots {
			if final == nil || r.phase() != protocol.PhaseEnded || ro.sealed {
				final = r.snapshot(m)
			}
			rest = append(rest, final)
		}
		if rc := ro.racer(m.player); rc != nil {
			if progress := ro.riding.onTick(rc, r.now, progressed, len(messages)+len(rest) > 0); progress != nil {
				messages = append(messages, progress)
			}
		} else if progressed {
			messages = append(messages, ro.riding.latest)
		}
		return append(messages, rest...)
	})
	if chatting {
		r.chatAt = never
		r.chat.sent()
	}
	if r.relayAt = never; ro != nil {
		ro.queued, ro.riding.urgent = nil, ro.riding.urgent && !progressed
		clear(ro.moved)
		clear(ro.covered)
		r.relayDue(ro.riding.dueAt(r.now))
	}
}
