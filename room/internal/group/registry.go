package group

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

// A Registry keeps the groups. It holds nothing in memory and looks at none unasked, so an idle group costs nothing. It is safe for concurrent use.
type Registry struct {
	Games  engine.Games
	Store  *storage.Store
	Signer identity.Signer
	Clock  *clock.Clock
}

// Key is that of a group's own document.
func Key(id string) string { return "group/" + id }

func settingsKey(id string) string   { return "group settings/" + id }
func inviteKey(invite string) string { return "invite/" + invite }
func roomKey(code string) string     { return "group room/" + code }
func cardKey(card string) string     { return "card/" + card }
func linkKey(player string) string   { return document.Of(player) + "group/" }
func pupilKey(player string) string  { return document.Of(player) + "class" }

// documentsOf returns a group as it is stored, with the rows that lead to it. One with no members has none.
func documentsOf(g *Group) map[string][]byte {
	if len(g.Members) == 0 {
		return nil
	}
	whole, _ := json.Marshal(g) // it holds nothing that JSON cannot
	id, _ := json.Marshal(g.ID)
	all := map[string][]byte{Key(g.ID): whole, inviteKey(g.Invite): id, roomKey(g.Room): id}
	for _, m := range g.Members {
		for _, player := range append([]string{m.Player}, m.Former...) {
			all[linkKey(player)+g.ID] = id
		}
		if m.Card != "" {
			all[cardKey(m.Card)], all[pupilKey(m.Player)] = id, id
		}
	}
	return all
}

// put writes what differs between the documents that a group had and those that it has now.
func (r Registry) put(tx *document.Tx, before map[string][]byte, g *Group) {
	after := documentsOf(g)
	for _, key := range slices.Sorted(maps.Keys(before)) {
		if after[key] == nil {
			tx.Delete(key)
		}
	}
	for _, key := range slices.Sorted(maps.Keys(after)) {
		if !bytes.Equal(before[key], after[key]) {
			tx.Written = append(tx.Written, storage.Document{Key: key, Value: after[key]})
		}
	}
	if after == nil {
		tx.Delete(settingsKey(g.ID))
		tx.Queue = append(tx.Queue, storage.FollowUp{Kind: storage.CloseRoom, ID: g.Room}, storage.FollowUp{Kind: storage.RemoveGroup, ID: g.ID})
	}
}

// Create stores a new group with one member, its owner. The group has its name, zone, game, room and class set. Its room opens with the settings, if they name a game.
func (r Registry) Create(ctx context.Context, g *Group, owner, name string, from room.Company) error {
	g.ID, g.Invite, g.SeasonSince = strings.ToLower(rand.Text()[:IDLength]), newInvite(), r.Clock.Millis()
	if err := cmp.Or(g.Join(owner, name, from.Brought, r.Clock.Millis()), g.SetOwner(owner, true)); err != nil {
		return err
	}
	return document.Update(ctx, r.Store, func(tx *document.Tx) {
		if r.admit(tx, owner); tx.Raw(roomKey(g.Room)) != nil {
			tx.Refuse(protocol.Errorf(protocol.Unavailable, "no free room code was found: try again"))
		}
		if r.put(tx, nil, g); from.Settings.Game != "" {
			tx.Put(settingsKey(g.ID), from.Settings)
		}
	})
}

// admit refuses a player who cannot be in one more group.
func (r Registry) admit(tx *document.Tx, player string) {
	if tx.Raw(pupilKey(player)) != nil {
		tx.Refuse(ErrPupil)
	} else if len(tx.Span(storage.Span{Prefix: linkKey(player), Limit: mostGroups})) == mostGroups {
		tx.Refuse(refuse("most_groups", mostGroups, "a player is in at most %d groups: leave one first", mostGroups))
	}
}

// Change returns the group as it is stored after a change, which may be called more than once. One that leaves no members deletes the group.
func (r Registry) Change(ctx context.Context, id string, change func(*Group) error) (g *Group, err error) {
	err = document.Update(ctx, r.Store, func(tx *document.Tx) {
		if g, _ = document.Get[*Group](tx, Key(id)); g == nil {
			tx.Refuse(ErrNoGroup)
			return
		}
		before, was := documentsOf(g), slices.Clone(g.Members)
		tx.Refuse(change(g))
		for _, m := range g.Members {
			if before[linkKey(m.Player)+id] == nil && m.Card == "" {
				r.admit(tx, m.Player)
			}
		}
		for _, m := range was {
			if now := g.Member(m.Player); m.Card != "" && (now == nil || now.Card != m.Card) {
				r.Signer.SignOut(tx, m.Player)
			}
		}
		left := slices.ContainsFunc(was, func(m Member) bool { return g.Member(m.Player) == nil })
		if len(g.Members) > 0 && (left || !slices.Equal((&Group{Members: was}).Owners(), g.Owners())) {
			tx.Queue = append(tx.Queue, storage.FollowUp{Kind: storage.FollowGroup, ID: id})
		}
		r.put(tx, before, g)
	})
	return g, err
}

// Read returns any group, whoever asks.
func (r Registry) Read(id string) (*Group, error) {
	g, err := document.Read[*Group](r.Store, Key(id))
	if g == nil {
		return nil, cmp.Or[error](err, ErrNoGroup)
	}
	return g, nil
}

// ReadAs returns a group to one of its members.
func (r Registry) ReadAs(id, player string) (*Group, error) {
	g, err := r.Read(id)
	if err == nil && g.Member(player) == nil {
		return nil, ErrNoGroup
	}
	return g, err
}

