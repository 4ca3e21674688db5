package server

import (
	"bytes"
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/quota"
)

const (
	// These two count characters as people see them.
	maxEventName, maxEventAbout = 60, 300
	// eventsShown is how many a list has.
	eventsShown = 50
)

func eventID(c *fiber.Ctx) string { return tidyEventID(c.Params("event")) }

// tidyEventID takes an id as it comes from a link in a message: in any case, or with the full stop after it.
func tidyEventID(typed string) string { return strings.ToLower(strings.TrimRight(typed, ".,!)")) }

// readBody refuses a field that it does not know, since that is mostly a mistyped one. An empty body is an empty object.
func readBody[T any](c *fiber.Ctx) (body T, err error) {
	raw := bytes.TrimSpace(decodedBody(c))
	if len(raw) > maxJSONBytes {
		return body, badRequest("the body may have at most %d bytes", maxJSONBytes)
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); len(raw) > 0 && err != nil {
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			return body, badRequest("%s cannot be of the type %.40s", cmp.Or(wrong.Field, "the body"), wrong.Value)
		}
		return body, badRequest("the body is not the JSON that this route takes: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
	return body, nil
}

// changing is for a route by which a player changes a document. It answers with the event that is returned, if there is one
// and the caller wants it. All that could refuse the request comes before the change, so that a refusal has changed nothing.
func changing[Body any](s *server, change func(c *fiber.Ctx, player string, body Body) (*event.Event, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		player, err := s.bearer(c)
		if err != nil {
			return err
		}
		if _, banned := s.desk.Banned(player.String()); banned {
			return errBanned
		}
		body, bodyErr := readBody[Body](c)
		viewer, err := s.viewer(c)
		if err = cmp.Or(bodyErr, err); err != nil {
			return err
		} else if !s.rooms.Upgraded() {
			return errUpgrading
		}
		job, minimal := s.job(c, quota.Reading), strings.Contains(c.Get("Prefer"), "return=minimal")
		if !minimal {
			release, refusal := s.quota.Reserve(job)
			if refusal != nil {
				return refusal
			}
			defer release()
		}
		e, err := change(c, player.String(), body)
		if err != nil {
			return err
		} else if e == nil || minimal {
			return c.SendStatus(fiber.StatusNoContent)
		}
		s.quota.Run(s.stopping, job, func() { err = s.sendEvent(c, e, viewer) })
		return err
	}
}

// orNil keeps a nil refusal from becoming an error that is not nil.
func orNil(refusal *protocol.Error) error {
	if refusal == nil {
		return nil
	}
	return refusal
}

func (s *server) createEvent(c *fiber.Ctx, player string, plan protocol.EventPlan) (e *event.Event, err error) {
	var cut bool
	if plan.Name, cut = cleanText(plan.Name, maxEventName); cut {
		return nil, protocol.TooLong(protocol.BadSettings, "an event's name", maxEventName)
	}
	if plan.About, cut = cleanText(plan.About, maxEventAbout); cut {
		return nil, protocol.TooLong(protocol.BadSettings, "what an event is about", maxEventAbout)
	}
	if refusal := s.policy.Load().refusesWords(plan, c.Get(fiber.HeaderAcceptLanguage)); refusal != nil {
		return nil, refusal
	}
	job := s.job(c, quota.Solving)
	if refusal := s.quota.Spend(job.Address, quota.NewEvents); refusal != nil {
		return nil, refusal
	}
	if refusal := s.quota.Try(s.stopping, job, func() { plan.Settings, err = s.events.Check(plan.Settings) }); refusal != nil {
		err = refusal
	} else if err == nil {
		e, err = s.events.Create(s.stopping, plan, player)
	}
	if err != nil {
		s.quota.Refund(job.Address, quota.NewEvents)
	}
	return e, err
}

type entry struct {
	Name string `json:"name"`
	// Language is that of the name that a classroom makes up.
	Language string `json:"language"`
}

func (s *server) enterEvent(c *fiber.Ctx, player string, body entry) (*event.Event, error) {
	return s.events.Change(s.stopping, eventID(c), func(e *event.Event, now int64) error {
		rating, err := s.ratings.Of(player, e.Settings.Game, s.clock.Now())
		if err != nil {
			return err
		}
		name, err := enteredName(e, player, body.Name)
		if err != nil {
			return err
		}
		entrant := event.Entrant{Player: player, Name: name, Alias: alias(player, body.Language), Rating: rating.Rating, Trace: s.events.Trace(e.ID, player)}
		if e.Listed && s.policy.Load().blocklist.Blocks(entrant.Name) {
			entrant.Name = entrant.Alias
		}
		return orNil(e.Enter(entrant, now))
	})
}

func (s *server) withdrawFromEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return s.events.Change(s.stopping, eventID(c), func(e *event.Event, _ int64) error { return orNil(e.Withdraw(player)) })
}

