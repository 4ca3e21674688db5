package room

import (
	"slices"

	"github.com/flagrace/flagrace/room/internal/race"
)

const (
	// quickWait gives more strangers time to arrive once two have met.
	quickWait = 5 * second
	// botsWait gives the other bots time to arrive once someone who has met nobody has one.
	botsWait = second
	// loadingWait is the longest that "go" waits for someone's pictures.
	loadingWait = 20 * second
)

// wait is how long after now a round should start without the host, or never.
func (d *dealer) wait() int64 {
	if d.plan.order != nil {
		return d.orderedWait()
	}
	if d.spec.Start != WhenMet && !d.plan.series.running() || d.plan.series.paused || !d.betweenRounds() {
		return never
	}
	here := d.seating.players.count(func(m *member) bool { return !m.away() })
	ready := d.seating.players.count(func(m *member) bool { return m.isPersonHere() && m.ready })
	switch {
	case d.seating.people() == 0:
		return never
	case d.spec.Start == WhenMet && here > 1 && (d.judge.round == nil || ready > 0):
		if d.seating.people() == 1 {
			return botsWait
		}
		return quickWait
	// A series whose players have all walked off must not run on for ever.
	case d.plan.series.running() && d.judge.round != nil && slices.ContainsFunc(d.judge.round.Racers, func(rc *race.Racer) bool { return (!rc.Bot || d.spec.ForBots) && rc.N() > 0 }):
		return *d.plan.rules.settings.Series.BreakMs
	}
	return never
}

// schedule starts the rounds of a series, a quick race or an order when their time comes.
func (d *dealer) schedule() {
	switch wait := d.wait(); {
	case wait == 0, wait != never && d.plan.nextAt != 0 && d.now >= d.plan.nextAt:
		d.deal(Request{})
	case wait == never && d.plan.nextAt != 0:
		d.plan.nextAt = 0
		d.snapshotsDue()
	case wait != never && d.plan.nextAt == 0:
		d.plan.nextAt = d.now + wait
		d.snapshotsDue()
	}
}

// countDown says "go", or adds a second for a player whose pictures are still on their way.
func (d *dealer) countDown() {
	ro := d.judge.round
	if ro.waited >= loadingWait || d.spec.Start == ByOrder || !slices.ContainsFunc(d.seating.players, func(m *member) bool { return m.loading && !m.away() }) {
		d.sayGo(nil)
		return
	}
	later := d.now + second - ro.StartsAt
	ro.PutOff(later)
	ro.waited += later
	d.feed.sendSnapshots(nil)
}
