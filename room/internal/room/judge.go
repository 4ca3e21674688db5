package room

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A judge runs the latest round: it takes the racers' requests, and stops those whose time is up.
type judge struct {
	*output
	// round is nil in the lobby.
	round  *round
	roster *roster
	chat   *chat
}

func (j *judge) phase() protocol.Phase {
	if j.round == nil {
		return protocol.PhaseLobby
	}
	return j.round.phase
}

// racing reports whether moves are being taken.
func (j *judge) racing() bool { return j.phase() == protocol.PhasePlaying && j.round.result == nil }

// hearRace has what has happened in the race go out on its tick, and into the journal.
func (j *judge) hearRace() {
	if j.round != nil {
		news := j.round.TakeNews()
		if j.progressDue(news.Since); news.Stopped {
			j.progressAt = min(j.progressAt, j.tickAfter(news.Since))
		}
		j.stale, j.round.riding.urgent = j.stale || news.Stopped, j.round.riding.urgent || news.Stopped
	}
}

// giveUp stops a racer. A fresh solo puzzle that was never touched is no game, so
// it leaves no result. A challenge does, or looking before a first try would be free.
func (j *judge) giveUp(rc *race.Racer, status protocol.Status, at int64) {
	if ro := j.round; ro.Puzzle == nil || ro.Solo && !ro.Challenged && rc.N() == 0 {
		j.dropRound()
		return
	}
	j.round.GiveUp(rc, status, at)
}

// dropRound ends the round with no result.
func (j *judge) dropRound() {
	j.round = nil
	j.chat.openSidelines()
	j.snapshotsDue()
}

// expireRacers stops those whose time has run out, or whose seat has.
func (j *judge) expireRacers(seatDeadline func(*member) int64) {
	if !j.racing() {
		return
	}
	ro := j.round
	ro.RunGhosts(j.now + 1)
	for _, rc := range ro.Racers {
		if !rc.Live() {
			continue
		}
		if at := min(ro.Deadline(), seatDeadline(j.roster.byPlayer[rc.Player])); j.now >= at {
			j.giveUp(rc, protocol.Timeout, at)
		}
	}
}
