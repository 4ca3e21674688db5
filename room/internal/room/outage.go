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
	r.dealer.beginRound()
	// After a crash, "go" may have come and not been written.
	if r.judge.phase() == protocol.PhaseCountdown && r.judge.round.StartsAt <= now && !r.stopped {
		r.dealer.sayGo(nil)
	}
	switch {
	case r.judge.phase() == protocol.PhaseCountdown:
		r.judge.round.PutOff(max(now+leastCountdown-r.judge.round.StartsAt, 0))
	case r.judge.racing() && r.judge.round.Puzzle == nil && (r.stopped || !r.judge.round.clicked):
	case r.judge.racing() && r.stopped && r.now <= now && now < r.now+briefHandover:
		// The clock runs on, as through a fault of the racers' own network, so nobody has thought for free.
	case r.judge.racing():
		r.standsUntil = now + longestStand
		r.judge.round.Interrupt()
		r.judge.round.PutOff(now - max(r.now, r.judge.round.StartsAt))
	case r.judge.phase() == protocol.PhasePlaying:
		r.save()
	}
	r.plan.duel.Begun = r.plan.duel.Begun || r.spec.Duel && r.judge.racing()
	r.plan.duel.interrupt()
	r.out.Scoresheet = r.scoresheet != nil
	r.now, r.ticker, r.stale, r.stopped = now, newTicker(), true, false
	r.tickPhase = now % RaceTickMs
	r.seating.keepUntil = now + r.spec.LingerMs
	for _, m := range r.seating.named() {
		m.awaySince = now
		if r.spec.NoGraceInLobby && r.judge.round == nil && !m.extra {
			r.seating.lapse(m) // as on any lost connection, so that nobody is matched with an empty seat
		} else if m.strength != "" {
			r.seating.callBot(m)
		}
	}
}

// Stalled says that the process stood still for that many of the milliseconds since
// the room's last command. No clock or deadline runs in that time, and a round that was
// on is marked, as after a restart. The next command sends the news.
func (r *Room) Stalled(now, ms int64) {
	ms = min(ms, max(now-r.now, 0))
	if r.judge.phase() == protocol.PhaseCountdown || r.judge.racing() && r.judge.round.StartsAt != 0 {
		r.judge.round.PutOff(ms)
		if r.judge.racing() {
			r.judge.round.Interrupt()
		}
	}
	for _, m := range r.seating.named() {
		m.awaySince += ms
	}
	for _, deadline := range []*int64{&r.plan.nextAt, &r.seating.keepUntil, &r.standsUntil} {
		if *deadline != 0 {
			*deadline += ms
		}
	}
	r.plan.duel.interrupt()
	r.now += ms
	r.progressDue(r.now)
	r.snapshotsDue()
}

// stand holds a restored round's clock until a person who races in it is back,
// or anyone moves.
func (r *Room) stand(now int64, command Command) {
	req, _ := command.(Request)
	_, moving := req.Body.(*protocol.Move)
	if r.stale = true; r.judge.racing() {
		r.judge.round.PutOff(min(now, r.standsUntil) - r.now)
	}
	if now >= r.standsUntil || !r.judge.racing() || r.judge.round.isRacing(req.Player) && (moving || !req.Bot || r.spec.ForBots) {
		r.standsUntil = 0
		r.progressDue(now)
		r.snapshotsAt = min(r.snapshotsAt, r.tickAfter(now))
	}
}
