package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// addBot keeps a seat for a bot, which then joins like anyone else.
func (r *Room) addBot(player string, strength protocol.Strength) *protocol.Error {
	switch {
	case !strength.Valid():
		return protocol.Errorf(protocol.BadMessage, "strength cannot be %.40q: choose easy, medium or hard", strength)
	case len(r.players) >= r.seats():
		return protocol.Errorf(protocol.RoomFull, "this room has no seat left for a bot")
	}
	m := &member{player: player, bot: true, strength: strength, given: "Bot", awaySince: r.now}
	r.byPlayer[player] = m
	r.admit(player, r.now, r.byPlayer)
	r.enlist(m, protocol.Player)
	r.rename(m)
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
