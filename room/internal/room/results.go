package room

import (
	"cmp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// endRound asks for the result to be saved once nobody is racing.
func (r *Room) endRound() {
	if r.judge.racing() && r.judge.round.Over() {
		r.judge.round.conclude(r.now)
		r.save()
	}
}

func (r *Room) save() {
	r.out.Save, r.stale = new(*r.judge.round.result), true
	r.out.Save.Moves, r.out.Save.Seal = r.judge.round.Moves(), r.plan.order.seal()
	if r.out.Save.Group = r.plan.group(r.spec); r.plan.order != nil {
		r.out.Save.Period = r.plan.order.Day
	}
	r.out.Save.Listed = r.spec.Duel && r.out.Save.Group == "" || r.seating.listed && r.seating.open()
	if !r.seating.classroom {
		return
	}
	readers := []string{r.seating.owner}
	for _, m := range r.seating.named() {
		readers = append(readers, m.player)
	}
	r.out.Save.Readers = race.Readers(r.out.Save, readers)
}

// NameResult gives the result that is being saved an id, unless it has one, and
// returns its id. The journal keeps it, since erasing changes what an id is made from.
func (r *Room) NameResult(id string) string {
	r.judge.round.result.Result = cmp.Or(r.judge.round.result.Result, id)
	return r.judge.round.result.Result
}

// announce ends the round for everyone: the moves they have not had, the
// result, and a snapshot with every board.
func (r *Room) announce(saved Saved) {
	ro := r.judge.round
	if r.judge.phase() != protocol.PhasePlaying || ro.result == nil || ro.number != saved.Round {
		return
	}
	ro.held = saved.Held
	ro.publish(saved.Result, saved.OK, ro.Daily.Closed(r.now) || r.plan.order.seal() != "")
	r.chat.openSidelines()
	banned := func(player string) bool {
		return r.seating.passes[player] != nil && r.seating.passes[player].BannedUntil > r.now
	}
	if !r.spec.Solo && r.plan.order == nil {
		r.plan.tally = r.plan.tally.tallied(ro.Race, banned)
	}
	running := r.plan.series.running()
	if running {
		r.plan.series.note(&ro.result.Ended)
	}
	if running && r.plan.duel.Leaver == "" {
		r.plan.series.score(ro.Race, r.plan.rules.settings, banned)
	}
	if r.refereeDuel(); !r.spec.Duel && (running || r.plan.order != nil) {
		r.fileScoresheet()
	}
	r.dealer.schedule()
	r.feed.sendSnapshots(&ro.result.Ended)
}
