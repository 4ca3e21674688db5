package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// Remembers reports whether an [Erase] for the player could change the room.
func (r *Room) Remembers(player string) bool {
	said := func(line protocol.Line) bool { return line.Player == player }
	return r.seating.byPlayer[player] != nil || r.judge.round.racer(player) != nil || len(r.ghostsOf(player)) > 0 ||
		r.plan.order.guest(player) != nil || r.seating.owner == player || r.seating.passes[player] != nil && r.seating.passes[player].Name != "" ||
		slices.ContainsFunc(r.seating.knocks, func(k knock) bool { return k.Player == player }) ||
		slices.ContainsFunc(r.chat.talks(), func(t *talk) bool { return slices.ContainsFunc(t.lines, said) }) ||
		r.plan.series.has(lineOf(player)) || r.plan.tally.has(player) || r.plan.kept.Tally.has(player)
}

// ghostsOf returns a player's recorded runs in this round and the next.
func (r *Room) ghostsOf(player string) []*race.Ghost {
	ghosts := []*race.Ghost{r.plan.rules.Ghost}
	if r.dealer.starting != nil {
		ghosts = append(ghosts, r.dealer.starting.rules.Ghost)
	}
	if r.judge.round != nil {
		ghosts = append(ghosts, r.judge.round.rules.Ghost)
	}
	return slices.DeleteFunc(ghosts, func(g *race.Ghost) bool { return g == nil || g.From.Player != player })
}

// erase takes away a player's seat, name and talk. Their solo game leaves no
// result. A mute or a ban stays, or erasing would be a way to lift it.
func (r *Room) erase(e Erase) {
	if r.spec.Solo && r.judge.racing() && r.seating.creator == e.Player {
		r.judge.dropRound()
	}
	if r.seating.owner == e.Player {
		// It goes to the next host, but their password does not: a lock keeps strangers out in its place.
		r.seating.owner, r.seating.password, r.seating.locked = "", "", r.seating.locked || r.seating.password != ""
	}
	if m := r.seating.byPlayer[e.Player]; m != nil {
		r.seating.evict(m, &protocol.Error{Code: protocol.Removed, Reason: "erased", Message: "you have erased your data, which gave up this seat"})
	}
	r.seating.chooseHost()
	// News that is due goes out first, while it names a racer whom the others know.
	if r.feed.watched() {
		r.judge.round.catchUp(r.now)
	}
	r.feed.sendSnapshots(nil)
	for _, ghost := range r.ghostsOf(e.Player) {
		ghost.Standing.Name = ""
		r.relabel(ghost.Player, ghost.Player, "")
	}
	r.relabel(e.Player, e.Alias, "")
	if r.plan.unnameGuest(e.Player, e.Alias); r.scoresheet != nil || r.plan.series.event != "" {
		r.fileScoresheet()
	}
	r.chat.erase(e.Player)
	r.seating.dropKnocks(func(k knock) bool { return k.Player == e.Player })
	if p := r.seating.passes[e.Player]; p != nil {
		p.Name = ""
	}
	r.Rewrite() // a whole page, so that none with the name is left in the journal
	r.feed.sendSnapshots(nil)
}

// relabel gives a racer another id and name in the round, the series and the tally. A result that is stored keeps the old ones.
// Standings and scores that have been sent are shared, so it makes new ones.
func (r *Room) relabel(player, id, name string) {
	if rc := r.judge.round.racer(player); rc != nil {
		rc.Player, rc.Name = id, name
		if result := r.judge.round.result; result != nil {
			result.Standings = r.judge.round.Standings()
		}
	}
	r.plan.series.relabel(player, id, name)
	r.plan.tally, r.plan.kept.Tally = r.plan.tally.relabelled(player, id, name), r.plan.kept.Tally.without(player)
}
