package room

import "github.com/flagrace/flagrace/protocol"

const (
	// longestStand is how long a restored round's clock waits for a racer to come back.
	longestStand = 15 * second
	// briefHandover is the time within which a room that was stopped on purpose must be back for its round to stay ranked.
	briefHandover = second
	// leastCountdown is what a restored countdown has left, so that everyone is back for "go".
	leastCountdown = 3 * second
)

// restart takes a restored room across the time in which it had no process. That
// time may be less than none, if the room has moved to a machine whose clock is behind.
func (r *Room) restart(now int64) {
	r.beginRound()
	// After a crash, "go" or a first click may have come and not been written.
	if r.phase() == protocol.PhaseCountdown && r.round.StartsAt <= now && !r.stopped {
		r.sayGo(nil)
	}
	switch {
	case r.phase() == protocol.PhaseCountdown:
		r.round.PutOff(max(now+leastCountdown-r.round.StartsAt, 0))
	case r.racing() && r.round.Puzzle == nil && r.stopped:
	case r.racing() && r.stopped && r.now <= now && now < r.now+briefHandover:
		// The clock runs on, as through a fault of the racers' own network, so nobody has thought for free.
	case r.racing():
		r.standsUntil = now + longestStand
		r.round.Interrupt()
		r.round.PutOff(now - max(r.now, r.round.StartsAt))
	case r.phase() == protocol.PhasePlaying:
		r.save()
	}
	r.now, r.ticker, r.stale, r.stopped = now, newTicker(), true, false
	r.tickPhase = now % tickMs
	r.keepUntil = now + r.spec.LingerMs
	for _, m := range r.named() {
		m.awaySince = now
		if r.spec.NoGraceInLobby && r.round == nil && !m.bot {
			r.lapse(m) // as on any lost connection, so that nobody is matched with an empty seat
		} else if m.strength != "" {
			r.callBot(m)
		}
	}
}

// Stalled says that the process stood still for that many of the milliseconds since
// the room's last command. No clock or deadline runs in that time, and a round that was
// on is marked, as after a restart. The next command sends the news.
func (r *Room) Stalled(now, ms int64) {
	ms = min(ms, max(now-r.now, 0))
	if r.phase() == protocol.PhaseCountdown || r.racing() && r.round.StartsAt != 0 {
		r.round.PutOff(ms)
		if r.racing() {
			r.round.Interrupt()
		}
	}
	for _, m := range r.named() {
		m.awaySince += ms
	}
	for _, deadline := range []*int64{&r.nextAt, &r.keepUntil, &r.standsUntil} {
		if *deadline != 0 {
			*deadline += ms
		}
	}
	r.now += ms
	r.progressDue(r.now)
	r.snapshotsDue()
}

// stand holds a restored round's clock until a person who races in it is back,
// or anyone moves.
func (r *Room) stand(now int64, command Command) {
	req, _ := command.(Request)
	_, moving := req.Body.(*protocol.Move)
	if r.stale = true; r.racing() {
		r.round.PutOff(min(now, r.standsUntil) - r.now)
	}
	if now >= r.standsUntil || !r.racing() || r.round.isRacing(req.Player) && (moving || !req.Bot) {
		r.standsUntil = 0
		r.progressDue(now)
		r.snapshotsAt = min(r.snapshotsAt, r.tickAfter(now))
	}
}
