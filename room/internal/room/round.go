package room

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A round is a race with what its room keeps about it.
type round struct {
	*race.Race
	number int
	phase  protocol.Phase
	// rules are the room's as they stood at the start.
	rules      rules
	firstClick *firstClick
	// waited is how long "go" has been put off for someone's pictures.
	waited int64
	relay
	pointers
	riding riding
	// paged is how many of each racer's moves have been put in a page, and durable how many are on disk.
	paged, durable map[*race.Racer]int
	// result is set when the last racer stops; the phase stays until it is saved.
	result *protocol.Result
	// sealed keeps a daily puzzle closed after the round has ended.
	sealed bool
}

func newRound(number int, phase protocol.Phase, ru rules, ra *race.Race) *round {
	return &round{
		Race: ra, number: number, phase: phase, rules: ru, relay: newRelay(), pointers: newPointers(), riding: newRiding(),
		paged: map[*race.Racer]int{}, durable: map[*race.Racer]int{},
	}
}

// racer returns nil for someone who is not in the round, or if there is none.
func (ro *round) racer(player string) *race.Racer {
	if ro == nil {
		return nil
	}
	return ro.Racer(player)
}

func (ro *round) isRacing(player string) bool {
	rc := ro.racer(player)
	return rc != nil && rc.Status() == protocol.Playing
}

func (ro *round) conclude(at int64) {
	ro.result = ro.Result(at)
	ro.result.Round = ro.number
}

// withMoves returns the result as it is stored.
func (ro *round) withMoves() *protocol.Result {
	stored := *ro.result
	stored.Moves = ro.Moves()
	return &stored
}

func (ro *round) publish(result string, saved, sealed bool) {
	ro.phase, ro.result.Result, ro.result.Saved, ro.sealed = protocol.PhaseEnded, result, saved, sealed
	if sealed {
		ro.result.Seed, ro.result.Challenge, ro.result.Solution = "", "", nil
	}
	ro.catchUp(never)
}

// hearRace has what has happened in the race go out on its tick, and into the journal.
func (r *Room) hearRace() {
	if r.round != nil {
		news := r.round.TakeNews()
		r.progressDue(news.Since)
		r.stale, r.round.riding.urgent = r.stale || news.Stopped, r.round.riding.urgent || news.Stopped
	}
}

// giveUp stops a racer. A fresh solo puzzle that was never touched is no game, so
// it leaves no result. A challenge does, or looking before a first try would be free.
func (r *Room) giveUp(rc *race.Racer, status protocol.Status, at int64) {
	if ro := r.round; ro.Puzzle == nil || ro.Solo && !ro.Challenged && rc.N() == 0 {
		r.dropRound()
		return
	}
	r.round.GiveUp(rc, status, at)
}

// dropRound ends the round with no result.
func (r *Room) dropRound() {
	r.round = nil
	r.chat.openSidelines()
	r.snapshotsDue()
}

func (r *Room) expireRacers() {
	if !r.racing() {
		return
	}
	ro := r.round
	ro.RunGhosts(r.now + 1)
	for _, rc := range ro.Racers {
		if !rc.Live() {
			continue
		}
		if at := min(ro.Deadline(), r.seatDeadline(r.byPlayer[rc.Player])); r.now >= at {
			r.giveUp(rc, protocol.Timeout, at)
		}
	}
}

// endRound asks for the result to be saved once nobody is racing.
func (r *Room) endRound() {
	if r.racing() && r.round.Over() {
		r.round.conclude(r.now)
		r.save()
	}
}

func (r *Room) save() {
	r.out.Save, r.stale = r.round.withMoves(), true
	if !r.classroom {
		return
	}
	readers := []string{r.owner}
	for _, m := range r.named() {
		readers = append(readers, m.player)
	}
	r.out.Save.Readers = race.Readers(r.out.Save, readers)
}

// NameResult gives the result that is being saved an id, unless it has one, and
// returns its id. The journal keeps it, since erasing changes what an id is made from.
func (r *Room) NameResult(id string) string {
	r.round.result.Result = cmp.Or(r.round.result.Result, id)
	return r.round.result.Result
}

// announce ends the round for everyone: the moves they have not had, the
// result, and a snapshot with every board.
func (r *Room) announce(saved Saved) {
	ro := r.round
	if r.phase() != protocol.PhasePlaying || ro.result == nil || ro.number != saved.Round {
		return
	}
	ro.publish(saved.Result, saved.OK, ro.Daily.Closed(r.now))
	r.chat.openSidelines()
	if r.series.running() {
		r.series.score(ro.Race, r.rules.settings.Series, func(player string) bool { return r.passes[player] != nil && r.passes[player].bannedUntil > r.now })
	}
	r.schedule()
	r.sendSnapshots(&ro.result.Ended)
}
