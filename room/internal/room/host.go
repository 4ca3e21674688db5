package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// Listing describes the room, if anyone may find it.
func (r *Room) Listing() (protocol.Listing, bool) {
	if !r.listed || r.locked || r.host == nil || len(r.byConn) == 0 {
		return protocol.Listing{}, false
	}
	next := r.nextRules()
	if r.phase() == protocol.PhasePlaying {
		if next = r.round.rules; next.settings.Watch != r.rules.settings.Watch {
			return protocol.Listing{}, false // it began among friends, with live boards
		}
	}
	listing := protocol.Listing{
		Code: r.code, Game: next.settings.Game, Category: next.variant.Category(), Phase: r.phase(),
		Players: len(r.players), Spectators: len(r.spectators), Password: r.password != "",
	}
	if r.host != nil {
		listing.Host = r.host.name
	}
	return listing, true
}

// hostRequest carries out what not every member may ask.
func (r *Room) hostRequest(m *member, req Request) *protocol.Error {
	var act Act
	var do func() *protocol.Error
	switch body := req.Body.(type) {
	case *protocol.Configure:
		act, do = actConfigure, func() *protocol.Error { return r.configure(body.Settings, req.Setup) }
	case *protocol.Access:
		act, do = actAccess, func() *protocol.Error { return r.setAccess(body) }
	case *protocol.AddBot:
		act, do = actAddBot, func() *protocol.Error { return r.addBot(req.Setup.Bot, body.Strength) }
	case *protocol.Remove:
		act, do = actRemove, func() *protocol.Error { return r.actOn(body.Player, r.remove) }
	case *protocol.HandOver:
		act, do = actHandOver, func() *protocol.Error { return r.actOn(body.Player, r.handOver) }
	case *protocol.Mute:
		act, do = actMute, func() *protocol.Error {
			return r.actOn(body.Player, func(other *member) *protocol.Error {
				r.passes[other.player].muted = body.Muted
				return nil
			})
		}
	default:
		return errUnknownRequest
	}
	if err := r.spec.refuses(act, m.role, m == r.host); err != nil {
		return err
	}
	return do()
}

var errUnknownRequest = protocol.Errorf(protocol.BadMessage, "a room does not take this request")

func (r *Room) actOn(player string, act func(*member) *protocol.Error) *protocol.Error {
	other := r.byPlayer[player]
	if other == nil || other == r.host {
		return protocol.Errorf(protocol.NotAllowed, "player %.40q is not another member of this room", player)
	}
	err := act(other)
	if err == nil {
		r.snapshotsDue()
	}
	return err
}

func (r *Room) remove(m *member) *protocol.Error {
	r.passes[m.player].bannedUntil = r.now + ban
	r.evict(m, protocol.Errorf(protocol.Removed, "the host has removed you from this room"))
	return nil
}

func (r *Room) handOver(m *member) *protocol.Error {
	if m.bot || m.away() || m.role != protocol.Player {
		return protocol.Errorf(protocol.NotAllowed, "the new host must be a person who is here to race: a spectator may be a television")
	}
	r.host = m
	return nil
}

func (r *Room) setAccess(access *protocol.Access) *protocol.Error {
	if access.Password != nil && len(*access.Password) > maxPasswordBytes {
		return protocol.Errorf(protocol.BadMessage, "a password may have at most %d bytes", maxPasswordBytes)
	}
	if r.spec.Unlisted && access.Listed != nil && *access.Listed {
		return protocol.Errorf(protocol.NotAllowed, "a solo game cannot be listed")
	}
	if access.Listed != nil {
		// A stranger with a second window could read a live board.
		if *access.Listed && !r.listed && r.rules.settings.Watch == protocol.WatchLive {
			r.rules.settings.Watch = protocol.WatchDelayed
		}
		r.listed = *access.Listed
	}
	if access.Locked != nil {
		r.locked = *access.Locked
	}
	if access.Password != nil {
		r.password = *access.Password
	}
	r.snapshotsDue()
	return nil
}

// addBot keeps a seat for a bot, which then joins like anyone else.
func (r *Room) addBot(player string, strength protocol.Strength) *protocol.Error {
	switch {
	case !strength.Valid():
		return protocol.Errorf(protocol.BadMessage, "strength cannot be %.40q: choose easy, medium or hard", strength)
	case len(r.players) >= r.spec.Seats:
		return protocol.Errorf(protocol.RoomFull, "this room has no seat left for a bot")
	}
	m := &member{player: player, bot: true, strength: strength, awaySince: r.now}
	r.byPlayer[player] = m
	r.admit(player, r.now, r.byPlayer)
	r.enlist(m, protocol.Player)
	r.rename(m, "Bot")
	r.changed(m)
	r.callBot(m)
	return nil
}

func (r *Room) callBot(m *member) {
	r.out.Bots = append(r.out.Bots, protocol.Member{Player: m.player, Name: m.given, Strength: m.strength})
}

// dismissBots sends the bots away when no person is left to race or to host.
func (r *Room) dismissBots() {
	if r.host != nil || slices.ContainsFunc(r.players, func(m *member) bool { return !m.bot }) {
		return
	}
	for i := len(r.players); i > 0; i-- {
		r.evict(r.players[i-1], protocol.Errorf(protocol.Removed, "everyone else has left the room"))
	}
}
