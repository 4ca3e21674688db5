package room

import (
	"slices"
	"strconv"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// rematchWait is how long two who have asked for a rematch may take to its first "go".
const rematchWait = 10 * second

// unplayed is why a duel is not rated in which one of the two has made no move.
const unplayed = "unplayed"

// A duel is a series between two guests that one of them also loses by leaving. It is stored.
type duel struct {
	// Number counts the room's rematches.
	Number int `json:"number,omitempty"`
	// Begun is set at the first "go". Until then, leaving costs nothing.
	Begun       bool `json:"begun,omitempty"`
	Interrupted bool `json:"interrupted,omitempty"`
	// Moved says of each guest whether they have made a move in it.
	Moved [2]bool `json:"moved,omitzero"`
	// Leaver is the guest who has given up their seat, and Deserted says that the other was away too.
	Leaver   string `json:"leaver,omitempty"`
	Deserted bool   `json:"deserted,omitempty"`
	// Outcome is set once it is over. One that has been sent is shared, so each change makes another.
	Outcome *protocol.DuelOutcome `json:"outcome,omitempty"`
}

// interrupt notes that the server has been away.
func (d *duel) interrupt() { d.Interrupted = d.Interrupted || d.Begun && d.Outcome == nil }

// refereeDuel begins, ends or calls off a duel as its players and rounds have it.
func (r *Room) refereeDuel() {
	d := &r.plan.duel
	if !r.spec.Duel || r.plan.order.Off {
		return
	}
	if d.Outcome != nil {
		if r.scoresheet == nil && r.seating.gathered(func(m *member) bool { return m.ready }) {
			*d, r.plan.order.Until, r.plan.series = duel{Number: d.Number + 1}, r.now+rematchWait, series{}
			r.snapshotsDue()
		}
		return
	}
	for i, g := range r.plan.order.Guests {
		if rc := r.judge.round.racer(g.Player); rc != nil && rc.N() > 0 && r.judge.racing() && !d.Moved[i] {
			d.Moved[i], r.stale = true, true
		}
	}
	switch d.Begun = d.Begun || r.judge.racing(); {
	case !d.Begun:
		if dealt := !r.dealer.betweenRounds(); dealt && r.absentGuest() != "" || !dealt && r.now >= r.plan.order.Until {
			r.plan.order.Off, r.plan.series = true, series{}
			r.callOffRound()
		}
	case r.judge.racing():
		if r.noteLeaver(); d.Leaver != "" || slices.ContainsFunc(r.judge.round.Sides, (*race.Side).Finished) {
			r.judge.round.End(r.now)
			r.judge.expireRacers(r.seating.seatDeadline)
		}
	case r.judge.phase() != protocol.PhasePlaying: // so its last round has been scored
		r.concludeDuel()
	}
}

// absentGuest is one who has no player's seat, or "".
func (r *Room) absentGuest() string {
	for _, g := range r.plan.order.Guests {
		if m := r.seating.byPlayer[g.Player]; m == nil || m.role != protocol.Player {
			return g.Player
		}
	}
	return ""
}

func (r *Room) noteLeaver() {
	if d, absent := &r.plan.duel, r.absentGuest(); d.Leaver == "" && absent != "" {
		d.Leaver, d.Deserted, r.stale = absent, r.seating.people() == 0, true
	}
}

// callOffRound drops a round that has not come to "go".
func (r *Room) callOffRound() {
	if r.dealer.starting = nil; r.judge.phase() == protocol.PhaseCountdown {
		r.judge.dropRound()
	}
	r.snapshotsDue()
}

func (r *Room) concludeDuel() {
	d, scores, outcome := &r.plan.duel, r.plan.series.scores, protocol.DuelOutcome{}
	if !scores.Over {
		r.noteLeaver()
	}
	switch {
	case d.Leaver != "":
		other := slices.IndexFunc(r.plan.order.Guests, func(g protocol.Guest) bool { return g.Player != d.Leaver })
		if !d.Deserted {
			outcome.Winner, outcome.Forfeit = r.plan.order.Guests[other].Player, true
		}
	case scores.Over:
		outcome.Winner = scores.Table[0].Player
	case r.judge.phase() != protocol.PhaseEnded || !r.judge.round.result.Standings[len(r.judge.round.result.Standings)-1].Level:
		return // a round in which neither has got anywhere ends it undecided
	}
	switch {
	case outcome.Winner == "":
		outcome.Unrated = "undecided"
	case d.Interrupted:
		outcome.Unrated = "interrupted"
	case !d.Moved[0] || !d.Moved[1]:
		outcome.Unrated = unplayed
	}
	ended := *scores
	ended.Over, d.Outcome, r.plan.series.scores = true, &outcome, &ended
	for _, m := range r.seating.players {
		m.ready = false
	}
	r.callOffRound()
	if outcome.Unrated == "" || outcome.Unrated == unplayed {
		r.fileScoresheet()
	}
}

func (r *Room) duelScoresheet() *DuelScoresheet {
	scoresheet := &DuelScoresheet{ID: r.plan.order.ID + "-" + strconv.Itoa(r.plan.duel.Number), Game: r.plan.rules.settings.Game, Unplayed: r.plan.duel.Outcome.Unrated == unplayed}
	for _, g := range r.plan.order.Guests {
		if g.Player == r.plan.duel.Outcome.Winner {
			scoresheet.Winner = g
		} else {
			scoresheet.Loser = g
		}
	}
	for _, round := range r.plan.series.rounds {
		scoresheet.Results = append(scoresheet.Results, round.Result)
	}
	return scoresheet
}

// rate shows what a duel has done to its players' ratings.
func (r *Room) rate(receipt Receipt) {
	outcome := *r.plan.duel.Outcome
	if outcome.Unrated == unplayed {
		return
	}
	outcome.Changes, outcome.Unrated, outcome.LastToday = receipt.Changes, receipt.Unrated, receipt.LastToday
	if receipt.Failed {
		outcome.Unrated = "unsaved"
	}
	r.plan.duel.Outcome = &outcome
	r.plan.order.Guests = slices.Clone(r.plan.order.Guests) // those that have been sent are shared
	for i, g := range r.plan.order.Guests {
		if rating, rated := receipt.Ratings[g.Player]; rated {
			r.plan.order.Guests[i].Rating = &rating
		}
	}
}

// unnameGuest leaves a guest in the order and the duel with another id and no name.
func (p *plan) unnameGuest(player, alias string) {
	if p.order.guest(player) == nil {
		return
	}
	p.order.Guests = slices.Clone(p.order.Guests) // those that have been sent are shared
	g := p.order.guest(player)
	g.Player, g.Name = alias, ""
	if p.duel.Leaver == player {
		p.duel.Leaver = alias
	}
	if p.duel.Outcome == nil {
		return
	}
	outcome := *p.duel.Outcome
	if outcome.Winner == player {
		outcome.Winner = alias
	}
	for other, change := range p.duel.Outcome.Changes {
		if other != player {
			outcome.Changes = map[string]int{other: change}
		}
	}
	p.duel.Outcome = &outcome
}
