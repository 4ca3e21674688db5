package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// endRound asks for the result to be saved once nobody is racing.
func (r *Room) endRound() {
	if !r.racing() || slices.ContainsFunc(r.round.racers, (*racer).live) {
		return
	}
	r.runGhosts(never) // nobody waits for a recording
	r.conclude(r.now)
	r.save()
}

func (r *Room) conclude(at int64) {
	ro := r.round
	ro.result = &protocol.Result{
		Ended: protocol.Ended{
			Round: ro.number, Standings: r.standings(), Interrupted: ro.interrupted,
			Seed: ro.seed.String(), Challenge: ro.puzzle.Challenge(), Solution: ro.puzzle.Solution(),
		},
		Solo: r.solo, Settings: ro.rules.settings, Category: ro.rules.variant.Category(),
		Commitment: ro.seed.Commitment(), StartsAt: ro.startsAt, EndedAt: at, Start: ro.opening,
		Challenged: ro.rules.challenge != nil, Daily: ro.rules.Daily,
	}
	if ghost := ro.rules.Ghost; ghost != nil {
		ro.result.Ghost = &ghost.From
	}
}

func (r *Room) save() {
	ro := r.round
	save := *ro.result
	save.Moves = map[string][]protocol.TimedMove{}
	for _, rc := range ro.racers {
		moves := make([]protocol.TimedMove, len(rc.log))
		for i, entry := range rc.log {
			moves[i] = entry.TimedMove
		}
		save.Moves[rc.player] = moves
	}
	r.out.Save, r.stale = &save, true
}

// NameResult gives the result that is being saved an id, unless it has one, and
// returns its id. The journal keeps it, since erasing changes what an id is made from.
func (r *Room) NameResult(id string) string {
	r.round.result.Result = cmp.Or(r.round.result.Result, id)
	return r.round.result.Result
}

// compareRacers ranks by progress and then by who got there first, which for finishers is their time.
func compareRacers(a, b *racer) int {
	return cmp.Or(cmp.Compare(b.board.Progress(), a.board.Progress()), cmp.Compare(a.arrival, b.arrival))
}

// standings leaves racers who never got anywhere in the order of their seats.
func (r *Room) standings() []protocol.Standing {
	ro := r.round
	order := slices.Clone(ro.racers)
	slices.SortStableFunc(order, compareRacers)
	standings := make([]protocol.Standing, len(order))
	terms := terms{
		solo: r.solo, daily: ro.rules.Daily != nil, challenged: ro.rules.challenge != nil, interrupted: ro.interrupted, variant: ro.rules.variant,
	}
	for i, rc := range order {
		standings[i] = protocol.Standing{
			Player: rc.player, Name: rc.name, Seat: rc.seat, Rank: i + 1, Status: rc.status,
			TimeMs: rc.timeMs, Progress: rc.board.Progress(), Mines: rc.mines, Hints: rc.hints,
			Assisted: rc.assisted(ro.rules.variant), Ghost: rc.ghost != nil, Bot: rc.bot, Erased: rc.name == "",
		}
		standings[i].Ranked, standings[i].Unranked = terms.rank(rc)
	}
	return standings
}

// announce ends the round for everyone: the moves they have not had, the
// result, and a snapshot with every board.
func (r *Room) announce(saved Saved) {
	ro := r.round
	if r.phase() != protocol.PhasePlaying || ro.result == nil || ro.number != saved.Round {
		return
	}
	ro.publish(saved.Result, saved.OK, ro.rules.Daily.Closed(r.now))
	r.chat.openSidelines()
	r.score()
	r.schedule()
	r.sendSnapshots(&ro.result.Ended)
}

func (ro *round) publish(result string, saved, sealed bool) {
	ro.phase, ro.result.Result, ro.result.Saved, ro.sealed = protocol.PhaseEnded, result, saved, sealed
	if sealed {
		ro.result.Seed, ro.result.Challenge, ro.result.Solution = "", "", nil
	}
	ro.catchUp(never)
}
