package room

import "github.com/flagrace/flagrace/protocol"

// An output is what a room's commands have led to: the batch that is being built, the news
// that is due on later ticks, and whether the journal is behind. Every part of a room writes to it.
type output struct {
	now int64
	out Batch
	ticker
	// stale says that the head has changed since the journal's latest page.
	stale   bool
	tickets int
	// revision goes up with all news for the members.
	revision int
}

// reply goes nowhere for a member who is away, or a round that nobody asked for.
func (o *output) reply(to Sender, message protocol.Message) {
	if to.Conn == 0 {
		return
	}
	o.out.Sends = append(o.out.Sends, Send{To: to.Conn, Re: to.ID, Remarks: to.Remarks, Messages: []protocol.Message{message}})
}

// snapshotsDue notes news for the members, which is news for the journal too.
func (o *output) snapshotsDue() {
	o.snapshotsAt, o.stale = min(o.snapshotsAt, o.tickAfter(o.now)), true
	o.revision++
}

// newTicket numbers a job, so that its answer can be told from one that comes too late.
func (o *output) newTicket() int {
	o.tickets++
	return o.tickets
}

// A ticker holds when each kind of news is next due. Ticks fall on a fixed grid:
// were they timed from the last one, a rival's hidden move would shift them.
type ticker struct {
	// tickPhase spreads the ticks of different rooms.
	tickPhase                                                                      int64
	relayAt, watchAt, progressAt, snapshotsAt, rosterAt, crowdAt, chatAt, cheersAt int64
}

func newTicker() ticker {
	return ticker{relayAt: never, watchAt: never, progressAt: never, snapshotsAt: never, rosterAt: never, crowdAt: never, chatAt: never, cheersAt: never}
}

// tickAfter returns the first tick after an instant.
func (t *ticker) tickAfter(at int64) int64 { return t.stepAfter(at, TickMs) }

func (t *ticker) stepAfter(at, step int64) int64 {
	if at == never {
		return never
	}
	return at + step - (at+step-t.tickPhase)%step
}

// watchDue notes watched moves, or progress that has waited for a racer's next move.
func (t *ticker) watchDue(since int64) { t.watchAt = min(t.watchAt, t.stepAfter(since, RaceTickMs)) }

func (t *ticker) progressDue(since int64) {
	t.progressAt = min(t.progressAt, t.stepAfter(since, RaceTickMs))
}

// relayDue notes news for teammates.
func (t *ticker) relayDue(since int64) { t.relayAt = min(t.relayAt, t.tickAfter(since)) }
