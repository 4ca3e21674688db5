package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// riding is who has been sent which progress. That for a racer who has just moved waits for their next move, to
// share its answer's frame. That saves a socket write for each tick, which costs far more than what it carries.
type riding struct {
	// others is the latest that those who are not in the round have had.
	latest, others *protocol.Progress
	// copies has the latest once for each earlier one that its readers have had, so that each is encoded once.
	copies []*protocol.Progress
	// urgent says that a racer has stopped since the latest, which nobody waits to hear.
	urgent bool
}

func (p *riding) renew(latest *protocol.Progress) { p.latest, p.copies = latest, p.copies[:0] }

// pay appends the latest progress for readers who have been sent an earlier one, and notes that.
func (p *riding) pay(to []protocol.Message, sent **protocol.Progress) []protocol.Message {
	known := *sent
	if *sent = p.latest; known == p.latest {
		return to
	}
	i := slices.IndexFunc(p.copies, func(made *protocol.Progress) bool { return made.Known == known })
	if i < 0 {
		i, p.copies = len(p.copies), append(p.copies, new(*p.latest))
		p.copies[i].Known = known
	}
	return append(to, p.copies[i])
}

// rides reports whether a racer's progress can wait for their next move. It waits one tick at most.
func (p *riding) rides(racer *book, now int64) bool {
	return !p.urgent && now < racer.movedAt+RaceTickMs
}
