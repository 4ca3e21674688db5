package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// shown is a racer's board as watchers know it: a second board, on which the
// log is played once it is old enough. Live watching is a delay of nothing. A
// watcher's snapshot comes from this board too, so joining late or reconnecting
// never gets ahead of the delay.
type shown struct {
	board   engine.Board
	n       int
	status  protocol.Status
	thawsAt int64
}

// unshownAt is when the next thing that watchers lack may be shown.
func (ro *round) unshownAt(rc *racer) int64 {
	switch {
	case ro.rules.settings.Watch == protocol.WatchProgress:
		return never
	case rc.shown.n < len(rc.log):
		return ro.startsAt + rc.log[rc.shown.n].At + ro.rules.delay()
	case rc.shown.status != rc.status:
		return ro.startsAt + rc.timeMs + ro.rules.delay()
	}
	return never
}

// catchUp brings the shown boards up to an instant, and queues what changed.
func (ro *round) catchUp(until int64) {
	due := func(rc *racer) bool { at := ro.unshownAt(rc); return at != never && at <= until }
	for _, rc := range ro.racers {
		if !due(rc) {
			continue
		}
		for s := &rc.shown; due(rc); {
			if s.n == len(rc.log) {
				s.status = rc.status
				break
			}
			replay(s.board, rc.log[s.n:s.n+1])
			s.thawsAt = rc.log[s.n].thawsAt
			s.n++
		}
		ro.relay = append(ro.relay, &protocol.Moved{
			Player: rc.player, N: rc.shown.n, Status: rc.shown.status, Progress: rc.shown.board.Progress(),
			FrozenUntil: ro.instant(rc.shown.thawsAt), Change: rc.shown.board.Change(),
		})
	}
}

// relayFor returns the queued moves that a member lacks.
func (r *Room) relayFor(m *member) (messages []protocol.Message) {
	if !r.watches(m) {
		return nil
	}
	for _, moved := range r.round.relay[r.round.covered[m]:] {
		if moved.Player != m.player {
			messages = append(messages, moved)
		}
	}
	return messages
}
