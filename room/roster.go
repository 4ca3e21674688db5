package room

import (
	"iter"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	maxPlayers    = 64
	maxSpectators = 5000
	// listedSpectators are named in a snapshot; the rest are only counted.
	listedSpectators = 100
)

type member struct {
	player string
	name   string
	role   protocol.Role
	seat   int
	ready  bool
	// conn is 0 while the member is away.
	conn      Conn
	awaySince int64
}

func (m *member) away() bool { return m.conn == 0 }

// A roster is who is in a room. Both lists are in order of arrival.
type roster struct {
	players    []*member
	spectators []*member
	byPlayer   map[string]*member
	byConn     map[Conn]*member
	host       *member
	// creator is the only one who may play in a solo room.
	creator string
	// keepUntil holds an empty room open for those who lost their connection.
	keepUntil int64
}

func newRoster() roster {
	return roster{byPlayer: map[string]*member{}, byConn: map[Conn]*member{}}
}

func (ro *roster) present() iter.Seq[*member] {
	return func(yield func(*member) bool) {
		for _, list := range [][]*member{ro.players, ro.spectators} {
			for _, m := range list {
				if !m.away() && !yield(m) {
					return
				}
			}
		}
	}
}

func (ro *roster) listed() []*member {
	return slices.Concat(ro.players, ro.spectators[:min(len(ro.spectators), listedSpectators)])
}

func (ro *roster) isListed(m *member) bool {
	return m.role == protocol.Player || slices.Contains(ro.spectators[:min(len(ro.spectators), listedSpectators)], m)
}

func (ro *roster) enlist(m *member, role protocol.Role) {
	m.role, m.seat, m.ready = role, 0, false
	if role == protocol.Spectator {
		ro.spectators = append(ro.spectators, m)
		return
	}
	for m.seat = 1; slices.ContainsFunc(ro.players, func(other *member) bool { return other.seat == m.seat }); {
		m.seat++
	}
	ro.players = append(ro.players, m)
}

func (ro *roster) unlist(m *member) {
	is := func(other *member) bool { return other == m }
	ro.players, ro.spectators = slices.DeleteFunc(ro.players, is), slices.DeleteFunc(ro.spectators, is)
}
