package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// Knows reports whether a player has been let in before.
func (r *Room) Knows(player string) bool { return r.passes[player] != nil || player == r.owner }

// Plays reports whether someone has a player's seat, or owns the room.
func (r *Room) Plays(player string) bool {
	return r.byPlayer[player] != nil && r.byPlayer[player].role == protocol.Player || player == r.owner
}

// seats is how many may play.
func (r *Room) seats() int { return min(r.spec.Seats, r.rules.seats()) }

// Seated reports whether a connection holds a seat.
func (r *Room) Seated(conn Conn) bool { return r.byConn[conn] != nil }

// Refuses returns why the player could not join now, or nil.
func (r *Room) Refuses(now int64, player string, join *protocol.Join) *protocol.Error {
	m := r.byPlayer[player]
	role := roleFor(m, join.Role)
	if err := r.turnsAway(now, r.code, player, &protocol.Join{Role: role, Password: join.Password}); err != nil && player != r.owner {
		return err
	}
	switch {
	case role != protocol.Player && role != protocol.Spectator:
		return protocol.Errorf(protocol.BadMessage, "role cannot be %.40q: choose player or spectator", role)
	case m != nil && m.role == role:
		return nil
	case role == protocol.Spectator && r.round.isRacing(player):
		return protocol.Errorf(protocol.NotAllowed, "you are racing in this round, so you cannot watch it: resign first")
	case role == protocol.Spectator && len(r.spectators) >= maxSpectators:
		return protocol.Errorf(protocol.RoomFull, "this room already has %d spectators", maxSpectators)
	case role == protocol.Player && r.spec.CreatorOnly && player != r.creator:
		return protocol.Errorf(protocol.NotAllowed, "this is someone's solo game: join as a spectator")
	case role == protocol.Player && len(r.players) >= r.seats():
		return protocol.Errorf(protocol.RoomFull, "this room already has %d players: join as a spectator", r.seats())
	}
	return nil
}

func roleFor(m *member, asked protocol.Role) protocol.Role {
	if m != nil {
		return cmp.Or(asked, m.role)
	}
	return cmp.Or(asked, protocol.Player)
}

func (r *Room) create(req Request) *protocol.Error {
	r.creator, r.tickPhase = req.Player, r.now%tickMs
	if r.spec.Start != AtOnce {
		return r.join(req, &protocol.Join{})
	}
	r.seat(req, protocol.Player)
	return r.start(req)
}

func (r *Room) join(req Request, join *protocol.Join) *protocol.Error {
	if err := r.Refuses(r.now, req.Player, join); err != nil {
		return err
	}
	// A client that gave up on a slow join, and has come back on another socket, must not be thrown out by it.
	if m := r.byPlayer[req.Player]; m != nil && !m.away() && m.conn != req.Conn && req.AskedAt < m.askedAt {
		return protocol.Errorf(protocol.Unavailable, "a later join of yours has overtaken this one")
	}
	watchOnly := req.Player != r.owner && r.turnsAway(r.now, r.code, req.Player, &protocol.Join{Role: protocol.Player, Password: join.Password}) != nil
	m := r.seat(req, join.Role)
	r.passes[m.player].watchOnly = watchOnly
	r.reply(req.Sender, r.snapshot(m))
	return nil
}

// seat gives the sender a seat, or gives their seat this connection.
func (r *Room) seat(req Request, role protocol.Role) *member {
	m := r.byPlayer[req.Player]
	role = roleFor(m, role)
	if m == nil {
		m = &member{player: req.Player, bot: req.Bot}
		r.byPlayer[m.player] = m
		r.admit(m.player, r.now, r.byPlayer)
	}
	// Somebody alone has all there is to know in their reply.
	news := len(r.byPlayer) > 1 && (m.away() || m.role != role || m.given != req.Name)
	if m.conn != req.Conn {
		r.takeOver(m, req.Conn)
		m.askedAt = req.AskedAt
	}
	if m.role != role {
		if m.role != "" {
			r.changed(m)
		}
		r.unlist(m)
		r.enlist(m, role)
	}
	m.given, m.alias = req.Name, req.Alias
	r.rename(m)
	r.chooseHost()
	if news {
		r.changed(m)
	}
	return m
}

func (r *Room) takeOver(m *member, conn Conn) {
	r.hangUp(m, protocol.CloseReplaced, protocol.Errorf(protocol.Replaced, "another tab or device has taken over this seat"))
	m.conn, m.loading, m.restored, r.byConn[conn] = conn, false, false, m
	r.version++
	if r.round.isRacing(m.player) {
		// Its answer would go to the old connection. The new one sends it again.
		r.round.firstClick = nil
	}
}

// hangUp tells a member's connection, if there is one, why it is being closed.
func (r *Room) hangUp(m *member, code int, why *protocol.Error) {
	if !m.away() {
		r.reply(Sender{Conn: m.conn}, why)
		r.out.Evicted = append(r.out.Evicted, Eviction{m.conn, code, why.Message})
		r.disconnect(m)
	}
}

func (r *Room) evict(m *member, why *protocol.Error) {
	r.hangUp(m, protocol.CloseRemoved, why)
	r.leave(m)
}

func (r *Room) drop(d Drop) {
	m := r.byConn[d.Conn]
	switch {
	case m == nil:
	case d.ForGood:
		r.leave(m)
	case m.role == protocol.Spectator && m != r.host, r.spec.NoGraceInLobby && r.round == nil:
		r.lapse(m) // there is nothing to keep: coming back is joining
	default:
		r.disconnect(m)
		m.conn, m.awaySince = 0, r.now
		r.changed(m)
	}
}

// leave is final for the round: the racer stays on record, resigned.
func (r *Room) leave(m *member) {
	if r.round.isRacing(m.player) {
		r.giveUp(r.round.racer(m.player), protocol.Resigned, r.now)
	}
	r.changed(m)
	r.unlist(m)
	delete(r.names, looks(m.name))
	delete(r.byPlayer, m.player)
	r.disconnect(m)
	if r.host == m {
		r.host, r.stale = nil, true
	}
}

// lapse frees the seat of someone who did not say that they were leaving.
func (r *Room) lapse(m *member) {
	r.leave(m)
	r.keepUntil = r.now + r.spec.LingerMs
}

// seatDeadline is when a member loses their seat.
func (r *Room) seatDeadline(m *member) int64 {
	switch {
	case m == nil || !m.away():
		return never
	case m.role == protocol.Spectator:
		return m.awaySince + hostGrace
	}
	return m.awaySince + r.spec.GraceMs
}

func (r *Room) expireSeats() {
	for _, m := range slices.Backward(r.players) { // backward, since lapse takes from the list
		if r.now >= r.seatDeadline(m) {
			r.lapse(m)
		}
	}
	if r.now >= r.seatDeadline(r.host) {
		r.lapse(r.host)
	}
}

func (r *Room) nextSeatDeadline() int64 {
	next := r.seatDeadline(r.host)
	for _, m := range r.players {
		next = min(next, r.seatDeadline(m))
	}
	if r.host != nil && r.host.away() && r.now < r.host.awaySince+hostGrace {
		next = min(next, r.host.awaySince+hostGrace)
	}
	return next
}
