package room

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// rideWait is how long after a racer's move their progress waits for the next, to share its answer's frame.
// That saves a socket write for each tick, which costs far more than what it carries.
const rideWait = 250

// riding is the progress that busy racers have yet to be sent.
type riding struct {
	latest  *protocol.Progress
	movedAt map[*race.Racer]int64
	owed    map[*race.Racer]bool
	// urgent says that a racer has stopped since the latest, which nobody waits to hear.
	urgent bool
}

func newRiding() riding {
	return riding{movedAt: map[*race.Racer]int64{}, owed: map[*race.Racer]bool{}}
}

// onTick returns the progress that a racer is sent on a tick, or nil. Fresh says that the
// latest is this tick's, and anyway that they are being sent something else.
func (p *riding) onTick(rc *race.Racer, now int64, fresh, anyway bool) *protocol.Progress {
	if !fresh && !p.owed[rc] {
		return nil
	}
	p.owed[rc] = !anyway && !p.urgent && rc.Live() && now < p.movedAt[rc]+rideWait
	if p.owed[rc] {
		return nil
	}
	return p.latest
}

// onMove returns the progress that goes with the answer to a move, or nil.
func (p *riding) onMove(rc *race.Racer, now int64) *protocol.Progress {
	p.movedAt[rc] = now
	if !p.owed[rc] {
		return nil
	}
	p.owed[rc] = false
	return p.latest
}

// dueAt is the last instant that some racer can wait, or never. One that is past is owed to someone who has gone.
func (p *riding) dueAt(now int64) int64 {
	next := never
	for rc, owed := range p.owed {
		if last := p.movedAt[rc] + rideWait - 1; owed && last >= now {
			next = min(next, last)
		}
	}
	return next
}
