package room

import (
	"iter"
	"slices"
	"strconv"
	"strings"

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
	// name is the given one, made unique in the room.
	given, name string
	bot         bool
	strength    protocol.Strength
	loading     bool
	role        protocol.Role
	seat        int
	ready       bool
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
	// names holds those in use, in lower case.
	names map[string]bool
	host  *member
	// creator is the only one who may play in a solo room.
	creator string
	// keepUntil holds an empty room open for those who lost their connection.
	keepUntil int64
}

func newRoster() roster {
	return roster{byPlayer: map[string]*member{}, byConn: map[Conn]*member{}, names: map[string]bool{}}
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

// named returns the members that a snapshot lists.
func (ro *roster) named() []*member {
	return slices.Concat(ro.players, ro.spectators[:min(len(ro.spectators), listedSpectators)])
}

func (ro *roster) isListed(m *member) bool {
	return m.role == protocol.Player || slices.Contains(ro.spectators[:min(len(ro.spectators), listedSpectators)], m)
}

// rename numbers a name that someone else in the room has.
func (ro *roster) rename(m *member, given string) {
	if given == m.given {
		return
	}
	delete(ro.names, strings.ToLower(m.name))
	m.given, m.name = given, given
	for n := 2; ro.names[strings.ToLower(m.name)]; n++ {
		m.name = given + " (" + strconv.Itoa(n) + ")"
	}
	ro.names[strings.ToLower(m.name)] = true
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
