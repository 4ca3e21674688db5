package httpapi

import (
	"cmp"
	"slices"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// groupRoutes make, change and show groups.
type groupRoutes struct {
	auth
	meter
	groups   group.Registry
	policy   *moderation.Watcher
	nodes    *nodes.Nodes
	director *director.Director
}

// A membership is a group as it is read for one of its members.
type membership struct {
	*group.Group
	player string
}

func (a groupRoutes) member(c *fiber.Ctx) (membership, error) {
	player, err := a.bearer(c)
	if err != nil {
		return membership{}, err
	}
	hasSecret(c)
	g, err := a.groups.ReadAs(c.Params("group"), player.String())
	return membership{g, player.String()}, err
}

func (a groupRoutes) owner(c *fiber.Ctx) (membership, error) {
	m, err := a.member(c)
	if err == nil && !m.Owns(m.player) {
		err = group.ErrNotOwner
	}
	return m, err
}

func (a groupRoutes) screen(m membership) group.Screen {
	return m.ScreenFor(m.player, a.policy.Current().Bans)
}

func (a groupRoutes) view(c *fiber.Ctx, m membership) (any, error) {
	hasSecret(c)
	return a.groups.View(m.Group, m.player, a.nodes.Company([]string{m.Room}, "")[m.Room].Here, a.policy.Current().Bans)
}

func (a groupRoutes) tables(_ *fiber.Ctx, m membership) (any, error) {
	return a.groups.Tables(m.Group, a.screen(m))
}

func (a groupRoutes) list(c *fiber.Ctx, player uuid.UUID) (any, error) {
	hasSecret(c)
	own, err := a.groups.Of(player.String())
	codes, summaries := []string{}, []protocol.GroupSummary{}
	for _, g := range own {
		codes = append(codes, g.Room)
	}
	company := a.nodes.Company(codes, "")
	for _, g := range own {
		summaries = append(summaries, g.Summary(company[g.Room].Here))
	}
	return fiber.Map{"groups": summaries}, err
}

// An invitation is what someone who has a group's link learns before they join.
type invitation struct {
	ID      string `json:"id"`
	Name    string `json:"name"`
	Members int    `json:"members"`
	// Joined says that the reader is a member.
	Joined bool `json:"joined"`
}

func (a groupRoutes) invitation(c *fiber.Ctx) (any, error) {
	g, err := a.groups.Invited(c.Params("invite"))
	if err != nil {
		return nil, err
	}
	return invitation{g.ID, g.Name, len(g.Members), g.Member(a.reader(c)) != nil}, nil
}

// A groupChange has what an owner sets. What it leaves out stays as it is.
type groupChange struct {
	Name string `json:"name,omitempty"`
	Zone string `json:"zone,omitempty"`
	Game string `json:"game,omitempty"`
	// RenewInvite ends the old link, and NewSeason begins the table of its events anew.
	RenewInvite bool `json:"renewInvite,omitempty"`
	NewSeason   bool `json:"newSeason,omitempty"`
}

func (a groupRoutes) apply(g *group.Group, change groupChange) error {
	name, cut := clean.Text(change.Name, clean.MaxGroupName)
	g.Name, g.Zone, g.Game = cmp.Or(name, g.Name), cmp.Or(change.Zone, g.Zone), cmp.Or(change.Game, g.Game)
	if change.RenewInvite {
		g.RenewInvite()
	}
	if change.NewSeason {
		g.SeasonSince = a.groups.Clock.Millis()
	}
	_, zoneErr := group.LoadZone(g.Zone)
	switch _, err := a.groups.Games.Find(g.Game); {
	case cut:
		return protocol.TooLong(protocol.BadSettings, "a group's name", clean.MaxGroupName)
	case g.Name == "":
		return &protocol.Error{Code: protocol.BadSettings, Reason: "no_name", Message: "a group needs a name"}
	case err != nil:
		return badSettings(err)
	}
	return zoneErr
}

// A newGroup has only its name required.
type newGroup struct {
	Name  string `json:"name"`
	Zone  string `json:"zone,omitempty"`
	Game  string `json:"game,omitempty"`
	Class bool   `json:"class,omitempty"`
	// Owner is the caller's own name in it.
	Owner string `json:"owner,omitempty"`
	// Room is the code of one in which the caller plays. Its other players may then join, and each brings their line of its tally.
	Room string `json:"room,omitempty"`
}

func (a groupRoutes) create(c *fiber.Ctx) (any, error) {
	player, body, err := readWrite[newGroup](a.auth, c)
	if err != nil {
		return nil, err
	}
	var from room.Company
	if body.Room = hub.ParseCode(body.Room); body.Room != "" {
		if from = a.nodes.Company([]string{body.Room}, player)[body.Room]; !from.Keepable || body.Class {
			return nil, protocol.Errorf(protocol.NotAllowed, "a group is made from a room that you play in, and that is no classroom and has no group yet")
		}
	}
	g := &group.Group{Zone: "UTC", Game: cmp.Or(from.Settings.Game, a.groups.Games[0].Name()), Class: body.Class, FromRoom: from.Keepable}
	name, err := a.memberName(player, body.Owner, clean.MaxName)
	if err = cmp.Or(err, a.apply(g, groupChange{Name: body.Name, Zone: body.Zone, Game: body.Game})); err != nil {
		return nil, err
	}
	code, refusal := a.nodes.Rooms.FreeCode()
	if refusal = cmp.Or(refusal, a.quota.Spend(a.address(c), quota.NewGroups)); refusal != nil {
		return nil, refusal
	}
	g.Room = code
	if err := a.groups.Create(a.stopping, g, player, name, from); err != nil {
		a.quota.Refund(a.address(c), quota.NewGroups)
		return nil, err
	}
	if body.Room != "" {
		a.nodes.Keep(body.Room, room.Keep{Group: g.ID, Name: g.Name})
	}
	return a.view(c, membership{g, player})
}

// memberName refuses one that is too long. For none it gives that of the player's latest result, or else one that is made up.
func (a groupRoutes) memberName(player, typed string, most int) (string, error) {
	name, cut := clean.Text(typed, most)
	if cut {
		return "", protocol.TooLong(protocol.BadMessage, "a name", most)
	} else if name != "" {
		return name, nil
	}
	history, _ := a.store.History(uuid.MustParse(player), "", 1) // the made-up one then serves
	if len(history.Results) > 0 {
		name = history.Results[0].Standing.Name
	}
	return cmp.Or(name, identity.Alias(player, "")), nil
}

// groupWrite makes a route of a change to a group by one of its members. It answers with the group, or with nothing if they are then none.
func groupWrite[Body any](a groupRoutes, change func(c *fiber.Ctx, m membership, body Body) error) fiber.Handler {
	return func(c *fiber.Ctx) error {
		player, body, err := readWrite[Body](a.auth, c)
		if err != nil {
			return err
		}
		return a.write(c, player, func(g *group.Group) error {
			if g.Member(player) == nil {
				return group.ErrNoGroup
			}
			return change(c, membership{g, player}, body)
		})
	}
}

// write also puts whoever has left out of the group's room.
func (a groupRoutes) write(c *fiber.Ctx, player string, change func(*group.Group) error) error {
	var before group.Group
	g, err := a.groups.Change(a.stopping, c.Params("group"), func(g *group.Group) error {
		before.Members = slices.Clone(g.Members)
		return change(g)
	})
	if err != nil {
		return err
	}
	if len(g.Members) == 0 {
		a.nodes.Expel(g.Room, "")
	}
	for _, m := range before.Members {
		if g.Member(m.Player) == nil && len(g.Members) > 0 {
			a.nodes.Expel(g.Room, m.Player)
		}
	}
	if g.Member(player) == nil {
		return c.SendStatus(fiber.StatusNoContent)
	}
	return asJSON(func(c *fiber.Ctx) (any, error) { return a.view(c, membership{g, player}) })(c)
}

// forOwners refuses a change to any other member.
func forOwners[Body any](change func(*fiber.Ctx, membership, Body) error) func(*fiber.Ctx, membership, Body) error {
	return func(c *fiber.Ctx, m membership, body Body) error {
		if !m.Owns(m.player) {
			return group.ErrNotOwner
		}
		return change(c, m, body)
	}
}

func (a groupRoutes) change(_ *fiber.Ctx, m membership, body groupChange) error {
	return a.apply(m.Group, body)
}

func (groupRoutes) delete(_ *fiber.Ctx, m membership, _ struct{}) error {
	m.Members = nil
	return nil
}

// A newMember shows the group's invitation, or else the code of the room that it was made from, in which they play.
type newMember struct {
	Invite string `json:"invite,omitempty"`
	Room   string `json:"room,omitempty"`
	Name   string `json:"name,omitempty"`
}

func (a groupRoutes) join(c *fiber.Ctx) error {
	player, body, err := readWrite[newMember](a.auth, c)
	if err != nil {
		return err
	}
	name, err := a.memberName(player, body.Name, clean.MaxName)
	if err != nil {
		return err
	}
	var from room.Company
	if code := hub.ParseCode(body.Room); code != "" {
		from = a.nodes.Company([]string{code}, player)[code]
	}
	invited, _ := a.groups.Invited(body.Invite)
	isInvited := invited != nil && invited.ID == c.Params("group")
	if !isInvited && from.Kept != c.Params("group") {
		return group.ErrNoInvitation
	}
	return a.write(c, player, func(g *group.Group) error {
		if !isInvited && !g.FromRoom {
			return group.ErrNoInvitation
		} else if from.Kept != g.ID {
			from.Brought = protocol.Score{}
		}
		if m := g.Member(player); m != nil && (body.Name == "" || m.Card != "") {
			return nil
		}
		return g.Join(player, name, from.Brought, a.groups.Clock.Millis())
	})
}

// A memberChange is an owner's to make, but members may change their own names.
type memberChange struct {
	Name     string `json:"name,omitempty"`
	Owner    *bool  `json:"owner,omitempty"`
	MoreTime *bool  `json:"moreTime,omitempty"`
	// RenewCard gives a pupil a new card, and signs out their devices.
	RenewCard bool `json:"renewCard,omitempty"`
	// SameAs is another member who is the same person. This one's results go to that line, and this one leaves.
	SameAs string `json:"sameAs,omitempty"`
}

func (a groupRoutes) changeMember(c *fiber.Ctx, m membership, body memberChange) (err error) {
	player := c.Params("player")
	ownName := player == m.player && body == memberChange{Name: body.Name} && m.Member(player).Card == ""
	if !ownName && !m.Owns(m.player) {
		return group.ErrNotOwner
	} else if m.Member(player) == nil {
		return notFound("player %.40q is not in this group", player)
	}
	if body.Name != "" {
		most := clean.MaxName
		if m.Member(player).Card != "" {
			most = clean.MaxPupilName
		}
		name, tooLong := a.memberName(player, body.Name, most)
		err = cmp.Or(tooLong, m.Rename(player, name))
	}
	if body.Owner != nil {
		err = cmp.Or(err, m.SetOwner(player, *body.Owner))
	}
	if body.MoreTime != nil {
		m.Member(player).MoreTime = *body.MoreTime
	}
	if body.RenewCard {
		err = cmp.Or(err, m.RenewCard(player))
	}
	if body.SameAs != "" {
		err = cmp.Or(err, m.Merge(player, body.SameAs))
	}
	return err
}

func (groupRoutes) removeMember(c *fiber.Ctx, m membership, _ struct{}) error {
	switch player := c.Params("player"); {
	case player == m.player && m.Member(player).Card == "":
		return m.Leave(player)
	case m.Owns(m.player):
		return m.Remove(player)
	}
	return group.ErrNotOwner
}