func (s *server) startEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return s.actOnEvent(c, player, protocol.EventAct{Kind: "start"})
}

func (s *server) actOnEvent(c *fiber.Ctx, player string, act protocol.EventAct) (*event.Event, error) {
	if act.Kind == "rename" {
		e, _, err := s.events.Read(eventID(c))
		if err != nil {
			return nil, err
		}
		if act.Name, err = s.correctedName(e, act.Name); err != nil {
			return nil, err
		}
	}
	return s.events.Do(s.stopping, eventID(c), player, act)
}

func (s *server) deleteEvent(c *fiber.Ctx, player string, _ struct{}) (*event.Event, error) {
	return nil, s.events.Delete(s.stopping, eventID(c), player)
}

// organiserKey follows from an event's id, so nothing is stored and every node knows it.
func (id identity) organiserKey(event string) string {
	mac := hmac.New(sha256.New, id.key)
	mac.Write([]byte("the key of the event " + event)) // longer than a player's id, which a token signs
	return base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:18])
}

type claim struct {
	Key string `json:"key"`
}

func (s *server) claimEvent(c *fiber.Ctx, player string, body claim) (*event.Event, error) {
	return s.events.Change(s.stopping, eventID(c), func(e *event.Event, _ int64) error {
		if !hmac.Equal([]byte(body.Key), []byte(s.identity().organiserKey(e.ID))) {
			return &protocol.Error{Code: protocol.NotAllowed, Reason: "wrong_key", Message: "that is not this event's key: copy the whole of the organiser's link"}
		}
		e.Organise(player)
		return nil
	})
}

// viewer is who a request for an event is from, and which of its rounds they ask for.
func (s *server) viewer(c *fiber.Ctx) (viewer event.Viewer, err error) {
	viewer = event.Viewer{Player: s.reader(c), Round: event.LatestRound}
	if asked := c.Query("round", "0"); asked != "latest" {
		if viewer.Round, err = strconv.Atoi(asked); err != nil || viewer.Round < 0 {
			return viewer, badRequest("round cannot be %.20q: give its number, or latest", asked)
		}
	}
	return viewer, nil
}

// event is cheap to ask for again and again: while nothing changes it answers 304.
func (s *server) event(c *fiber.Ctx) error {
	viewer, err := s.viewer(c)
	if err != nil {
		return err
	}
	e, version, err := s.events.Read(eventID(c))
	if err != nil {
		return err
	}
	tag := fmt.Sprintf(`W/"%d-%d-%d-%.8s"`, e.CreatedAt, version, s.policy.Load().Version, viewer.Player)
	if c.Vary(fiber.HeaderAuthorization, fiber.HeaderAcceptEncoding); c.Get(fiber.HeaderIfNoneMatch) == tag {
		c.Status(fiber.StatusNotModified)
	} else if err := s.reading(func(c *fiber.Ctx) error { return s.sendEvent(c, e, viewer) })(c); err != nil {
		return err
	}
	c.Set(fiber.HeaderETag, tag)
	c.Set(fiber.HeaderCacheControl, "private, no-cache")
	return nil
}

func (s *server) sendEvent(c *fiber.Ctx, e *event.Event, viewer event.Viewer) error {
	view := e.View(viewer, s.clock.Millis())
	if s.policy.Load().screenEvent(&view, e.Organisers); e.Organises(viewer.Player) {
		view.Key = s.identity().organiserKey(e.ID)
	}
	if err := c.JSON(view); err != nil {
		return err
	}
	compressLarge(c)
	return nil
}

func compressLarge(c *fiber.Ctx) {
	const large = 16 << 10
	if body := c.Response().Body(); len(body) > large && c.Request().Header.HasAcceptEncoding("gzip") {
		c.Set(fiber.HeaderContentEncoding, "gzip")
		c.Response().SetBodyRaw(fasthttp.AppendGzipBytesLevel(nil, body, fasthttp.CompressBestSpeed))
	}
}

func summaries(heads []event.Head) []protocol.EventSummary {
	all := []protocol.EventSummary{}
	for _, head := range heads {
		all = append(all, head.EventSummary)
	}
	return all
}

// eventLists gives those that anyone may find, and those of the player who asks.
func (s *server) eventLists(c *fiber.Ctx) (any, error) {
	var own []event.Head
	listed, err := s.events.Listed(eventsShown)
	listed = slices.DeleteFunc(listed, func(head event.Head) bool { return !s.policy.Load().screen(&head.EventSummary, head.Organisers) })
	if player := s.reader(c); player != "" && err == nil {
		own, err = s.events.Linked(player, eventsShown)
	}
	return fiber.Map{"listed": summaries(listed), "own": summaries(own)}, err
}

// organisesResult reports whether a player runs the event that a result is of.
func (s *server) organisesResult(player, result string) bool {
	heads, _ := s.events.Linked(result, 1) // or else it stays closed to them
	return len(heads) > 0 && heads[0].Organises(player)
}