// via returns the group that a row leads to, or nil.
func (r Registry) via(key string) *Group {
	id, _ := document.Read[string](r.Store, key) // as if there were none
	if id == "" {
		return nil
	}
	g, _ := r.Read(id)
	return g
}

// Invited returns the group that an invitation is to.
func (r Registry) Invited(invite string) (*Group, error) {
	if g := r.via(inviteKey(ParseInvite(invite))); g != nil {
		return g, nil
	}
	return nil, ErrNoInvitation
}

// ParseInvite reads one as it comes from a link in a message: in any case, or with the full stop after it.
func ParseInvite(typed string) string { return strings.ToLower(strings.Trim(typed, " .,!)")) }

// AtRoom returns the group whose room has a code, and the player as its member. Either may be nil.
func (r Registry) AtRoom(code, player string) (*Group, *Member) {
	if g := r.via(roomKey(code)); g != nil {
		return g, g.Member(player)
	}
	return nil, nil
}

// Pupil returns the one who has a card, or nil.
func (r Registry) Pupil(card string) *Member {
	if g := r.via(cardKey(card)); g != nil {
		if i := slices.IndexFunc(g.Members, func(m Member) bool { return m.Card == card }); i >= 0 {
			return &g.Members[i]
		}
	}
	return nil
}

// IsPupil reports whether a class has made a player.
func (r Registry) IsPupil(player string) bool { return r.via(pupilKey(player)) != nil }

// linked returns the ids of the groups that have a line with a player's results.
func (r Registry) linked(player string) (ids []string, err error) {
	keys, err := r.Store.DocumentKeys(storage.Span{Prefix: linkKey(player)}, nil)
	for _, key := range keys {
		ids = append(ids, document.LastPart(key))
	}
	return ids, err
}

// Of returns a player's groups, by name. It leaves out any that cannot be read.
func (r Registry) Of(player string) (groups []*Group, err error) {
	ids, err := r.linked(player)
	for _, id := range ids {
		if g, err := r.ReadAs(id, player); err == nil {
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b *Group) int { return strings.Compare(a.Name, b.Name) })
	return groups, err
}

// Circles returns the ids of a player's groups that are not classes. It leaves out any that cannot be read.
func (r Registry) Circles(player string) (ids []string) {
	groups, _ := r.Of(player)
	for _, g := range groups {
		if !g.Class {
			ids = append(ids, g.ID)
		}
	}
	return ids
}

func (r Registry) changeAll(ctx context.Context, player string, change func(*Group)) error {
	ids, err := r.linked(player)
	for _, id := range ids {
		_, failure := r.Change(ctx, id, func(g *Group) error {
			change(g)
			return nil
		})
		err = cmp.Or(err, failure)
	}
	return err
}

// Erase takes a player out of their groups.
func (r Registry) Erase(ctx context.Context, player string) error {
	return r.changeAll(ctx, player, func(g *Group) { g.erase(player) })
}

// Rename changes a player's name in their groups.
func (r Registry) Rename(ctx context.Context, player, name string) error {
	return r.changeAll(ctx, player, func(g *Group) { _ = g.Rename(player, name) }) // it is refused for a former player
}

// Delete removes a group, if there is one. Its room and its events follow.
func (r Registry) Delete(ctx context.Context, id string) error {
	_, err := r.Change(ctx, id, func(g *Group) error {
		g.Members = nil
		return nil
	})
	if err == ErrNoGroup { //nolint:errorlint // it is never wrapped
		return nil
	}
	return err
}

// KeepSettings stores those that a group's room is to open with.
func (r Registry) KeepSettings(ctx context.Context, sheet *room.GroupScoresheet) error {
	return document.Update(ctx, r.Store, func(tx *document.Tx) {
		if tx.Raw(Key(sheet.Group)) != nil {
			tx.Put(settingsKey(sheet.Group), sheet.Settings)
		}
	})
}

// RoomPlan is what a group's room is made from.
func (r Registry) RoomPlan(g *Group) hub.Plan {
	plan := hub.Plan{Spec: room.Clubhouse(g.ID)}
	plan.Settings, _ = document.Read[protocol.Settings](r.Store, settingsKey(g.ID)) // the usual ones then serve
	if _, refusal := room.CheckSettings(r.Games, plan.Settings, false); refusal != nil || plan.Settings.Game == "" {
		plan.Settings = protocol.Settings{Game: g.Game, Puzzle: r.game(g).Quick()}
	}
	if g.Class {
		plan.Setup.Teacher = g.Owners()[0]
	}
	return plan
}

// game is a group's, or the first if this server no longer has that.
func (r Registry) game(g *Group) engine.Game {
	if game, err := r.Games.Find(g.Game); err == nil {
		return game
	}
	return r.Games[0]
}

// dailyTimeLimitMs leaves a beginner time for an Intermediate board.
const dailyTimeLimitMs = 15 * 60_000

// Daily returns the id and the plan of the open event that is a group's puzzle at an instant, and its date. Only the server can work the id out.
func (r Registry) Daily(g *Group, now int64) (id string, plan protocol.EventPlan, date string) {
	date, endsAt := g.Day(now)
	game := r.game(g)
	settings := protocol.Settings{Game: game.Name(), Puzzle: game.Daily(), OnMine: protocol.OnMinePenalty, TimeLimitMs: new(int64(dailyTimeLimitMs))}
	id = document.KeyedHash(r.Store.SigningKey(), "the daily puzzle of "+g.ID+" on "+date)[:IDLength]
	return id, protocol.EventPlan{Name: g.Name, Format: protocol.FormatOpen, Settings: settings, Deadline: endsAt, Group: g.ID}, date
}
