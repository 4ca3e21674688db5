package room

import (
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// riding is who has been sent which progress. That for a racer who has just moved waits for their next move, to
// share its answer's frame. That saves a socket write for each tick, which costs far more than what it carries.
type riding struct {
	latest *protocol.Progress
	// sent has the latest that each racer has had, and under nil the one that everyone else has.
	sent map[*race.Racer]*protocol.Progress
	// after has the latest as it goes to those who have had an earlier one, so that each is encoded once.
	after   map[*protocol.Progress]*protocol.Progress
	movedAt map[*race.Racer]int64
	// urgent says that a racer has stopped since the latest, which nobody waits to hear.
	urgent bool
}

func newRiding() riding {
	return riding{sent: map[*race.Racer]*protocol.Progress{}, after: map[*protocol.Progress]*protocol.Progress{}, movedAt: map[*race.Racer]int64{}}
}

func (p *riding) renew(latest *protocol.Progress) {
	p.latest = latest
	clear(p.after)
}

func (p *riding) owes(rc *race.Racer) bool { return p.sent[rc] != p.latest }

// pay appends the progress that a racer lacks, if any. With nil, it is that of everyone else.
func (p *riding) pay(to []protocol.Message, rc *race.Racer) []protocol.Message {
	known := p.sent[rc]
	if known == p.latest {
		return to
	}
	if p.after[known] == nil {
		p.after[known] = new(*p.latest)
		p.after[known].Known = known
	}
	p.sent[rc] = p.latest
	return append(to, p.after[known])
}

// rides reports whether a racer's progress can wait for their next move. It waits one tick at most.
func (p *riding) rides(rc *race.Racer, now int64) bool {
	return !p.urgent && now < p.movedAt[rc]+RaceTickMs
}
