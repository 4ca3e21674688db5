package httpapi

import (
	"cmp"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// groupPlayRoutes are what a group's members do together, outside its room.
type groupPlayRoutes struct {
	groupRoutes
	ratings duel.Ratings
}

// callLasts is how long a call is shown, and a challenge's room waits.
const callLasts = 2 * time.Minute

// A beckoning is to the group's room, for all who are not there. With a player, it challenges that member to a duel.
type beckoning struct {
	Player string `json:"player,omitempty"`
	// Decline tells that member instead that their own challenge is not taken up.
	Decline bool `json:"decline,omitempty"`
}

// A roomCode names a room to join.
type roomCode struct {
	Room string `json:"room"`
}

func (a groupPlayRoutes) call(c *fiber.Ctx, m membership) (any, error) {
	_, body, err := readWrite[beckoning](a.auth, c)
	switch {
	case err != nil:
		return nil, err
	case m.Class && (body.Player != "" || !m.Owns(m.player)):
		return nil, protocol.Errorf(protocol.NotAllowed, "in a class only an owner calls, and there are no duels")
	case body.Player != "" && (body.Player == m.player || m.Member(body.Player) == nil):
		return nil, notFound("player %.40q is not another member of this group", body.Player)
	}
	if refusal := a.quota.Spend("the calls of "+m.player, quota.Calls); refusal != nil {
		return nil, refusal
	}
	beckon := protocol.Beckoned{Group: m.ID, Name: m.Name, Player: m.player, Declined: body.Decline, From: m.Member(m.player).Name, Room: m.Room, Duel: body.Player != "", Until: a.groups.Clock.Now().Add(callLasts).UnixMilli()}
	var players []string
	switch {
	case body.Decline:
		players = []string{body.Player}
	case beckon.Duel:
		players = []string{body.Player}
		if beckon.Room, err = a.bookDuel(m, body.Player, beckon.Until); err != nil {
			return nil, err
		}
	default:
		for _, other := range m.Members {
			players = append(players, other.Player)
		}
	}
	a.nodes.Beckon(slices.DeleteFunc(players, func(player string) bool { return player == m.player }), beckon)
	return roomCode{beckon.Room}, nil
}

func (a groupPlayRoutes) bookDuel(m membership, rival string, until int64) (string, error) {
	game, err := a.groups.Games.Find(m.Game)
	code, refusal := a.nodes.Rooms.FreeCode()
	order := room.Order{ID: uuid.Must(uuid.NewV7()).String(), Group: m.ID, Until: until}
	for _, player := range []string{m.player, rival} {
		rating, failure := a.ratings.Of(player, m.Game, a.groups.Clock.Now())
		order.Guests, err = append(order.Guests, protocol.Guest{Player: player, Name: m.Member(player).Name, Rating: &rating}), cmp.Or(err, failure)
	}
	if err = cmp.Or(err, orNil(refusal)); err != nil {
		return "", err
	}
	_, refusal = a.nodes.Rooms.Book(hub.Booking{Code: code, Spec: room.Duel, Settings: arrange.Duel(game), Order: order})
	return code, orNil(refusal)
}

var errTried = &protocol.Error{Code: protocol.NotAllowed, Reason: "tried", Message: "you have had your try at the group's puzzle: the next comes when its day ends"}

// daily gives the room of a member's one try. The clock starts only once they have joined it.
func (a groupPlayRoutes) daily(c *fiber.Ctx, m membership) (any, error) {
	if _, _, err := readWrite[struct{}](a.auth, c); err != nil {
		return nil, err
	} else if m.Class {
		return nil, protocol.Errorf(protocol.NotAllowed, "a class has assignments, and no daily puzzle")
	}
	id, plan, date := a.groups.Daily(m.Group, a.groups.Clock.Millis())
	settings, refusal := room.CheckSettings(a.groups.Games, plan.Settings, false)
	if refusal != nil {
		return nil, refusal
	}
	plan.Settings = settings
	records, err := a.store.GroupRecords(m.ID, date)
	if err != nil {
		return nil, err
	}
	if e, _, err := a.director.Read(id); err != nil && len(records.Days[date]) > 0 { // a change of zone has brought the date back
		return nil, &protocol.Error{Code: protocol.NotAllowed, Reason: "event_over", Message: "this day's puzzle is over: the next comes when the day ends in the group's new zone"}
	} else if err == nil && slices.ContainsFunc(m.Member(m.player).Former, func(former string) bool { return e.NameOf(former) != "" }) {
		return nil, errTried
	}
	e, err := a.director.EnterDaily(a.stopping, id, plan, date, event.Entrant{Player: m.player, Name: m.Member(m.player).Name, Trace: a.director.Trace(id, m.player)})
	if err != nil {
		return nil, err
	}
	own := e.View(event.Viewer{Player: m.player}, a.groups.Clock.Millis()).Own
	if own == nil {
		return nil, errTried
	}
	return roomCode{own.Room}, nil
}

// seasonEvents is how many of a group's latest events are listed, and counted in its season or its report.
const seasonEvents = 100

// eventsOf returns a group's, the latest first. It leaves out its daily puzzles, and any that cannot be read.
func (a groupRoutes) eventsOf(m membership) (events []*event.Event, err error) {
	heads, err := a.director.Linked(m.ID, seasonEvents)
	for _, head := range heads {
		if e, _, err := a.director.Read(head.ID); err == nil && e.Day == "" {
			events = append(events, e)
		}
	}
	return events, err
}

func (a groupPlayRoutes) season(_ *fiber.Ctx, m membership) (any, error) {
	events, err := a.eventsOf(m)
	season := protocol.Season{Events: []protocol.EventSummary{}, Since: m.SeasonSince}
	var places [][]protocol.Row
	for _, e := range events {
		if season.Events = append(season.Events, e.Summary()); e.State == protocol.EventOver && e.EndedAt >= m.SeasonSince && !m.Class {
			places = append(places, e.Places())
		}
	}
	season.Table = m.SeasonTable(places, a.screen(m))
	return season, err
}
