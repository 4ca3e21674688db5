package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

const (
	// TickMs is how often news goes out. A socket write costs far more than what
	// it carries, so only a mover is answered at once.
	TickMs = 100
	// RaceTickMs is how often progress and watched moves go out. Moves carry their times, so a page can still show each by itself.
	RaceTickMs = 2 * TickMs
	// crowdTickMs is how often a large crowd hears that spectators came or went.
	crowdTickMs = 2 * second
	// mostBoardsResent is racers times viewers: about twenty friends, all racing.
	mostBoardsResent = 500
)

func (f *feed) nextTick() int64 {
	next := min(f.relayAt, f.watchAt, f.progressAt, f.snapshotsAt, f.rosterAt, f.crowdAt, f.chatAt)
	if f.watched() {
		next = min(next, f.stepAfter(f.judge.round.UnshownAt(), RaceTickMs))
	}
	return next
}

// nextWake is [feed.nextTick], or sooner while the common board waits for the disk, which wakes nobody.
func (f *feed) nextWake() int64 {
	if f.watched() && f.judge.round.Unkept() {
		return min(f.nextTick(), f.cheersAt, f.tickAfter(f.now+1))
	}
	return min(f.nextTick(), f.cheersAt)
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
	due := f.now >= f.nextTick()
	if ro := f.judge.round; ro != nil && (due || ro.CommonDue()) && f.watched() {
		since := ro.UnshownAt()
		if ro.catchUp(f.now); len(ro.queued) > 0 {
			f.watchDue(min(since, f.now))
		}
	}
	if due {
		inLobby := f.judge.round == nil || len(f.judge.round.Racers) == 0 // where a snapshot is little more than its roster
		f.flush(nil, f.now >= f.snapshotsAt && !f.large() || f.now >= f.rosterAt && inLobby)
	}
	f.sendCheers()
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
	if f.now >= min(f.snapshotsAt, f.rosterAt) {
		if f.snapshotsAt, f.rosterAt, f.crowdAt = never, never, never; !snapshots {
			common = append(common, new(f.rosterView()))
		}
	} else if f.now >= f.crowdAt {
		f.crowdAt, common = never, append(common, &protocol.Crowd{Spectators: len(f.seating.spectators)})
	}
	return common
}

// renewProgress takes the racers' progress anew if it is due, and reports whether it did.
func (f *feed) renewProgress() bool {
	if f.now < f.progressAt {
		return false
	}
	f.progressAt = never
	ro := f.judge.round
	if ro == nil || len(ro.Racers) == 0 {
		return false
	}
	ro.riding.renew(ro.Progress())
	return true
}

// progressFor appends the progress that a racer has not been sent. If nothing
// else is being written to them, it may wait for the answer to their next move.
func (f *feed) progressFor(rc *race.Racer, messages []protocol.Message, writing bool) []protocol.Message {
	riding, book := &f.judge.round.riding, f.judge.round.book(rc)
	if writing || !rc.Live() || !riding.rides(book, f.now) {
		return riding.pay(messages, &book.sent)
	}
	if book.sent != riding.latest {
		f.watchDue(f.now)
	}
	return messages
}

// flush sends all news that is due, as one Send to each member.
func (f *feed) flush(ended *protocol.Ended, snapshots bool) {
	ro, chatting, progressed := f.judge.round, f.now >= f.chatAt, f.renewProgress()
	common := f.dueForAll(ended, snapshots)
	// Watched moves wait for the slower tick, unless everyone is being sent something anyway.
	showing := f.now >= f.watchAt || progressed || snapshots || chatting || len(common) > 0
	if f.relayAt = never; showing {
		f.watchAt = never
	}
	var watchersProgress []protocol.Message
	if ro != nil && showing {
		watchersProgress = ro.riding.pay(nil, &ro.riding.others)
	}
	var final *protocol.Room // after a round everyone sees the same, so it is built and encoded once
	f.broadcast(func(m *member) []protocol.Message {
		rc, rest := ro.racer(m.player), slices.Clip(common)
		messages := ro.teamNews(rc)
		if showing && ro != nil {
			messages = ro.relayTo(messages, m)
		}
		if chatting {
			rest = append(rest, f.chat.news(ro.listener(m))...)
		}
		if rc == nil {
			messages = append(messages, watchersProgress...)
		} else {
			messages = f.progressFor(rc, messages, snapshots || len(messages)+len(rest) > 0)
		}
		if snapshots {
			if final == nil || f.judge.phase() != protocol.PhaseEnded || ro.sealed {
				final = f.snapshot(m)
			}
			rest = append(rest, final)
		}
		return append(messages, rest...)
	})
	if chatting {
		f.chatAt = never
		f.chat.sent()
	}
	if ro == nil {
		return
	}
	ro.riding.urgent = ro.riding.urgent && !progressed
	if clear(ro.moved); showing {
		ro.queued = nil
		clear(ro.covered)
	}
}
