package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// hostGrace lets the host reload the page without losing the role.
const hostGrace = 15 * second

// nextHost gives the role to the owner whenever they are here. While they are away it passes to
// the player who has been here longest, and to one who is muted only while there is no other. While only spectators and bots are left there is no host.
func (s *seating) nextHost() *member {
	if owner := s.byPlayer[s.owner]; owner != nil && !owner.away() {
		return owner
	}
	unmuted := func(m *member) bool { return m.isPersonHere() && !s.passes[m.player].Muted }
	switch {
	case s.host == nil || s.host.away() && s.now >= s.host.awaySince+hostGrace:
		return cmp.Or(s.players.first(unmuted), s.players.first((*member).isPersonHere), s.host, s.players.first(func(m *member) bool { return !m.extra }))
	case s.passes[s.host.player].Muted && s.host.player != s.owner:
		return cmp.Or(s.players.first(unmuted), s.host)
	}
	return s.host
}

func (s *seating) chooseHost() {
	next := s.nextHost()
	owner := s.owner
	if s.spec.Owned && owner == "" && next != nil {
		owner = next.player
	}
	if next == s.host && owner == s.owner {
		return
	}
	former := s.host
	s.host, s.owner, s.stale = next, owner, true
	if former != nil && former != next && former.away() && former.role == protocol.Spectator {
		s.lapse(former) // only the role kept their seat
	}
	if len(s.byPlayer) > 1 {
		s.snapshotsDue()
	}
}

// powers are the spec's, but a pupil who stands in for a classroom's owner can only keep play going.
func (s *seating) powers() protocol.Powers {
	powers := protocol.Powers{Host: append([]Power{}, s.spec.Host...), Players: append([]Power{}, s.spec.Players...)}
	if s.classroom && (s.host == nil || s.host.player != s.owner) {
		powers.Host = slices.DeleteFunc(powers.Host, func(act Power) bool { return act != mayStart })
	}
	return powers
}

// protects returns why the host may not act on a player, or nil.
func (s *seating) protects(player string) *protocol.Error {
	switch other := s.byPlayer[player]; {
	case other == nil || other == s.host:
		return protocol.Errorf(protocol.NotAllowed, "player %.40q is not another member of this room", player)
	case player == s.owner:
		return protocol.Errorf(protocol.NotAllowed, "the room is theirs: you only stand in while they are away")
	}
	return nil
}

// handOver gives away the room if it comes from the owner, and otherwise only the role.
func (s *seating) handOver(player string) *protocol.Error {
	if err := s.protects(player); err != nil {
		return err
	}
	m := s.byPlayer[player]
	if m.extra || m.away() || m.role != protocol.Player {
		return protocol.Errorf(protocol.NotAllowed, "the new host must be a person who is here to race: a spectator may be a television")
	}
	if s.host.player == s.owner {
		s.owner = m.player
	}
	s.host, s.passes[m.player].Muted = m, false
	return nil
}
