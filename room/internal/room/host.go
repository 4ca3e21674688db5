package room

import (
	"crypto/subtle"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// ban is how long someone who was removed is kept out.
	ban              = 15 * minute
	maxPasswordBytes = 100
	// maxPasses bounds what a room remembers of people who are not in it.
	maxPasses = 4 * maxSpectators
)

// A pass is what a room remembers of someone who has been let in. It outlasts
// their seat, so that a reload neither locks them out nor lifts a mute.
type pass struct {
	muted       bool
	bannedUntil int64
	// talkedUntil runs ahead of the clock by chatEvery for each line said.
	talkedUntil, saidAt int64
}

// A door is who may come in.
type door struct {
	listed, locked bool
	password       string
	passes         map[string]*pass
}

func (r *Room) pass(player string) *pass {
	if r.passes[player] == nil {
		if len(r.passes) >= maxPasses {
			r.forgetPasses()
		}
		r.passes[player] = &pass{}
	}
	return r.passes[player]
}

// Knows reports whether a player has been let in before.
func (r *Room) Knows(player string) bool { return r.passes[player] != nil }

func (r *Room) forgetPasses() {
	for player, p := range r.passes {
		if r.byPlayer[player] == nil && p.bannedUntil <= r.now {
			delete(r.passes, player)
		}
	}
}

func (r *Room) turnsAway(now int64, player, password string) *protocol.Error {
	switch p := r.passes[player]; {
	case p != nil && now < p.bannedUntil:
		return protocol.Errorf(protocol.Removed, "the host has removed you from this room")
	case p != nil && p.bannedUntil == 0:
		return nil
	case r.locked:
		return protocol.Errorf(protocol.Locked, "the host has locked this room")
	case r.password != "" && subtle.ConstantTimeCompare([]byte(password), []byte(r.password)) == 0:
		return &protocol.Error{Code: protocol.WrongPassword, Message: "this room needs its password", Room: r.code}
	}
	return nil
}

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

// hostRequest carries out what only the host may ask. Among strangers the host is
// just whoever came first, and may only mute.
func (r *Room) hostRequest(m *member, req Request) *protocol.Error {
	_, muting := req.Body.(*protocol.Mute)
	_, addingBot := req.Body.(*protocol.AddBot)
	switch {
	case r.quick && addingBot && m.role == protocol.Player:
	case m != r.host:
		return protocol.Errorf(protocol.NotAllowed, "only the host can do that")
	case r.quick && !muting:
		return protocol.Errorf(protocol.NotAllowed, "a quick race runs by itself: create a room to choose its rules and guests")
	}
	switch body := req.Body.(type) {
	case *protocol.Configure:
		return r.configure(body.Settings, req.Setup)
	case *protocol.Access:
		return r.setAccess(body)
	case *protocol.AddBot:
		return r.addBot(req.Setup.Bot, body.Strength)
	case *protocol.Remove:
		return r.actOn(body.Player, r.remove)
	case *protocol.HandOver:
		return r.actOn(body.Player, r.handOver)
	case *protocol.Mute:
		return r.actOn(body.Player, func(other *member) *protocol.Error {
			r.pass(other.player).muted = body.Muted
			return nil
		})
	}
	return protocol.Errorf(protocol.BadMessage, "a room does not take this request")
}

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
	r.pass(m.player).bannedUntil = r.now + ban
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
	if r.solo && access.Listed != nil && *access.Listed {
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
	case r.solo:
		return protocol.Errorf(protocol.NotAllowed, "a solo game has no bots: create a room")
	case len(r.players) >= r.seats():
		return protocol.Errorf(protocol.RoomFull, "this room has no seat left for a bot")
	}
	m := &member{player: player, bot: true, strength: strength, awaySince: r.now}
	r.byPlayer[player] = m
	r.pass(player)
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
