package room

import (
	"crypto/subtle"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// ban is how long someone who was removed is kept out.
	ban              = 15 * minute
	maxPasswordBytes = 100
	// maxPasses bounds what a room remembers of people who are not in it.
	maxPasses = 4 * maxSpectators
)

// A pass is what a room remembers of someone who has been let in. It outlasts
// their seat, so that a reload neither locks them out nor lifts a mute.
type pass struct {
	muted       bool
	bannedUntil int64
	// talkedUntil runs ahead of the clock by chatEvery for each line said.
	talkedUntil, saidAt int64
}

// A door is who may come in.
type door struct {
	listed, locked bool
	password       string
	// passes has one for every member, among others.
	passes map[string]*pass
}

// admit gives a player a pass, or lifts a ban that has run out. Passes of those who are not seated may go to make room.
func (d *door) admit(player string, now int64, seated map[string]*member) {
	if d.passes[player] == nil && len(d.passes) >= maxPasses {
		for other, p := range d.passes {
			if seated[other] == nil && p.bannedUntil <= now {
				delete(d.passes, other)
			}
		}
	}
	if d.passes[player] == nil {
		d.passes[player] = &pass{}
	}
	d.passes[player].bannedUntil = 0
}

// turnsAway returns why a player may not come in to the room with that code, or nil.
func (d *door) turnsAway(now int64, code, player, password string) *protocol.Error {
	switch p := d.passes[player]; {
	case p != nil && now < p.bannedUntil:
		return protocol.Errorf(protocol.Removed, "the host has removed you from this room")
	case p != nil && p.bannedUntil == 0:
		return nil
	case d.locked:
		return protocol.Errorf(protocol.Locked, "the host has locked this room")
	case d.password != "" && subtle.ConstantTimeCompare([]byte(password), []byte(d.password)) == 0:
		return &protocol.Error{Code: protocol.WrongPassword, Message: "this room needs its password", Room: code}
	}
	return nil
}
