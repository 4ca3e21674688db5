package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// TickMs is how often news goes out. A socket write costs far more than what
	// it carries, so only a mover is answered at once.
	TickMs = 100
	// crowdTickMs is how often a large crowd hears that spectators came or went.
	crowdTickMs = 2 * second
	// mostBoardsResent is racers times viewers: about twenty friends, all racing.
	mostBoardsResent = 500
)

func (f *feed) nextTick() int64 {
	next := min(f.relayAt, f.progressAt, f.snapshotsAt, f.crowdAt, f.chatAt)
	if f.watched() {
		next = min(next, f.tickAfter(f.judge.round.UnshownAt()))
	}
	return next
}

// nextWake is [feed.nextTick], or sooner while the common board waits for the disk, which wakes nobody.
func (f *feed) nextWake() int64 {
	if f.watched() && f.judge.round.Unkept() {
		return min(f.nextTick(), f.tickAfter(f.now+1))
	}
	return f.nextTick()
}

// watched reports whether a round is on with anyone there but those who race in it.
// If not, the shown boards can lag: a watcher's first snapshot brings them up.
func (f *feed) watched() bool {
	if f.judge.phase() != protocol.PhasePlaying {
		return false
	}
	others := len(f.seating.byPlayer)
	for _, rc := range f.judge.round.Racers {
		if rc.Live() {
			others--
		}
	}
	return others > 0
}

func (f *feed) tick() {
	if f.now < f.nextTick() {
		return
	}
	if f.watched() {
		f.judge.round.catchUp(f.now)
	}
	f.flush(nil, f.now >= f.snapshotsAt && !f.large())
}

// large reports whether a snapshot for everyone would hold too many boards to
// send merely because someone came, went or got ready.
func (f *feed) large() bool {
	return f.judge.round != nil && len(f.judge.round.Racers)*len(f.seating.byConn) > mostBoardsResent
}

// sendSnapshots tells everyone at once that the phase has changed.
func (f *feed) sendSnapshots(ended *protocol.Ended) {
	f.judge.hearRace()
	f.snapshotsAt, f.stale = f.now, true
	if f.progressAt != never {
		f.progressAt = f.now
	}
	f.flush(ended, true)
}

// dueForAll returns what is due beside progress, chat and moves, and is the same for everyone.
func (f *feed) dueForAll(ended *protocol.Ended, snapshots bool) (common []protocol.Message) {
	if ended != nil {
		common = append(common, ended)
	}
	if f.now >= f.snapshotsAt {
		if f.snapshotsAt, f.crowdAt = never, never; !snapshots {
			common = append(common, new(f.rosterView()))
		}
	} else if f.now >= f.crowdAt {
		f.crowdAt, common = never, append(common, &protocol.Crowd{Spectators: len(f.seating.spectators)})
	}
	return common
}

// flush sends all news that is due, as one Send to each member.
func (f *feed) flush(ended *protocol.Ended, snapshots bool) {
	ro, chatting, progressed := f.judge.round, f.now >= f.chatAt, f.now >= f.progressAt
	if progressed {
		f.progressAt = never
	}
	if progressed = progressed && ro != nil && len(ro.Racers) > 0; progressed {
		ro.riding.latest = ro.Progress()
	}
	common := f.dueForAll(ended, snapshots)
	var final *protocol.Room // after a round everyone sees the same, so it is built and encoded once
	f.broadcast(func(m *member) []protocol.Message {
		messages, rest := ro.relayFor(m), slices.Clip(common)
		if chatting {
			rest = append(rest, f.chat.news(ro.listener(m))...)
		}
		if snapshots {
			if final == nil || f.judge.phase() != protocol.PhaseEnded || ro.sealed {
				final = f.snapshot(m)
			}
			rest = append(rest, final)
		}
		if rc := ro.racer(m.player); rc != nil {
			if progress := ro.riding.onTick(rc, f.now, progressed, len(messages)+len(rest) > 0); progress != nil {
				messages = append(messages, progress)
			}
		} else if progressed {
			messages = append(messages, ro.riding.latest)
		}
		return append(messages, rest...)
	})
	if chatting {
		f.chatAt = never
		f.chat.sent()
	}
	if f.relayAt = never; ro != nil {
		ro.queued, ro.riding.urgent = nil, ro.riding.urgent && !progressed
		clear(ro.moved)
		clear(ro.covered)
		f.relayDue(ro.riding.dueAt(f.now))
	}
}
