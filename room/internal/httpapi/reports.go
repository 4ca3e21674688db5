package httpapi

import (
	"cmp"
	"slices"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// A complaint says what a player reports. The words that go to the operator are looked up here, so that nobody can forge a quotation.
type complaint struct {
	Kind   string `json:"kind"`
	Player string `json:"player,omitempty"`
	Room   string `json:"room,omitempty"`
	At     int64  `json:"at,omitempty"`
	Event  string `json:"event,omitempty"`
	Group  string `json:"group,omitempty"`
	Result string `json:"result,omitempty"`
}

// reportRoutes take players' reports to the operator.
type reportRoutes struct {
	resultRoutes
	desk      moderation.Desk
	nodes     *nodes.Nodes
	groups    group.Registry
	reporters *reporters
}

func (a reportRoutes) fileReport(c *fiber.Ctx) error {
	reporter, body, err := readWrite[complaint](a.auth, c)
	if err != nil {
		return err
	}
	if refusal := a.quota.Spend(a.address(c), quota.Reports); refusal != nil {
		return refusal
	}
	report, err := a.lookUp(reporter, body)
	found := err == nil
	if found {
		repeated := a.reporters.repeats(reporter, report.Subject())
		if err = a.desk.File(a.stopping, report, repeated); err != nil && !repeated {
			a.reporters.forget(reporter, report.Subject())
		}
	}
	// A room that is not found still costs a report, or this would be a way to guess codes.
	if err != nil && (found || body.Room == "") {
		a.quota.Refund(a.address(c), quota.Reports)
	}
	return cmp.Or(err, c.SendStatus(fiber.StatusNoContent))
}

// lookUp returns the report that a complaint makes.
func (a reportRoutes) lookUp(reporter string, body complaint) (moderation.Report, error) {
	report, found := moderation.Report{Kind: body.Kind}, false
	switch {
	case body.Kind == "chat" && body.At != 0, body.Kind == "name" && body.Room != "":
		found = a.quote(&report, body)
	case body.Kind == "name":
		player, _ := uuid.Parse(body.Player)
		report.Player, report.Name = player.String(), a.desk.StoredName(player)
		found = report.Name != ""
	case body.Kind == "event":
		if e, _, err := a.director.Read(body.Event); err == nil {
			report.Event, report.Name, report.Text, found = e.ID, e.Name, e.About, true
			report.Player = append(slices.Clone(e.Organisers), "")[0]
		}
	case body.Kind == "group":
		if g, err := a.groups.ReadAs(body.Group, reporter); err == nil {
			report.Group, report.Name, report.Player, found = g.ID, g.Name, g.Owners()[0], true
		}
	case body.Kind == "result":
		id, _ := uuid.Parse(body.Result)
		if result, err := a.readResult(id, reporter); err == nil {
			run, named := result.StandingOf(body.Player)
			if !named {
				run = result.Standings[0]
			}
			report.Result, report.Player, report.Name, found = result.Result.Result, run.Player, run.Name, true
		}
	default:
		return report, badRequest("kind cannot be %.40q: choose name, chat (with room, player and at), event, group or result", body.Kind)
	}
	if !found {
		return report, notFound("the server has no such %s, or has it no longer", body.Kind)
	}
	return report, nil
}

// reporters remembers who has lately reported what. It is in memory alone, since who made a report is not stored.
type reporters struct {
	mu   sync.Mutex
	seen map[[2]string]bool
}

func (r *reporters) repeats(reporter, subject string) bool {
	const most = 10_000
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen == nil || len(r.seen) >= most {
		r.seen = map[[2]string]bool{}
	}
	key := [2]string{reporter, subject}
	repeated := r.seen[key]
	r.seen[key] = true
	return repeated
}

func (r *reporters) forget(reporter, subject string) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.seen, [2]string{reporter, subject})
}

// quote fills a report in from a room.
func (a reportRoutes) quote(report *moderation.Report, body complaint) bool {
	report.Room = hub.ParseCode(body.Room)
	if code, watched := a.signer.Watched(report.Room); watched {
		report.Room = code
	}
	if body.Kind == "name" {
		body.At = 0
	}
	line, found := a.nodes.Quote(report.Room, body.Player, body.At)
	report.Player, report.Name, report.Text = line.Player, line.Name, line.Text
	return found
}
