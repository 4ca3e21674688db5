package room

import (
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

func (r *Room) setAccess(access *protocol.Access) *protocol.Error {
	on := func(setting *bool, now bool) bool { return setting == nil && now || setting != nil && *setting }
	classroom := on(access.Classroom, r.classroom)
	switch {
	case access.Password != nil && len(*access.Password) > maxPasswordBytes:
		return protocol.Errorf(protocol.BadMessage, "a password may have at most %d bytes", maxPasswordBytes)
	case on(access.Listed, false) && (r.spec.Unlisted || classroom):
		return protocol.Errorf(protocol.NotAllowed, "a solo game or a classroom cannot be listed")
	case classroom != r.classroom && (r.spec.Solo || !r.betweenRounds()):
		return protocol.Errorf(protocol.NotAllowed, "a room becomes a classroom, or stops being one, between its rounds")
	case classroom != r.classroom && r.host.player != r.owner:
		return protocol.Errorf(protocol.NotAllowed, "only its owner can make a room a classroom, or end that")
	}
	// A stranger with a second window could read a live board.
	if on(access.Listed, false) && !r.listed && r.rules.settings.Watch == protocol.WatchLive {
		r.rules.settings.Watch = protocol.WatchDelayed
	}
	if classroom != r.classroom {
		r.setClassroom(classroom)
	}
	r.listed, r.locked = on(access.Listed, r.listed), on(access.Locked, r.locked)
	r.byAdmission, r.chat.off = on(access.Admit, r.byAdmission), on(access.ChatOff, r.chat.off)
	if access.Password != nil {
		r.password = strings.TrimSpace(*access.Password)
	}
	r.dropKnocks(func(knock) bool { return !r.byAdmission })
	r.snapshotsDue()
	return nil
}

// setClassroom also drops what was said or scored under the other names.
func (r *Room) setClassroom(on bool) {
	r.classroom, r.listed, r.chat, r.series, r.knocks = on, false, chat{off: on}, series{}, nil
	clear(r.names)
	for _, m := range r.all() {
		m.name, m.wanted = "", ""
		r.rename(m)
	}
	r.dropRound()
	r.sendSnapshots(nil)
}

// answerKnock lets in someone who waits, or turns them away.
func (r *Room) answerKnock(answer *protocol.Admit) *protocol.Error {
	if !r.dropKnocks(func(k knock) bool { return k.Player == answer.Player }) {
		return protocol.Errorf(protocol.NotAllowed, "player %.40q is not waiting to be let in", answer.Player)
	}
	if r.admit(answer.Player, r.now, r.byPlayer); !answer.Admitted {
		r.passes[answer.Player].bannedUntil = r.now + ban
	}
	r.snapshotsDue()
	return nil
}

// Listing describes the room, if anyone may find it.
func (r *Room) Listing() (protocol.Listing, bool) {
	if !r.listed || r.locked || r.host == nil || len(r.byConn) == 0 {
		return protocol.Listing{}, false
	}
	next := r.nextRules()
	if r.phase() == protocol.PhasePlaying {
		if next = r.round.rules; next.settings.Watch != r.rules.settings.Watch {
			return protocol.Listing{}, false // it began among friends, with live boards
		}
	}
	return protocol.Listing{
		Code: r.code, Host: r.host.name, Game: next.settings.Game, Category: next.variant.Category(), Phase: r.phase(),
		Players: len(r.players), Spectators: len(r.spectators), Password: r.password != "",
	}, true
}
