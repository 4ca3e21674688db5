package room

import (
	"cmp"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// Keep says that a group has been made from the room. Its later races count in that group's table.
type Keep struct{ Group, Name string }

// Expel puts out someone who is no longer in the room's group, or with "" everyone.
type Expel struct{ Player string }

func (Keep) command()  {}
func (Expel) command() {}

// A kept is what a room remembers of a [Keep]. It is stored.
type kept struct {
	Group string `json:"group"`
	Name  string `json:"name"`
	// Tally is the room's as it was then. Each player who joins the group takes their line along.
	Tally scoreTable `json:"tally,omitempty"`
}

// A GroupScoresheet has the settings that a group's room is to open with next.
type GroupScoresheet struct {
	Group    string            `json:"group"`
	Settings protocol.Settings `json:"settings"`
}

// group is the one in whose table the room's races count, or "".
func (p *plan) group(spec *Spec) string {
	if p.order != nil {
		return p.order.Group
	}
	return cmp.Or(spec.Group, p.kept.Group)
}

// isKeepable reports whether a group can be made from the room.
func (r *Room) isKeepable() bool {
	return !r.spec.Solo && r.plan.order == nil && !r.seating.classroom && r.plan.group(r.spec) == ""
}

func (r *Room) keep(k Keep) {
	if r.isKeepable() {
		r.plan.kept = kept{k.Group, k.Name, r.plan.tally}
		r.snapshotsDue()
	}
}

func (r *Room) expel(player string) {
	if p := r.seating.passes[player]; p != nil {
		r.seating.revokeScreenKey(p.ScreenKey)
	}
	for _, m := range r.seating.all() {
		if key := r.seating.passes[m.player].ShownKey; player == "" || m.player == player || key != "" && !r.seating.isScreenKey(key) {
			r.seating.evict(m, &protocol.Error{Code: protocol.Removed, Reason: "left_group", Message: "you, or whoever set up this screen, are no longer in this room's group"})
		}
	}
	if r.seating.owner == player {
		r.seating.owner = ""
	}
	r.snapshotsDue()
}

// ErrMembersOnly refuses a group's room, or one of its events, to someone else.
var ErrMembersOnly = &protocol.Error{Code: protocol.NotAllowed, Reason: "members_only", Message: "this is for the members of a group: ask one of them for its invitation"}

// IsShutTo reports whether the room is a group's, and someone who comes as a member of this group, or of none, may not join it.
func (r *Room) IsShutTo(group, player string, join *protocol.Join) bool {
	m := r.seating.byPlayer[player]
	isBot, isScreen := m != nil && m.strength != "", join.Role == protocol.Spectator && join.Password != "" && r.seating.isScreenKey(join.Password)
	wasScreen := join.Role == protocol.Spectator && r.seating.passes[player] != nil && r.seating.isScreenKey(r.seating.passes[player].ShownKey)
	return r.spec.Group != "" && group != r.spec.Group && !isBot && !isScreen && !wasScreen
}

// A Company is what the routes of groups need to know of a room.
type Company struct {
	// Here lists the people who are there as players.
	Here []string
	// The rest is for a player of the room. Keepable says that they can make a group from it, and Kept is the one that has been made.
	Keepable bool
	Kept     string
	Settings protocol.Settings
	// Brought is what they would take along.
	Brought protocol.Score
}

// Company takes the player who asks, or "".
func (r *Room) Company(player string) (c Company) {
	c.Here, _ = r.Seats()
	if m := r.seating.byPlayer[player]; m == nil || m.role != protocol.Player {
		return c
	}
	c.Keepable, c.Kept, c.Settings = r.isKeepable(), r.plan.kept.Group, r.plan.rules.settings
	tally := r.plan.tally
	if c.Kept != "" {
		tally = r.plan.kept.Tally
	}
	if i := slices.IndexFunc(tally, lineOf(player)); i >= 0 {
		c.Brought = tally[i]
	}
	return c
}
