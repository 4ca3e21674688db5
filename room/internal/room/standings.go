package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// endRound asks for the result to be saved once nobody is racing.
func (r *Room) endRound() {
	if !r.racing() || slices.ContainsFunc(r.round.racers, (*racer).live) {
		return
	}
	ro := r.round
	r.runGhosts(never) // nobody waits for a recording
	ro.result = &protocol.Result{
		Ended: protocol.Ended{
			Round: ro.number, Standings: r.standings(),
			Seed: ro.seed.String(), Challenge: ro.puzzle.Challenge(), Solution: ro.puzzle.Solution(),
		},
		Solo: r.solo, Settings: ro.rules.settings, Category: ro.rules.variant.Category(),
		Commitment: ro.seed.Commitment(), StartsAt: ro.startsAt, EndedAt: r.now, Start: ro.opening,
		Challenged: ro.rules.challenge != nil, Daily: ro.rules.Daily,
	}
	if ghost := ro.rules.Ghost; ghost != nil {
		ro.result.Ghost = &ghost.From
	}
	save := *ro.result
	save.Moves = map[string][]protocol.TimedMove{}
	for _, rc := range ro.racers {
		moves := make([]protocol.TimedMove, len(rc.log))
		for i, entry := range rc.log {
			moves[i] = entry.TimedMove
		}
		save.Moves[rc.player] = moves
	}
	r.out.Save = &save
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
	for i, rc := range order {
		standings[i] = protocol.Standing{
			Player: rc.player, Name: rc.name, Seat: rc.seat, Rank: i + 1, Status: rc.status,
			TimeMs: rc.timeMs, Progress: rc.board.Progress(), Mines: rc.mines, Hints: rc.hints,
			Ranked: rankable(r.solo, ro.rules.challenge != nil, ro.rules.variant) && rc.clean(), Ghost: rc.ghost != nil, Bot: rc.bot,
		}
	}
	return standings
}

// rankable reports whether a round counts for the leaderboards. In a race a
// second identity could scout the puzzle, and a challenge's is known.
func rankable(solo, challenged bool, variant engine.Variant) bool {
	return solo && !challenged && variant.Standard()
}

// announce ends the round for everyone: the moves they have not had, the
// result, and a snapshot with every board.
func (r *Room) announce(saved Saved) {
	ro := r.round
	if r.phase() != protocol.PhasePlaying || ro.result == nil || ro.number != saved.Round {
		return
	}
	ro.result.Result, ro.result.Saved = saved.Result, saved.OK
	if ro.sealed = ro.rules.Daily.Closed(r.now); ro.sealed {
		ro.result.Seed, ro.result.Challenge, ro.result.Solution = "", "", nil
	}
	ro.catchUp(never)
	ro.phase = protocol.PhaseEnded
	r.chat.openSidelines()
	r.score()
	r.schedule()
	r.sendSnapshots(&ro.result.Ended)
}
