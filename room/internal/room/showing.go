package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// namedRacers is how many a [protocol.LiveGame] names.
const namedRacers = 8

// A Showing is a room as the list of live games has it. Its Watch is the room's own code.
type Showing struct {
	protocol.LiveGame
	// Public shows it to anyone. Otherwise it is shown to the members of Groups, and to whoever asks for its Event.
	Public bool
	Groups []string
	// Players are all who race in it, by whom it can be found too.
	Players []string
}

// A Stamp changes whenever the room's [Showing] may have, and is cheap enough to take after every move.
type Stamp struct {
	phase           protocol.Phase
	version, rounds int
	revision        int
}

// Stamp is the room's now.
func (r *Room) Stamp() Stamp {
	return Stamp{r.judge.phase(), r.seating.version, r.plan.rounds, r.revision}
}

// People counts the players who are here, and are not bots.
func (r *Room) People() int {
	return r.seating.players.count(func(m *member) bool { return !m.away() && !m.bot })
}

// isPublic reports whether anyone may find the room among the live games.
func (s *seating) isPublic() bool {
	switch order := s.plan.order; {
	case s.isSecret():
		return false
	case s.spec.Solo:
		return s.audience == protocol.Anyone
	case order != nil:
		return order.Listed || s.spec.Duel && order.Group == ""
	}
	return s.listed
}

// isShown reports whether any list of live games has the room. Only then may a spectator go unnamed, and so be out of the host's reach.
func (s *seating) isShown() bool {
	order := s.plan.order
	return s.isPublic() || !s.isSecret() && (s.audience == protocol.OwnGroups || s.spec.Group != "" || order != nil && order.Group+order.Event != "")
}

// isSecret holds for a room that no list may have, whoever reads it.
func (s *seating) isSecret() bool {
	daily := s.plan.rules.Daily != nil || s.judge.round != nil && s.judge.round.rules.Daily != nil
	return s.classroom || !s.open() || daily || s.spec.Queue != "" || s.spec.Seats == 1 && !s.spec.Solo
}

// Showing reports false for a room that no list has.
func (r *Room) Showing() (Showing, bool) {
	if !r.seating.isShown() || r.seating.people() == 0 {
		return Showing{}, false
	}
	listing := r.Describe()
	s := Showing{Public: r.seating.isPublic(), LiveGame: protocol.LiveGame{
		Watch: listing.Code, Kind: r.liveKind(), Game: listing.Game, Category: listing.Category, Phase: listing.Phase,
		Racers: []protocol.LiveRacer{}, Count: listing.Players, Spectators: listing.Spectators, Interest: r.interest(),
	}}
	order := r.plan.order
	switch {
	case r.seating.audience == protocol.OwnGroups:
		s.Groups = r.seating.shownTo
	case r.spec.Group != "" || order != nil && order.Group != "":
		s.Groups = []string{r.plan.group(r.spec)}
	}
	if order != nil {
		s.Event, s.Title = order.Event, order.Title
	}
	if !s.Public && s.Groups == nil && s.Event == "" {
		return Showing{}, false
	}
	for _, m := range r.seating.players {
		if s.Players = append(s.Players, m.player); len(s.Racers) < namedRacers {
			s.Racers = append(s.Racers, protocol.LiveRacer{Player: m.player, Name: m.name, Bot: m.bot})
		}
	}
	return s, true
}

func (r *Room) liveKind() protocol.LiveKind {
	switch {
	case r.spec.Solo:
		return protocol.LiveSolo
	case r.spec.Duel:
		return protocol.LiveDuel
	case r.plan.order != nil:
		return protocol.LiveEvent
	case r.spec.Group != "":
		return protocol.LiveGroup
	case r.spec.Start == WhenMet:
		return protocol.LiveQuick
	}
	return protocol.LiveRoom
}

// MostInterest is that of a final or a match point.
const MostInterest = 5

func (r *Room) interest() int {
	const crowded = 4
	phase, people, order := r.judge.phase(), r.People(), r.plan.order
	switch {
	case phase != protocol.PhasePlaying && phase != protocol.PhaseCountdown && r.plan.nextAt == 0:
		return 0
	case people < 2 && order == nil || phase == protocol.PhaseEnded:
		return 1
	case order != nil && order.Final || r.atMatchPoint():
		return MostInterest
	case r.spec.Duel:
		return 4
	case people >= crowded || order != nil:
		return 3
	}
	return 2
}

func (r *Room) atMatchPoint() bool {
	scores := r.plan.series.scores
	return scores != nil && !scores.Over && scores.Played > 0 && scores.Series != nil &&
		(scores.Played+1 == scores.Series.Rounds || slices.ContainsFunc(scores.Table, func(line protocol.Score) bool { return line.Wins+1 == scores.Series.Wins }))
}

// setAudience takes the groups that a solo player is in.
func (s *seating) setAudience(audience protocol.Audience, groups []string) {
	narrower := audience != protocol.Anyone && audience != s.audience && s.audience != ""
	if s.audience, s.shownTo = audience, groups; narrower {
		s.dismissSpectators(func(*member) bool { return true })
	}
}

// ErrNotShown puts out, or keeps out, the spectators of a game that was among the live ones.
var ErrNotShown = &protocol.Error{Code: protocol.Removed, Reason: "not_shown", Message: "this game is no longer shown"}

func (s *seating) dismissSpectators(which func(*member) bool) {
	for _, m := range slices.Backward(s.spectators) { // backward, since evict takes from the list
		if which(m) && m.player != s.owner {
			s.evict(m, ErrNotShown)
		}
	}
}

// Hides reports whether a solo player keeps their game from someone who has its watch code, and is in these groups.
func (r *Room) Hides(groups []string) bool {
	s := r.seating
	shared := slices.ContainsFunc(groups, func(id string) bool { return slices.Contains(s.shownTo, id) })
	return s.audience == protocol.Nobody || s.audience == protocol.OwnGroups && !shared
}
