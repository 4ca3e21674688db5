package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

var errUnknownRequest = protocol.Errorf(protocol.BadMessage, "a room does not take this request")

// actOf names a request that not every member may send, or returns "".
func actOf(request protocol.Request) Act {
	switch request.(type) {
	case *protocol.Configure, *protocol.Assign, *protocol.Shuffle:
		return actConfigure
	case *protocol.Access, *protocol.Admit, *protocol.AskKeys:
		return actAccess
	case *protocol.Start:
		return actStart
	case *protocol.EndRound:
		return actEndRound
	case *protocol.Pause:
		return actPause
	case *protocol.AddBot:
		return actAddBot
	case *protocol.Remove:
		return actRemove
	case *protocol.Mute:
		return actMute
	case *protocol.RenameMember:
		return actRenameMember
	case *protocol.HandOver:
		return actHandOver
	}
	return ""
}

// hostRequest carries out a request that has an act, once it has been allowed.
func (r *Room) hostRequest(req Request) *protocol.Error {
	switch body := req.Body.(type) {
	case *protocol.Configure:
		return r.configure(body.Settings, req.Setup)
	case *protocol.Access:
		return r.setAccess(body)
	case *protocol.Admit:
		return r.answerKnock(body)
	case *protocol.AddBot:
		return r.addBot(req.Setup.Bot, body.Strength)
	case *protocol.EndRound:
		return r.endEarly()
	case *protocol.Pause:
		r.series.paused = body.Paused
	case *protocol.Shuffle:
		lineup(r.players).deal(r.rules.settings.Teams, req.Setup.Shuffle)
	case *protocol.Assign:
		if err := lineup(r.players).assign(r.byPlayer[body.Player], body.Team, r.rules.settings.Teams); err != nil {
			return err
		}
	case *protocol.Remove:
		return r.remove(body.Player)
	case *protocol.HandOver:
		return r.actOn(body.Player, r.handOver)
	case *protocol.RenameMember:
		return r.actOn(body.Player, func(other *member) *protocol.Error { return r.renameMember(other, body.Name) })
	case *protocol.Mute:
		return r.actOn(body.Player, func(other *member) *protocol.Error {
			r.passes[other.player].muted = body.Muted
			return nil
		})
	default:
		return errUnknownRequest
	}
	r.snapshotsDue()
	return nil
}

func (r *Room) actOn(player string, act func(*member) *protocol.Error) *protocol.Error {
	other := r.byPlayer[player]
	if other == nil || other == r.host {
		return protocol.Errorf(protocol.NotAllowed, "player %.40q is not another member of this room", player)
	} else if player == r.owner {
		return protocol.Errorf(protocol.NotAllowed, "the room is theirs: you only stand in while they are away")
	}
	err := act(other)
	if err == nil {
		r.snapshotsDue()
	}
	return err
}

// remove also takes someone who has left, and is still in the round or the series' table.
func (r *Room) remove(player string) *protocol.Error {
	rc := r.round.racer(player)
	remembered := r.passes[player] != nil && player != r.owner &&
		(rc != nil && r.racing() || r.series.has(func(line protocol.Score) bool { return line.Player == player }))
	if r.byPlayer[player] != nil || !remembered {
		if err := r.actOn(player, func(*member) *protocol.Error { return nil }); err != nil {
			return err
		}
	}
	r.passes[player].bannedUntil = r.now + ban
	if r.passes[player].sawKeys {
		r.screenKey = ""
	}
	if rc != nil && r.racing() {
		r.round.Remove(rc, r.now)
	}
	r.series.drop(player, r.rules.settings.Series)
	if m := r.byPlayer[player]; m != nil {
		r.evict(m, protocol.Errorf(protocol.Removed, "the host has removed you from this room"))
	}
	r.snapshotsDue()
	return nil
}

// renameMember also changes the name wherever the room still shows it.
func (r *Room) renameMember(m *member, name string) *protocol.Error {
	r.passes[m.player].name = name
	r.rename(m)
	if rc := r.round.racer(m.player); rc != nil {
		rc.Name = m.name
		if result := r.round.result; result != nil { // one that is stored keeps the old name
			result.Standings = r.round.Standings()
		}
	}
	r.chat.rename(m.player, m.name)
	r.series.edit(func(table []protocol.Score) []protocol.Score {
		if i := slices.IndexFunc(table, func(s protocol.Score) bool { return s.Player == m.player }); i >= 0 {
			table[i].Name = m.name
		}
		return table
	})
	r.sendSnapshots(nil)
	return nil
}

// endEarly has time run out now, or calls a countdown off.
func (r *Room) endEarly() *protocol.Error {
	switch {
	case r.phase() == protocol.PhaseCountdown:
		r.dropRound()
	case r.racing():
		r.round.End(r.now)
		r.expireRacers()
	default:
		return protocol.Errorf(protocol.NotPlaying, "no round is under way")
	}
	return nil
}

func (r *Room) keys(req Request) *protocol.Keys {
	r.screenKey, r.passes[req.Player].sawKeys = cmp.Or(r.screenKey, req.Setup.Key), true
	return &protocol.Keys{Password: r.password, Screen: r.screenKey}
}
