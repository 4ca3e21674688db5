package httpapi

import (
	"cmp"
	"crypto/hmac"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// eventRoutes make, change and show events.
type eventRoutes struct {
	auth
	meter
	clock    *clock.Clock
	policy   *moderation.Watcher
	director *director.Director
	ratings  duel.Ratings
	groups   group.Registry
}

// eventsShown is how many a list has.
const eventsShown = 50

func eventID(c *fiber.Ctx) string { return director.ParseID(c.Params("event")) }

// eventWrite makes a route of a change to an event. The route answers with the event, unless that is nil or the caller
// does not want it. All that could refuse the request comes before the change, so that a refusal has changed nothing.
func eventWrite[Body any](a eventRoutes, change func(c *fiber.Ctx, player string, body Body) (*event.Event, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		player, body, err := readWrite[Body](a.auth, c)
		viewer, badRound := a.viewer(c)
		if err = cmp.Or(err, badRound); err != nil {
			return err
		}
		job, minimal := a.job(c, quota.Reading), strings.Contains(c.Get("Prefer"), "return=minimal")
		if !minimal {
			release, refusal := a.quota.Reserve(job)
			if refusal != nil {
				return refusal
			}
			defer release()
		}
		e, err := change(c, player, body)
		if err != nil {
			return err
		} else if e == nil || minimal {
			return c.SendStatus(fiber.StatusNoContent)
		}
		a.quota.Run(a.stopping, job, func() { err = a.sendEvent(c, e, viewer) })
		return err
	}
}

// checked returns a plan with its text clean and its defaults filled in, and who is to organise it.
func (a eventRoutes) checked(c *fiber.Ctx, player string, plan protocol.EventPlan) (_ protocol.EventPlan, organisers []string, err error) {
	var nameCut, aboutCut bool
	plan.Name, nameCut = clean.Text(plan.Name, clean.MaxEventName)
	plan.About, aboutCut = clean.Text(plan.About, clean.MaxEventAbout)
	switch {
	case nameCut:
		return plan, nil, protocol.TooLong(protocol.BadSettings, "an event's name", clean.MaxEventName)
	case aboutCut:
		return plan, nil, protocol.TooLong(protocol.BadSettings, "what an event is about", clean.MaxEventAbout)
	}
	if organisers, err = a.inGroup(&plan, player); err != nil {
		return plan, nil, err
	}
	if refusal := a.policy.Current().RefusesWords(plan, c.Get(fiber.HeaderAcceptLanguage)); refusal != nil {
		return plan, nil, refusal
	}
	if refusal := a.quota.Try(a.stopping, a.job(c, quota.Solving), func() { plan.Settings, err = a.director.Check(plan.Settings) }); refusal != nil {
		err = refusal
	}
	return plan, organisers, err
}

// inGroup fills in what a plan takes from its group, if it has one. The group's owners organise its events.
func (a eventRoutes) inGroup(plan *protocol.EventPlan, player string) (organisers []string, err error) {
	if plan.Group == "" {
		return []string{player}, nil
	}
	g, err := a.groups.ReadAs(plan.Group, player)
	if err != nil {
		return nil, err
	} else if !g.Owns(player) {
		return nil, group.ErrNotOwner
	}
	plan.Zone, plan.Classroom = cmp.Or(plan.Zone, g.Zone), g.Class
	_, err = group.LoadZone(plan.Zone)
	return append([]string{player}, slices.DeleteFunc(g.Owners(), func(owner string) bool { return owner == player })...), err
}

func (a eventRoutes) createEvent(c *fiber.Ctx, player string, plan protocol.EventPlan) (e *event.Event, err error) {
	if refusal := a.quota.Spend(a.address(c), quota.NewEvents); refusal != nil {
		return nil, refusal
	}
	plan, organisers, err := a.checked(c, player, plan)
	if err == nil {
		e, err = a.director.Create(a.stopping, plan, organisers...)
	}
	if err != nil {
		a.quota.Refund(a.address(c), quota.NewEvents)
	}
	return e, err
}

func (a eventRoutes) replanEvent(c *fiber.Ctx, player string, plan protocol.EventPlan) (*event.Event, error) {
	plan, _, err := a.checked(c, player, plan)
	if err != nil {
		return nil, err
	}
	return a.director.Replan(a.stopping, eventID(c), player, plan)
}

// An entrant says under which name they enter an event.
type entrant struct {
	Name string `json:"name,omitempty"`
	// Language is that of the name that a classroom makes up.
	Language string `json:"language,omitempty"`
}

func (a eventRoutes) enterEvent(c *fiber.Ctx, player string, body entrant) (*event.Event, error) {
	return a.director.Change(a.stopping, eventID(c), func(e *event.Event, now int64) error {
		rating, err := a.ratings.Of(player, e.Settings.Game, a.clock.Now())
		if err != nil {
			return err
		}
		name, err := enteredName(e, player, body.Name)
		if err != nil {
			return err
		}
		moreTime := false
		if e.Group != "" { // a member enters under the name that the group knows
			g, err := a.groups.ReadAs(e.Group, player)
			if err != nil || e.Day != "" {
				return room.ErrMembersOnly
			}
			name, moreTime = g.Member(player).Name, g.Member(player).MoreTime
		}
		entered := event.Entrant{Player: player, Name: name, Alias: identity.Alias(player, body.Language), Rating: rating.Rating, Trace: a.director.Trace(e.ID, player), MoreTime: moreTime}
		if e.Listed && a.policy.Current().Blocks(entered.Name) {
			entered.Name = entered.Alias
		}
		return orNil(e.Enter(entered, now))
	})
}

func (a eventRoutes) withdrawFromEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return a.director.Change(a.stopping, eventID(c), func(e *event.Event, _ int64) error { return orNil(e.Withdraw(player)) })
}

