package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

var errUnknownRequest = protocol.Errorf(protocol.BadMessage, "a room does not take this request")

// powerFor names a request that not every member may send, or returns "".
func powerFor(request protocol.Request) Power {
	switch request.(type) {
	case *protocol.Assign, *protocol.Shuffle:
		return mayConfigure
	case *protocol.Admit, *protocol.AskKeys:
		return mayAccess
	}
	if name := protocol.NameOf(request); slices.Contains(allPowers, name) {
		return name
	}
	return ""
}

// hostRequest carries out a request that needs a power, once it has been allowed, and has the members told of what it changed.
func (r *Room) hostRequest(req Request) (err *protocol.Error) {
	switch body := req.Body.(type) {
	case *protocol.Configure:
		err = r.dealer.configure(body.Settings, req.Setup)
	case *protocol.Access:
		err = r.setAccess(body, req.Setup)
	case *protocol.Admit:
		err = r.seating.answerKnock(body)
	case *protocol.AddBot:
		err = r.seating.addBot(req.Setup.Bot, body.Strength)
	case *protocol.EndRound:
		return r.endEarly() // the round's end brings its own news
	case *protocol.Pause:
		r.plan.series.paused = body.Paused
	case *protocol.Shuffle:
		r.seating.players.deal(r.plan.rules.settings.Teams, req.Setup.Shuffle)
	case *protocol.Assign:
		err = r.seating.players.assign(r.seating.byPlayer[body.Player], body.Team, r.plan.rules.settings.Teams)
	case *protocol.Remove:
		err = r.remove(body.Player)
	case *protocol.HandOver:
		err = r.seating.handOver(body.Player)
	case *protocol.RenameMember:
		err = r.renameMember(body.Player, body.Name, req.Rude)
	case *protocol.Mute:
		if err = r.seating.protects(body.Player); err == nil {
			r.seating.passes[body.Player].Muted = body.Muted
		}
	default:
		err = errUnknownRequest
	}
	if err == nil {
		r.snapshotsDue()
	}
	return err
}

// remove also takes someone who has left, and is still in the round, the series' table or the tally.
func (r *Room) remove(player string) *protocol.Error {
	rc := r.judge.round.racer(player)
	remembered := r.seating.passes[player] != nil && player != r.seating.owner &&
		(rc != nil && r.judge.racing() || r.plan.series.has(lineOf(player)) || r.plan.tally.has(player))
	if r.seating.byPlayer[player] != nil || !remembered {
		if err := r.seating.protects(player); err != nil {
			return err
		}
	}
	r.seating.passes[player].BannedUntil = r.now + ban
	r.seating.revokeScreenKey(r.seating.passes[player].ScreenKey)
	r.plan.tally = r.plan.tally.without(player)
	r.plan.tally.rank(true)
	if rc != nil && r.judge.racing() {
		r.judge.round.Remove(rc, r.now)
	}
	if r.plan.series.drop(player) && r.plan.series.event != "" {
		r.fileScoresheet()
	}
	if m := r.seating.byPlayer[player]; m != nil {
		r.seating.evict(m, protocol.Errorf(protocol.Removed, "the host has removed you from this room"))
	}
	return nil
}

// renameMember also changes the name wherever the room still shows it.
func (r *Room) renameMember(player, name string, rude bool) *protocol.Error {
	if rude && r.seating.filtersNames() {
		return &protocol.Error{Code: protocol.NotAllowed, Reason: "blocked_words", Message: "this room hides rude names, and that is one: choose another"}
	}
	if err := r.seating.protects(player); err != nil {
		return err
	}
	m := r.seating.byPlayer[player]
	r.seating.passes[player].Name = name
	r.seating.rename(m)
	r.relabel(m.player, m.player, m.name)
	r.chat.rename(m.player, m.name)
	if r.plan.series.event != "" {
		r.fileScoresheet()
	}
	r.feed.sendSnapshots(nil)
	return nil
}

// endEarly has time run out now, or calls a countdown off.
func (r *Room) endEarly() *protocol.Error {
	switch {
	case r.judge.phase() == protocol.PhaseCountdown:
		r.judge.dropRound()
	case r.judge.racing():
		r.judge.round.End(r.now)
		r.judge.expireRacers(r.seating.seatDeadline)
	default:
		return protocol.Errorf(protocol.NotPlaying, "no round is under way")
	}
	return nil
}

func (s *seating) keys(req Request) *protocol.Keys {
	own := s.passes[req.Player]
	own.ScreenKey = cmp.Or(own.ScreenKey, req.Setup.Key)
	keys := &protocol.Keys{Screen: own.ScreenKey}
	if req.Player == s.owner { // someone who stands in may have come before it was set
		keys.Password = s.password
	}
	return keys
}
