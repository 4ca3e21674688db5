// Package group is the same people from one day to the next: friends, a club or a class. A group is one document, and
// its tables follow from the results that carry its id.
package group

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // the container, and Windows, have no zones of their own

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// docs/groups.md lists these limits.
const (
	MaxMembers = 200
	mostOwners = 8
	// mostGroups is how many one player may be in.
	mostGroups = 20
	// CardLength gives 4 million billion codes, since a card lasts until it is renewed.
	CardLength = 12
	// IDLength tells an id from an invitation, which is longer.
	IDLength = 12
)

// A Group is stored, so its fields keep their names and meanings. A method that returns an error may have changed it.
type Group struct {
	ID     string `json:"id"`
	Name   string `json:"name"`
	Invite string `json:"invite"`
	Room   string `json:"room"`
	Zone   string `json:"zone"`
	Game   string `json:"game"`
	Class  bool   `json:"class,omitempty"`
	// FromRoom lets the players of the room that it was made from join, until the invitation is renewed.
	FromRoom bool `json:"fromRoom,omitempty"`
	// SeasonSince is when the season of its events began.
	SeasonSince int64 `json:"seasonSince"`
	// Members are in the order in which they joined.
	Members []Member `json:"members"`
	// Removed has a hash of each player whom an owner has removed, and whom this invitation does not let back in.
	Removed []string `json:"removed,omitempty"`
}

// A Member is stored, as a [Group] is.
type Member struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Owner  bool   `json:"owner,omitempty"`
	// Card is set for a pupil.
	Card     string `json:"card,omitempty"`
	MoreTime bool   `json:"moreTime,omitempty"`
	// Former lists the other players under which they have been in the group. Their results count in this line.
	Former []string `json:"former,omitempty"`
	// Brought is what they had earned in the room that the group was made from, by month.
	Brought map[string]protocol.GroupLine `json:"brought,omitempty"`
}

func refuse(reason string, most int, format string, args ...any) *protocol.Error {
	refusal := protocol.Errorf(protocol.NotAllowed, format, args...)
	refusal.Reason, refusal.Most = reason, most
	return refusal
}

var (
	// ErrNoGroup is the same for a group that does not exist and for someone else's.
	ErrNoGroup = &protocol.Error{Code: protocol.NotFound, Reason: "no_group", Message: "you are in no such group"}
	// ErrNoInvitation refuses one that is wrong, or has been renewed.
	ErrNoInvitation = &protocol.Error{Code: protocol.NotFound, Reason: "no_invitation", Message: "this invitation is incomplete, or has been renewed: ask a member for the group's link"}
	// ErrPupil refuses what would let a class's player be used outside it.
	ErrPupil = refuse("pupil", 0, "this player belongs to a class, and its card is the only way in: play as someone else for this")
	// ErrNotOwner refuses what only an owner may do.
	ErrNotOwner = refuse("not_owner", 0, "only an owner of the group can do that")

	errFull      = &protocol.Error{Code: protocol.RoomFull, Reason: "group_full", Most: MaxMembers, Message: fmt.Sprintf("a group has at most %d members", MaxMembers)}
	errLastOwner = refuse("last_owner", 0, "a group needs an owner: make someone else one first, or delete the group")
)

func newInvite() string { return strings.ToLower(rand.Text()[:20]) }

// Member returns nil for someone who is not one.
func (g *Group) Member(player string) *Member {
	if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Player == player }); i >= 0 {
		return &g.Members[i]
	}
	return nil
}

// Owns reports whether a player is one of the owners.
func (g *Group) Owns(player string) bool { return slices.Contains(g.Owners(), player) }

// Owners are in the order in which they joined.
func (g *Group) Owners() (players []string) {
	for _, m := range g.Members {
		if m.Owner {
			players = append(players, m.Player)
		}
	}
	return players
}

// zones has those that have been loaded, by name.
var zones sync.Map

// LoadZone refuses a name that is not that of an IANA time zone.
func LoadZone(name string) (*time.Location, error) {
	if known, found := zones.Load(name); found {
		return known.(*time.Location), nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil || name == "" || name == "Local" {
		return nil, protocol.Errorf(protocol.BadSettings, "zone cannot be %.60q: give an IANA time zone like Europe/Berlin", name)
	}
	zones.Store(name, zone)
	return zone, nil
}

// Local returns an instant as the group's clocks show it.
func (g *Group) Local(ms int64) time.Time {
	zone, _ := LoadZone(g.Zone) // it was checked
	return time.UnixMilli(ms).In(cmp.Or(zone, time.UTC))
}

// Month is the one that an instant falls in, like 2027-01.
func (g *Group) Month(ms int64) string { return g.Local(ms).Format("2006-01") }

// Day returns the date that an instant falls on, and the instant at which that ends.
func (g *Group) Day(ms int64) (date string, endsAt int64) {
	now := g.Local(ms)
	end := time.Date(now.Year(), now.Month(), now.Day()+1, 0, 0, 0, 0, now.Location())
	if end.Day() == now.Day() { // summer time begins at midnight here, so there is none
		end = end.Add(time.Hour)
	}
	return now.Format(time.DateOnly), end.UnixMilli()
}

func (g *Group) hashOf(player string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(g.ID+player)))
}

