package group

import (
	"cmp"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/protocol"
)

// Summary takes the players who are in the group's room.
func (g *Group) Summary(here []string) protocol.GroupSummary {
	return protocol.GroupSummary{ID: g.ID, Name: g.Name, Room: g.Room, Here: len(here), Class: g.Class}
}

// ScreenFor hides banned members, and a class's pupils from all but its owners. Readers always see themselves.
func (g *Group) ScreenFor(reader string, banned func(player string) bool) Screen {
	hidesPupils := g.Class && !g.Owns(reader)
	return func(m *Member) bool { return m.Player == reader || !banned(m.Player) && (!hidesPupils || m.Owner) }
}

// View returns a group as a member may see it. It reads this month's sums and two days' more, so its cost does not follow the number of races.
func (r Registry) View(g *Group, reader string, here []string, banned func(player string) bool) (protocol.Group, error) {
	now, owns, shown := r.Clock.Millis(), g.Owns(reader), g.ScreenFor(reader, banned)
	view := protocol.Group{GroupSummary: g.Summary(here), Zone: g.Zone, Game: g.Game, Month: g.Month(now)}
	if owns || !g.Class {
		view.Invite = g.Invite
	}
	for _, m := range g.Members {
		line := protocol.GroupMember{Player: m.Player, Name: m.Name, Owner: m.Owner, Here: slices.Contains(here, m.Player), Pupil: m.Card != ""}
		if owns {
			line.Card, line.MoreTime = m.Card, m.MoreTime
		}
		if owns || shown(&m) {
			view.Members = append(view.Members, line)
		}
	}
	records, err := r.Store.GroupRecords(g.ID, view.Month)
	members := g.ledger(shown)
	if view.Table = g.byMonth(records, members)[view.Month].table(); g.Class || err != nil {
		return view, err
	}
	today, endsAt := g.Day(now)
	view.Today = &protocol.GroupDay{Date: today, EndsAt: endsAt, Tries: members.shownTries(records.Days[today])}
	yesterday, endedAt := g.Day(g.Local(now).AddDate(0, 0, -1).UnixMilli())
	if !strings.HasPrefix(yesterday, view.Month) {
		records, err = r.Store.GroupRecords(g.ID, yesterday)
	}
	if tries := members.shownTries(records.Days[yesterday]); len(tries) > 0 {
		view.Yesterday = &protocol.GroupDay{Date: yesterday, EndsAt: endedAt, Tries: tries}
	}
	return view, err
}

// An Export is a member's own part in a group.
type Export struct {
	ID     string               `json:"id"`
	Name   string               `json:"name"`
	Member protocol.GroupMember `json:"member"`
	// Former lists the other players whose results count in their line.
	Former  []string             `json:"former,omitempty"`
	AllTime []protocol.GroupLine `json:"allTime"`
}

// Export returns all that the groups have stored about a player.
func (r Registry) Export(player string) ([]Export, error) {
	groups, err := r.Of(player)
	all := []Export{}
	for _, g := range groups {
		m := g.Member(player)
		tables, failure := r.Tables(g, func(*Member) bool { return true })
		own := slices.DeleteFunc(tables.AllTime, func(line protocol.GroupLine) bool { return line.Player != player })
		all, err = append(all, Export{g.ID, g.Name, protocol.GroupMember{Player: player, Name: m.Name, Owner: m.Owner, Pupil: m.Card != "", MoreTime: m.MoreTime}, m.Former, own}), cmp.Or(err, failure)
	}
	return all, err
}
