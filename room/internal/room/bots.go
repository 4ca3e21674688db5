package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// BotName is that of the server's bots. The page shows another in its place, in the reader's language.
const BotName = "Bot"

// addBot keeps a seat for a bot, which then joins like anyone else.
func (s *seating) addBot(player string, strength protocol.Strength) *protocol.Error {
	switch {
	case !strength.Valid():
		return protocol.Errorf(protocol.BadMessage, "strength cannot be %.40q: choose easy, medium or hard", strength)
	case len(s.players) >= s.seats():
		return protocol.Errorf(protocol.RoomFull, "this room has no seat left for a bot")
	}
	m := &member{player: player, bot: true, extra: true, strength: strength, given: BotName, awaySince: s.now}
	s.byPlayer[player] = m
	s.admit(player, s.now, s.byPlayer)
	s.enlist(m, protocol.Player)
	s.rename(m)
	s.callBot(m)
	return nil
}

// lastBot returns the bot that came last, or nil.
func (ro *roster) lastBot() *member {
	for _, m := range slices.Backward(ro.players) {
		if m.extra {
			return m
		}
	}
	return nil
}

func (s *seating) callBot(m *member) {
	s.out.Bots = append(s.out.Bots, protocol.Member{Player: m.player, Name: m.given, Strength: m.strength})
}

// dismissBots sends the bots away when no person is left to race or to host.
func (s *seating) dismissBots() {
	if s.host != nil || slices.ContainsFunc(s.players, func(m *member) bool { return !m.extra }) {
		return
	}
	for i := len(s.players); i > 0; i-- {
		s.evict(s.players[i-1], protocol.Errorf(protocol.Removed, "everyone else has left the room"))
	}
}