// Join adds a member, with what they bring from a room, or gives one who has joined before a new name.
func (g *Group) Join(player, name string, brought protocol.Score, now int64) error {
	switch {
	case g.Member(player) != nil:
		return g.Rename(player, name)
	case slices.Contains(g.Removed, g.hashOf(player)):
		return refuse("left_group", 0, "an owner has removed you from this group: it takes a new invitation to come back")
	case len(g.Members) >= MaxMembers:
		return errFull
	}
	g.dropFormer(player)
	m := Member{Player: player, Name: g.unique(name, player)}
	if brought.Races > 0 {
		m.Brought = map[string]protocol.GroupLine{g.Month(now): {Races: brought.Races, Wins: brought.Wins, Points: brought.Points}}
	}
	g.Members = append(g.Members, m)
	return nil
}

// unique gives a name a number if another member has it.
func (g *Group) unique(wanted, player string) string {
	name := wanted
	for n := 2; slices.ContainsFunc(g.Members, func(m Member) bool { return m.Player != player && strings.EqualFold(m.Name, name) }); n++ {
		name = fmt.Sprintf("%s (%d)", wanted, n)
	}
	return name
}

func (g *Group) find(player string) (*Member, error) {
	if m := g.Member(player); m != nil {
		return m, nil
	}
	return nil, protocol.Errorf(protocol.NotFound, "player %.40q is not in this group", player)
}

// Rename changes a member's name.
func (g *Group) Rename(player, name string) error {
	m, err := g.find(player)
	if err == nil {
		m.Name = g.unique(name, player)
	}
	return err
}

// SetOwner makes a member an owner, or ends that.
func (g *Group) SetOwner(player string, owner bool) error {
	m, err := g.find(player)
	if err != nil {
		return err
	}
	switch m.Owner = owner; {
	case owner && m.Card != "":
		return refuse("", 0, "a pupil cannot be an owner")
	case len(g.Owners()) > mostOwners:
		return refuse("most_owners", mostOwners, "a group has at most %d owners", mostOwners)
	case len(g.Owners()) == 0:
		return errLastOwner
	}
	return nil
}

// Leave takes a member out. The last owner cannot, unless they are the last member too.
func (g *Group) Leave(player string) error {
	if _, err := g.find(player); err != nil {
		return err
	}
	if g.drop(player); len(g.Owners()) == 0 && len(g.Members) > 0 {
		return errLastOwner
	}
	return nil
}

// Remove is [Group.Leave] at an owner's wish.
func (g *Group) Remove(player string) error {
	g.Removed = append(g.Removed[max(len(g.Removed)+1-MaxMembers, 0):], g.hashOf(player))
	return g.Leave(player)
}

func (g *Group) drop(player string) {
	g.Members = slices.DeleteFunc(g.Members, func(m Member) bool { return m.Player == player })
}

func (g *Group) dropFormer(player string) {
	for i := range g.Members {
		g.Members[i].Former = slices.DeleteFunc(g.Members[i].Former, func(former string) bool { return former == player })
	}
}

// erase takes a player out whatever they are. If they were the last owner, the longest-standing member takes over. A class has
// nobody who may see its pupils' names then, and is left empty.
func (g *Group) erase(player string) {
	if m := g.Member(player); m != nil && m.Card != "" {
		return // the roster is the teacher's, and a pupil must not vanish from it unseen
	}
	g.drop(player)
	switch g.dropFormer(player); {
	case len(g.Owners()) > 0 || len(g.Members) == 0:
	case g.Class:
		g.Members = nil
	default:
		g.Members[0].Owner = true
	}
}

// mostFormer bounds the lines that are made one.
const mostFormer = 10

// Merge makes one line of two that are the same person's. The player of the first is then no longer a member.
func (g *Group) Merge(from, into string) error {
	old, oldErr := g.find(from)
	m, err := g.find(into)
	switch err = cmp.Or(oldErr, err); {
	case err != nil:
		return err
	case from == into || m.Card != "" && old.Owner:
		return refuse("", 0, "choose two different members, and do not make an owner a pupil")
	case len(m.Former)+len(old.Former) >= mostFormer:
		return refuse("", mostFormer, "a line holds the results of at most %d further players", mostFormer)
	}
	m.Former, m.Owner = slices.Concat(m.Former, old.Former, []string{from}), m.Owner || old.Owner
	for month, line := range old.Brought {
		if m.Brought == nil {
			m.Brought = map[string]protocol.GroupLine{}
		}
		m.Brought[month] = summed(m.Brought[month], line)
	}
	name := m.Name
	if strings.HasPrefix(name, old.Name+" (") { // the number only told the two apart
		name = old.Name
	}
	g.drop(from)
	return g.Rename(into, name)
}

// RenewInvite ends the old invitation.
func (g *Group) RenewInvite() { g.Invite, g.Removed, g.FromRoom = newInvite(), nil, false }

// AddPupils makes a player for each name.
func (g *Group) AddPupils(names []string) error {
	if !g.Class {
		return refuse("", 0, "only a class has pupils: make the group with class set")
	} else if len(g.Members)+len(names) > MaxMembers {
		return errFull
	}
	for _, name := range names {
		g.Members = append(g.Members, Member{Player: uuid.NewString(), Name: g.unique(name, ""), Card: hub.NewCode(CardLength)})
	}
	return nil
}

// RenewCard ends a pupil's old card, and signs out the devices that have used it.
func (g *Group) RenewCard(player string) error {
	m, err := g.find(player)
	if err != nil {
		return err
	} else if m.Card == "" {
		return refuse("", 0, "only a pupil has a card")
	}
	m.Card = hub.NewCode(CardLength)
	return nil
}
