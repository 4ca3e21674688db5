package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

const (
	// quickWait gives more strangers time to arrive once two have met.
	quickWait = 5 * second
	// loadingWait is the longest that "go" waits for someone's pictures.
	loadingWait = 20 * second
)

// Gathering reports whether this is a quick race that can take another stranger, and at which game:
// it has not begun, or its next round is about to, or someone has been left alone in it.
func (r *Room) Gathering() (game string, ok bool) {
	if r.spec.Start != WhenMet || len(r.players) >= r.seats() || r.phase() == protocol.PhasePlaying {
		return "", false
	}
	return r.rules.settings.Game, r.phase() != protocol.PhaseEnded || r.nextAt != 0 || r.People() == 1
}

// People counts the players who are here, and are not bots.
func (r *Room) People() (count int) {
	for _, m := range r.players {
		if !m.away() && !m.bot {
			count++
		}
	}
	return count
}

// wait is how long after now a round should start without the host, or never.
func (r *Room) wait() int64 {
	if r.spec.Start != WhenMet && !r.series.running() || r.series.paused || !r.betweenRounds() {
		return never
	}
	here, ready := 0, 0
	for _, m := range r.players {
		if m.away() {
			continue
		}
		here++
		if m.ready && !m.bot {
			ready++
		}
	}
	switch {
	case r.People() == 0:
		return never
	case r.spec.Start == WhenMet && here > 1 && (r.round == nil || ready > 0):
		return quickWait
	// A series whose players have all walked off must not run on for ever.
	case r.series.running() && r.round != nil && slices.ContainsFunc(r.round.Racers, func(rc *race.Racer) bool { return !rc.Bot && rc.N() > 0 }):
		return *r.rules.settings.Series.BreakMs
	}
	return never
}

// schedule starts the rounds of a series or a quick race when their time comes.
func (r *Room) schedule() {
	switch wait := r.wait(); {
	case wait == never && r.nextAt != 0:
		r.nextAt = 0
		r.snapshotsDue()
	case wait != never && r.nextAt == 0:
		r.nextAt = r.now + wait
		r.snapshotsDue()
	case r.nextAt != 0 && r.now >= r.nextAt:
		r.deal(Request{})
	}
}

// countDown says "go", or adds a second for a player whose pictures are still on their way.
func (r *Room) countDown() {
	ro := r.round
	if ro.waited >= loadingWait || !slices.ContainsFunc(r.players, func(m *member) bool { return m.loading && !m.away() }) {
		r.sayGo(nil)
		return
	}
	later := r.now + second - ro.StartsAt
	ro.PutOff(later)
	ro.waited += later
	r.sendSnapshots(nil)
}
