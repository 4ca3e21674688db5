package room

import (
	"crypto/subtle"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// ban is how long someone who was removed or turned away is kept out.
	ban = 15 * minute
	// MaxPasswordLength is in characters.
	MaxPasswordLength = 100
	// maxPasses bounds what a room remembers of people who are not in it.
	maxPasses = 4 * maxSpectators
	// A knock is listed for knockLasts after its sender last tried to join.
	knockLasts = 10 * second
	maxKnocks  = 100
)

// A pass is what a room remembers of someone who has been let in. It outlasts their seat, so that a
// reload neither locks them out nor lifts a mute. It is stored, so its fields keep their names and meanings.
type pass struct {
	Muted       bool  `json:"muted,omitempty"`
	BannedUntil int64 `json:"bannedUntil,omitempty"`
	// Name is one that the host has given them, or "".
	Name string `json:"name,omitempty"`
	// TurnedAway says that the ban is the answer to a knock.
	TurnedAway bool `json:"turnedAway,omitempty"`
	// ScreenKey lets in the big screens that they set up as host. Each host has their own, so that removing one ends only their links.
	ScreenKey string `json:"screenKey,omitempty"`
	// WatchOnly says that they came in by such a key.
	WatchOnly bool `json:"watchOnly,omitempty"`
	// ShownKey is the one by which they have come into a group's room, which asks that of all but its members.
	ShownKey string `json:"shownKey,omitempty"`
	// SawKeys is only in format 3, and says that they were told the room's one key.
	SawKeys bool `json:"sawKeys,omitempty"`
	// talkedUntil runs ahead of the clock by chatEvery for each line said.
	talkedUntil, saidAt int64
}

// A door is who may come in.
type door struct {
	listed, locked bool
	// filter has names pass the blocklist though the room is not listed.
	filter bool
	// byAdmission has newcomers knock.
	byAdmission bool
	password    string
	// audience is a solo player's choice, and shownTo lists their groups.
	audience protocol.Audience
	shownTo  []string
	// passes has one for every member, among others.
	passes map[string]*pass
	knocks []knock
}

type knock struct {
	protocol.Knock
	until int64
}

// open reports whether anyone with the code can come in, so that having been let in is worth nothing.
func (d *door) open() bool { return !d.locked && !d.byAdmission && d.password == "" }

// admit gives a player a pass, or lifts a ban that has run out. Passes of those who are not seated may go to make room.
func (d *door) admit(player string, now int64, seated map[string]*member) {
	if d.passes[player] == nil && len(d.passes) >= maxPasses {
		for other, p := range d.passes {
			if seated[other] == nil && p.BannedUntil <= now && p.ScreenKey == "" {
				delete(d.passes, other)
			}
		}
	}
	if d.passes[player] == nil {
		d.passes[player] = &pass{}
	}
	p := d.passes[player]
	p.BannedUntil, p.TurnedAway, p.WatchOnly = 0, false, false
}

func (d *door) isScreenKey(typed string) bool {
	if typed == "" { // which spares each of a crowd the search
		return false
	}
	for _, p := range d.passes {
		if p.ScreenKey != "" && sameSecret(typed, p.ScreenKey) {
			return true
		}
	}
	return false
}

// revokeScreenKey takes a key from all who hold it. Several do in a room from format 3.
func (d *door) revokeScreenKey(key string) {
	for _, p := range d.passes {
		if p.ScreenKey == key {
			p.ScreenKey = ""
		}
	}
}

// sameSecret ignores spaces around either, which come with pasting and with a phone's keyboard.
func sameSecret(typed, secret string) bool {
	return subtle.ConstantTimeCompare([]byte(strings.TrimSpace(typed)), []byte(strings.TrimSpace(secret))) == 1
}

// turnsAway returns why a player may not come in to the room with that code, or nil.
func (d *door) turnsAway(now int64, code, player string, join *protocol.Join) *protocol.Error {
	switch p := d.passes[player]; {
	case p != nil && now < p.BannedUntil && p.TurnedAway:
		return &protocol.Error{Code: protocol.Removed, Reason: "turned_away", Message: "the host has not let you in to this room"}
	case p != nil && now < p.BannedUntil:
		return protocol.Errorf(protocol.Removed, "the host has removed you from this room")
	case p != nil && p.BannedUntil == 0 && (!p.WatchOnly || join.Role == protocol.Spectator):
		return nil
	case join.Role == protocol.Spectator && d.isScreenKey(join.Password):
		return nil
	case d.locked:
		return protocol.Errorf(protocol.Locked, "the host has locked this room")
	case d.password != "" && !sameSecret(join.Password, d.password):
		if strings.TrimSpace(join.Password) != "" {
			return &protocol.Error{Code: protocol.WrongPassword, Reason: "mistyped", Message: "that is not this room's password", Room: code}
		}
		return &protocol.Error{Code: protocol.WrongPassword, Message: "this room needs its password", Room: code}
	case d.byAdmission:
		return &protocol.Error{Code: protocol.Waiting, Message: "the host lets newcomers in one by one: ask again every few seconds", Room: code}
	}
	return nil
}

// knock lists someone who has been told to wait, and reports whether the list has changed.
func (d *door) knock(who protocol.Knock, now int64) (changed bool) {
	if i := slices.IndexFunc(d.knocks, func(k knock) bool { return k.Player == who.Player }); i >= 0 {
		changed, d.knocks[i] = d.knocks[i].Knock != who, knock{who, now + knockLasts}
	} else if d.byAdmission && len(d.knocks) < maxKnocks {
		changed, d.knocks = true, append(d.knocks, knock{who, now + knockLasts})
	}
	return changed
}

// dropKnocks reports whether it has dropped any.
func (d *door) dropKnocks(which func(knock) bool) bool {
	before := len(d.knocks)
	d.knocks = slices.DeleteFunc(d.knocks, which)
	return len(d.knocks) < before
}

func (d *door) nextKnockEnd() int64 {
	next := never
	for _, k := range d.knocks {
		next = min(next, k.until)
	}
	return next
}
