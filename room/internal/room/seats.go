package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// A seating gives people their seats, names and roles, and takes them away.
type seating struct {
	*output
	roster
	door
	code string
	spec *Spec
	// classroom gives members made-up names, and keeps results to them.
	classroom bool
	plan      *plan
	judge     *judge
}

// changed notes that the others must hear about a member.
func (s *seating) changed(m *member) {
	switch later := s.tickAfter(s.now + crowdTickMs); {
	case m.role == protocol.Player || m == s.host:
		s.snapshotsDue()
	case len(s.spectators) <= listedSpectators && !m.anonymous:
		s.rosterAt = min(s.rosterAt, s.tickAfter(s.now))
	case s.isListed(m):
		s.rosterAt = min(s.rosterAt, later)
	default:
		s.crowdAt = min(s.crowdAt, later)
	}
}

// seats is how many may play.
func (s *seating) seats() int { return min(s.spec.Seats, s.plan.rules.seats()) }

// refuses returns why the player could not join now, or nil.
func (s *seating) refuses(now int64, player string, join *protocol.Join) *protocol.Error {
	m := s.byPlayer[player]
	role := roleFor(m, join.Role)
	if err := s.turnsAway(now, s.code, player, &protocol.Join{Role: role, Password: join.Password}); err != nil && player != s.owner {
		return err
	}
	switch {
	case role != protocol.Player && role != protocol.Spectator:
		return protocol.Errorf(protocol.BadMessage, "role cannot be %.40q: choose player or spectator", role)
	case m != nil && m.role == role:
		return nil
	case role == protocol.Spectator && s.judge.round.isRacing(player):
		return protocol.Errorf(protocol.NotAllowed, "you are racing in this round, so you cannot watch it: resign first")
	case role == protocol.Spectator && len(s.spectators) >= maxSpectators:
		return protocol.Errorf(protocol.RoomFull, "this room already has %d spectators", maxSpectators)
	case role == protocol.Player && s.spec.CreatorOnly && player != s.creator:
		return protocol.Errorf(protocol.NotAllowed, "this is someone's solo game: join as a spectator")
	case role == protocol.Player && s.plan.order != nil && s.plan.order.guest(player) == nil:
		return &protocol.Error{Code: protocol.NotAllowed, Reason: "arranged", Message: "this race has been arranged for others: join as a spectator"}
	case role == protocol.Player && len(s.players) >= s.seats() && (player != s.owner || s.lastBot() == nil):
		return protocol.Errorf(protocol.RoomFull, "this room already has %d players: join as a spectator", s.seats())
	}
	return nil
}

func roleFor(m *member, asked protocol.Role) protocol.Role {
	if m != nil {
		return cmp.Or(asked, m.role)
	}
	return cmp.Or(asked, protocol.Player)
}

// seat gives the sender a seat, or gives their seat this connection.
func (s *seating) seat(req Request, role protocol.Role) *member {
	m := s.byPlayer[req.Player]
	role = roleFor(m, role)
	if m == nil {
		m = &member{player: req.Player, bot: req.Bot, extra: req.Bot && !s.spec.ForBots}
		s.byPlayer[m.player] = m
		s.admit(m.player, s.now, s.byPlayer)
	}
	// Somebody alone has all there is to know in their reply.
	news := len(s.byPlayer) > 1 && (m.away() || m.role != role || m.given != req.Name)
	if m.conn != req.Conn {
		s.takeOver(m, req.Conn)
		m.askedAt = req.AskedAt
	}
	if m.role != role {
		if role == protocol.Player && len(s.players) >= s.seats() { // only the owner is let in to a full room
			s.evict(s.lastBot(), protocol.Errorf(protocol.Removed, "the room's owner has come back for this seat"))
		}
		if m.role != "" {
			s.changed(m)
		}
		join, _ := req.Body.(*protocol.Join)
		m.anonymous = m.role == "" && role == protocol.Spectator && join != nil && join.Anonymous && m.player != s.owner && s.isShown()
		s.unlist(m)
		s.enlist(m, role)
	}
	m.given, m.alias, m.rude, m.ahead = req.Name, req.Alias, req.Rude, req.Ahead
	s.rename(m)
	s.chooseHost()
	if news {
		s.changed(m)
	}
	return m
}

func (s *seating) takeOver(m *member, conn Conn) {
	s.hangUp(m, protocol.CloseReplaced, protocol.Errorf(protocol.Replaced, "another tab or device has taken over this seat"))
	m.conn, m.loading, m.restored, s.byConn[conn] = conn, false, false, m
	s.version++
	if s.judge.round.isRacing(m.player) {
		// Its answer would go to the old connection. The new one sends it again.
		s.judge.round.firstClick = nil
	}
}

// hangUp tells a member's connection, if there is one, why it is being closed.
func (s *seating) hangUp(m *member, code int, why *protocol.Error) {
	if !m.away() {
		s.reply(Sender{Conn: m.conn}, why)
		s.out.Evicted = append(s.out.Evicted, Eviction{m.conn, code, why.Message})
		s.disconnect(m)
	}
}

func (s *seating) evict(m *member, why *protocol.Error) {
	s.hangUp(m, protocol.CloseRemoved, why)
	s.leave(m)
}

func (s *seating) drop(d Drop) {
	m := s.byConn[d.Conn]
	switch {
	case m == nil:
	case d.ForGood:
		s.leave(m)
	case m.role == protocol.Spectator && m != s.host, s.spec.NoGraceInLobby && s.judge.round == nil:
		s.lapse(m) // there is nothing to keep: coming back is joining
	default:
		s.disconnect(m)
		m.conn, m.awaySince = 0, s.now
		s.changed(m)
	}
}

// leave is final for the round: the racer stays on record, resigned.
func (s *seating) leave(m *member) {
	if s.judge.round.isRacing(m.player) {
		s.judge.giveUp(s.judge.round.racer(m.player), protocol.Resigned, s.now)
	}
	s.changed(m)
	s.unlist(m)
	delete(s.names, looks(m.name))
	delete(s.byPlayer, m.player)
	if p := s.passes[m.player]; m.anonymous && p != nil && !p.Muted && p.BannedUntil == 0 && p.ScreenKey == "" {
		delete(s.passes, m.player) // which would let them past a later lock
	}
	s.disconnect(m)
	if s.host == m {
		s.host, s.stale = nil, true
	}
}

// lapse frees the seat of someone who did not say that they were leaving.
func (s *seating) lapse(m *member) {
	s.leave(m)
	s.keepUntil = s.now + s.spec.LingerMs
}

// seatDeadline is when a member loses their seat.
func (s *seating) seatDeadline(m *member) int64 {
	switch {
	case m == nil || !m.away():
		return never
	case m.role == protocol.Spectator:
		return m.awaySince + hostGrace
	}
	return m.awaySince + s.spec.GraceMs
}

func (s *seating) expireSeats() {
	for _, m := range slices.Backward(s.players) { // backward, since lapse takes from the list
		if s.now >= s.seatDeadline(m) {
			s.lapse(m)
		}
	}
	if s.now >= s.seatDeadline(s.host) {
		s.lapse(s.host)
	}
}

func (s *seating) nextSeatDeadline() int64 {
	next := s.seatDeadline(s.host)
	for _, m := range s.players {
		next = min(next, s.seatDeadline(m))
	}
	if s.host != nil && s.host.away() && s.now < s.host.awaySince+hostGrace {
		next = min(next, s.host.awaySince+hostGrace)
	}
	return next
}