func (a eventRoutes) startEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return a.actOnEvent(c, player, protocol.EventAct{Kind: "start"})
}

func (a eventRoutes) actOnEvent(c *fiber.Ctx, player string, act protocol.EventAct) (*event.Event, error) {
	if act.Kind == "rename" {
		e, _, err := a.director.Read(eventID(c))
		if err != nil {
			return nil, err
		}
		if act.Name, err = a.correctedName(e, act.Name); err != nil {
			return nil, err
		}
	}
	return a.director.Do(a.stopping, eventID(c), player, act)
}

func (a eventRoutes) deleteEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return nil, a.director.Delete(a.stopping, eventID(c), player)
}

// A claim shows a secret from a link.
type claim struct {
	Key string `json:"key"`
}

func (a eventRoutes) claimEvent(c *fiber.Ctx, player string, body claim) (*event.Event, error) {
	return a.director.Change(a.stopping, eventID(c), func(e *event.Event, _ int64) error {
		if !hmac.Equal([]byte(body.Key), []byte(a.signer.OrganiserKey(e.ID))) {
			return &protocol.Error{Code: protocol.NotAllowed, Reason: "wrong_key", Message: "that is not this event's key: copy the whole of the organiser's link"}
		}
		if e.Group != "" {
			return group.ErrNotOwner
		}
		e.Organise(player)
		return nil
	})
}

// viewer is who a request for an event is from, and which of its rounds they ask for.
func (a eventRoutes) viewer(c *fiber.Ctx) (viewer event.Viewer, err error) {
	viewer = event.Viewer{Player: a.reader(c), Round: event.LatestRound}
	if asked := c.Query("round", "0"); asked != "latest" {
		if viewer.Round, err = strconv.Atoi(asked); err != nil || viewer.Round < 0 {
			return viewer, badRequest("round cannot be %.20q: give its number, or latest", asked)
		}
	}
	return viewer, nil
}

// event is cheap to ask for again and again: while nothing changes it answers 304.
func (a eventRoutes) event(c *fiber.Ctx) error {
	viewer, err := a.viewer(c)
	if err != nil {
		return err
	}
	e, version, err := a.director.Read(eventID(c))
	if err != nil {
		return err
	}
	c.Vary(fiber.HeaderAuthorization, tokenHeader)
	tag := fmt.Sprintf(`"%d-%d-%d-%.8s"`, e.CreatedAt, version, a.policy.Current().Version, viewer.Player)
	return revalidate(c, tag, a.reading(func(c *fiber.Ctx) error { return a.sendEvent(c, e, viewer) }))
}

func (a eventRoutes) sendEvent(c *fiber.Ctx, e *event.Event, viewer event.Viewer) error {
	view := e.View(viewer, a.clock.Millis())
	a.policy.Current().ScreenEvent(&view, e.Organisers)
	if e.Organises(viewer.Player) {
		view.Key = a.signer.OrganiserKey(e.ID)
		hasSecret(c)
	}
	if err := c.JSON(view); err != nil {
		return err
	}
	return compress(c)
}

func summaries(heads []event.Head) []protocol.EventSummary {
	all := []protocol.EventSummary{}
	for _, head := range heads {
		all = append(all, head.EventSummary)
	}
	return all
}

// eventLists gives those that anyone may find, and those of the player who asks.
func (a eventRoutes) eventLists(c *fiber.Ctx) (any, error) {
	var own []event.Head
	listed, err := a.director.Listed(eventsShown)
	listed = slices.DeleteFunc(listed, func(head event.Head) bool { return !a.policy.Current().Screen(&head.EventSummary, head.Organisers) })
	if player := a.reader(c); player != "" && err == nil {
		own, err = a.director.Linked(player, eventsShown)
		own = slices.DeleteFunc(own, func(head event.Head) bool { return head.Day != "" })
	}
	if len(own) > 0 {
		hasSecret(c) // the id of an event that is not listed lets anyone enter it
	}
	return fiber.Map{"listed": summaries(listed), "own": summaries(own)}, err
}
