package room

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/flagrace/flagrace/protocol"
)

// settingOr returns a setting that may have been left out.
func settingOr(setting *bool, now bool) bool {
	return setting == nil && now || setting != nil && *setting
}

// refusesAccess returns why this kind of room cannot have an access, or nil.
func (r *Room) refusesAccess(access *protocol.Access, classroom bool) *protocol.Error {
	switch {
	case access.Password != nil && utf8.RuneCountInString(*access.Password) > MaxPasswordLength:
		return protocol.TooLong(protocol.BadMessage, "a password", MaxPasswordLength)
	case r.spec.Group != "" && (settingOr(access.Locked, false) || settingOr(access.Admit, false) || access.Password != nil || classroom != r.seating.classroom):
		return protocol.Errorf(protocol.NotAllowed, "a group's room is open to its members, and to nobody else")
	case access.Audience != "" && (!r.spec.Solo || !slices.Contains([]protocol.Audience{protocol.Nobody, protocol.OwnGroups, protocol.Anyone}, access.Audience)):
		return protocol.Errorf(protocol.BadMessage, "audience is for a solo room, and is nobody, groups or anyone")
	case settingOr(access.Listed, false) && (r.spec.Unlisted || classroom):
		return protocol.Errorf(protocol.NotAllowed, "a solo game or a classroom cannot be listed")
	}
	return nil
}

func (r *Room) setAccess(access *protocol.Access, setup Setup) *protocol.Error {
	classroom := settingOr(access.Classroom, r.seating.classroom)
	switch refusal := r.refusesAccess(access, classroom); {
	case refusal != nil:
		return refusal
	case (access.Password != nil && r.seating.password != "" || settingOr(access.Listed, false) && !r.seating.listed) && r.seating.host.player != r.seating.owner:
		return protocol.Errorf(protocol.NotAllowed, "only its owner can list a room, or change a password that it has")
	case classroom != r.seating.classroom && (r.spec.Solo || !r.dealer.betweenRounds()):
		return protocol.Errorf(protocol.NotAllowed, "a room becomes a classroom, or stops being one, between its rounds")
	case classroom != r.seating.classroom && r.seating.host.player != r.seating.owner:
		return protocol.Errorf(protocol.NotAllowed, "only its owner can make a room a classroom, or end that")
	}
	wasPublic := r.seating.isPublic()
	if access.Audience != "" {
		r.seating.setAudience(access.Audience, setup.Groups)
	}
	if classroom != r.seating.classroom {
		r.setClassroom(classroom)
	}
	r.seating.listed, r.seating.locked = settingOr(access.Listed, r.seating.listed), settingOr(access.Locked, r.seating.locked)
	r.seating.byAdmission, r.chat.off = settingOr(access.Admit, r.seating.byAdmission), settingOr(access.ChatOff, r.chat.off)
	r.seating.filter = settingOr(access.Filter, r.seating.filter)
	for _, m := range r.seating.all() {
		r.seating.rename(m)
	}
	if access.Password != nil {
		r.seating.password = strings.TrimSpace(*access.Password)
	}
	r.seating.dropKnocks(func(knock) bool { return !r.seating.byAdmission })
	if wasPublic && !r.seating.isPublic() {
		r.seating.dismissSpectators(func(m *member) bool { return m.anonymous })
	}
	return nil
}

// setClassroom also drops what was said or scored under the other names.
func (r *Room) setClassroom(on bool) {
	r.seating.classroom, r.seating.listed, *r.chat, r.plan.series, r.seating.knocks = on, false, chat{off: on}, series{}, nil
	r.plan.tally, r.plan.kept = nil, kept{}
	clear(r.seating.names)
	for _, m := range r.seating.all() {
		m.name, m.wanted = "", ""
		r.seating.rename(m)
	}
	r.judge.dropRound()
	r.feed.sendSnapshots(nil)
}

// answerKnock lets in someone who waits, or turns them away.
func (s *seating) answerKnock(answer *protocol.Admit) *protocol.Error {
	if !s.dropKnocks(func(k knock) bool { return k.Player == answer.Player }) {
		return protocol.Errorf(protocol.NotAllowed, "player %.40q is not waiting to be let in", answer.Player)
	}
	if s.admit(answer.Player, s.now, s.byPlayer); !answer.Admitted {
		s.passes[answer.Player].BannedUntil, s.passes[answer.Player].TurnedAway = s.now+ban, true
	}
	return nil
}

// Listing describes the room, if anyone may find it.
func (r *Room) Listing() (protocol.Listing, bool) {
	if !r.seating.listed || r.seating.locked || r.seating.host == nil || len(r.seating.byConn) == 0 {
		return protocol.Listing{}, false
	}
	if r.spec.ForBots && r.spec.Start == WhenMet {
		return protocol.Listing{}, false // a person who looks for a race is not to land among programs
	}
	return r.Describe(), true
}

// Describe is the room as a list would show it, listed or not.
func (r *Room) Describe() protocol.Listing {
	next := r.plan.nextRules()
	if r.judge.phase() == protocol.PhasePlaying {
		next = r.judge.round.rules
	}
	listing := protocol.Listing{
		Code: r.seating.code, Game: next.settings.Game, Category: next.variant.Category(), Phase: r.judge.phase(),
		Players: len(r.seating.players), Spectators: len(r.seating.spectators), Password: r.seating.password != "",
	}
	if r.seating.host != nil {
		listing.Host = r.seating.host.name
	}
	return listing
}

// Quote returns what a member said at an instant or, with 0, only their name. It reports false if the room has no such thing.
func (r *Room) Quote(player string, at int64) (protocol.Line, bool) {
	if m := r.seating.byPlayer[player]; m != nil && at == 0 {
		return protocol.Line{Player: player, Name: m.name}, true
	}
	for _, t := range r.chat.talks() {
		for _, line := range t.lines {
			if line.Player == player && line.At == at {
				return line, true
			}
		}
	}
	return protocol.Line{}, false
}
