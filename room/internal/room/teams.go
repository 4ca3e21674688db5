package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// MaxTeamSize is how many may share one board.
	MaxTeamSize = 8
	// MaxTeams is how many a room may have.
	MaxTeams = 8
	// DefaultLives is how many mines put a shared board out, unless the settings say otherwise.
	DefaultLives = 3
	mostLives    = 9
)

// checkPlay fills in who shares a board, and what goes with that.
func (ru *rules) checkPlay(s *protocol.Settings) *protocol.Error {
	switch {
	case s.Play == protocol.PlayRace || s.Play == "":
		s.Play, s.Teams, s.Lives = "", 0, 0
		return nil
	case !s.Play.Shared():
		return protocol.Errorf(protocol.BadSettings, "play cannot be %.40q: choose race, coop or teams", s.Play)
	case ru.solo || ru.Ghost != nil:
		return protocol.Errorf(protocol.BadSettings, "a solo game or a race against a ghost cannot share boards: leave out play")
	}
	if s.Play == protocol.PlayCoop {
		s.Teams = 0
	} else if s.Teams = cmp.Or(s.Teams, 2); s.Teams < 2 || s.Teams > MaxTeams {
		return protocol.Errorf(protocol.BadSettings, "teams cannot be %d: choose from 2 to %d", s.Teams, MaxTeams)
	}
	if s.OnMine != protocol.OnMineOut {
		s.Lives = 0
	} else if s.Lives = cmp.Or(s.Lives, DefaultLives); s.Lives < 1 || s.Lives > mostLives {
		return protocol.Errorf(protocol.BadSettings, "lives cannot be %d: choose from 1 to %d", s.Lives, mostLives)
	}
	return nil
}

// seats is how many can play by these rules.
func (ru *rules) seats() int {
	if !ru.settings.Play.Shared() {
		return maxPlayers
	}
	return max(ru.settings.Teams, 1) * MaxTeamSize
}

// teamOf is the team in which a player is dealt in. A co-op round has one.
func (ru *rules) teamOf(m *member) int {
	if ru.settings.Play == protocol.PlayCoop {
		return 1
	}
	return m.team
}

func (l lineup) size(team int) int {
	return l.count(func(m *member) bool { return m.team == team })
}

// smallest returns the first of that many teams that has the fewest players, or 0 if there are no teams.
func (l lineup) smallest(teams int) (smallest int) {
	for team := 1; team <= teams; team++ {
		if smallest == 0 || l.size(team) < l.size(smallest) {
			smallest = team
		}
	}
	return smallest
}

// deal makes even teams in the order that shuffle gives, with the people spread before the bots. With 0 teams, nobody is in one.
func (l lineup) deal(teams int, shuffle func(n int, swap func(i, j int))) {
	order := slices.Clone(l)
	if shuffle != nil {
		shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	people := slices.DeleteFunc(slices.Clone(order), func(m *member) bool { return m.bot })
	for i, m := range append(people, slices.DeleteFunc(order, func(m *member) bool { return !m.bot })...) {
		if m.team = 0; teams > 0 {
			m.team = 1 + i%teams
		}
	}
}

func (l lineup) assign(m *member, team, teams int) *protocol.Error {
	switch {
	case m == nil || m.role != protocol.Player:
		return protocol.Errorf(protocol.NotAllowed, "only a player of this room can be put in a team")
	case team < 1 || team > teams:
		return protocol.Errorf(protocol.NotAllowed, "there is no team %d: this room has %d", team, teams)
	case m.team != team && l.size(team) >= MaxTeamSize:
		return protocol.Errorf(protocol.RoomFull, "team %d already has %d players", team, MaxTeamSize)
	}
	m.team = team
	return nil
}
