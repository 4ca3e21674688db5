package room

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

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
	// given is the name that the player has chosen, and alias the one made up for them. Of those
	// and the host's choice, wanted is the one that applies. name is that, made unique in the room.
	given, alias, wanted, name string
	// rude says that the given name does not pass the blocklist.
	rude bool
	// An extra is a bot that is there only to make up the numbers.
	bot, extra bool
	strength   protocol.Strength
	loading    bool
	role       protocol.Role
	seat, team int
	ready      bool
	// An anonymous spectator is only counted. They come after all others.
	anonymous bool
	// ahead is as in the hello of their connection.
	ahead bool
	// conn is 0 while the member is away.
	conn      Conn
	awaySince int64
	// restored says that the member has not been back since the room was restored.
	restored bool
	// askedAt is that of the join by which conn has the seat.
	askedAt int64
}

func (m *member) away() bool { return m.conn == 0 }

// isPersonHere reports whether a member is connected, and is not an extra.
func (m *member) isPersonHere() bool { return !m.away() && !m.extra }

// A lineup is a room's players or its spectators, in order of arrival.
type lineup []*member

// first returns nil if no member fits.
func (l lineup) first(fits func(*member) bool) *member {
	if i := slices.IndexFunc(l, fits); i >= 0 {
		return l[i]
	}
	return nil
}

func (l lineup) count(fits func(*member) bool) (count int) {
	for _, m := range l {
		if fits(m) {
			count++
		}
	}
	return count
}

// A roster is who is in a room.
type roster struct {
	players, spectators lineup
	byPlayer            map[string]*member
	byConn              map[Conn]*member
	// version counts the changes to byConn.
	version int
	// names holds the looks of those in use.
	names map[string]bool
	// owner is a player, who need not have a seat, or "". host acts for them.
	owner string
	host  *member
	// creator is the only one who may play in a solo room.
	creator string
	// keepUntil holds an empty room open for those who lost their connection.
	keepUntil int64
}

func newRoster() roster {
	return roster{byPlayer: map[string]*member{}, byConn: map[Conn]*member{}, names: map[string]bool{}}
}

func (ro *roster) disconnect(m *member) {
	delete(ro.byConn, m.conn)
	ro.version++
}

// people counts the players who are here, and are not extras.
func (ro *roster) people() int { return ro.players.count((*member).isPersonHere) }

func (ro *roster) all() []*member { return slices.Concat(ro.players, ro.spectators) }

// named returns the members that a snapshot lists.
func (ro *roster) named() []*member {
	return slices.Concat(ro.players, ro.namedSpectators())
}

func (ro *roster) firstAnonymous() int {
	first, _ := slices.BinarySearchFunc(ro.spectators, true, func(m *member, _ bool) int {
		if m.anonymous {
			return 0
		}
		return -1
	})
	return first
}

func (ro *roster) namedSpectators() lineup {
	return ro.spectators[:min(ro.firstAnonymous(), listedSpectators)]
}

func (ro *roster) isListed(m *member) bool {
	return m.role == protocol.Player || slices.Contains(ro.namedSpectators(), m)
}

// looks is the same for names that people could not tell apart by eye.
func looks(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func (s *seating) filtersNames() bool { return s.listed || s.filter || s.audience == protocol.Anyone }

// nameFor chooses between a player's own name and the one made up for them.
func (s *seating) nameFor(given, alias string, rude bool) string {
	if s.classroom || rude && s.filtersNames() {
		return alias
	}
	return given
}

// wantedBy is the name that applies to a member. The server's bots keep theirs.
func (s *seating) wantedBy(m *member) string {
	if guest := s.plan.order.guest(m.player); guest != nil {
		return guest.Name
	}
	if m.strength != "" {
		return cmp.Or(s.passes[m.player].Name, m.given)
	}
	return cmp.Or(s.passes[m.player].Name, s.nameFor(m.given, m.alias, m.rude))
}

// rename gives a member that name, with a number if someone else in the room has it.
func (s *seating) rename(m *member) {
	given := s.wantedBy(m)
	if given == m.wanted || m.anonymous {
		return
	}
	delete(s.names, looks(m.name))
	m.wanted, m.name = given, given
	for n := 2; s.names[looks(m.name)] || s.plan.series.takenByOther(m.player, func(line protocol.Score) bool { return looks(line.Name) == looks(m.name) }); n++ {
		m.name = given + " (" + strconv.Itoa(n) + ")"
	}
	s.names[looks(m.name)] = true
}

func (s *seating) enlist(m *member, role protocol.Role) {
	m.role, m.seat, m.team, m.ready = role, 0, 0, false
	if m.anonymous {
		s.spectators = append(s.spectators, m)
		return
	} else if role == protocol.Spectator {
		s.spectators = slices.Insert(s.spectators, s.firstAnonymous(), m)
		return
	}
	for m.seat = 1; slices.ContainsFunc(s.players, func(other *member) bool { return other.seat == m.seat }) ||
		s.plan.series.takenByOther(m.player, func(line protocol.Score) bool { return line.Seat == m.seat }); {
		m.seat++
	}
	s.players = append(s.players, m)
	m.team = s.players.smallest(s.plan.rules.settings.Teams)
	m.ready = s.spec.Start == WhenMet && s.judge.phase() == protocol.PhaseEnded && !m.extra // they have come for the next round
}

func (ro *roster) unlist(m *member) {
	list := &ro.spectators
	if m.role != protocol.Spectator {
		list = &ro.players
	}
	if i := slices.Index(*list, m); i >= 0 {
		*list = slices.Delete(*list, i, i+1)
	}
}
