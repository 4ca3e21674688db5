package server

import (
	"slices"
	"sync"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// A complaint says what a player reports. The words that go to the operator are looked up here, so that nobody can forge a quotation.
type complaint struct {
	Kind   string `json:"kind"`
	Player string `json:"player"`
	Room   string `json:"room"`
	At     int64  `json:"at"`
	Event  string `json:"event"`
	Result string `json:"result"`
}

func (s *server) fileReport(c *fiber.Ctx, reporter string, body complaint) (*event.Event, error) {
	if refusal := s.quota.Spend(s.address(c), quota.Reports); refusal != nil {
		return nil, refusal
	}
	report, err := s.lookUp(reporter, body)
	found := err == nil
	if found {
		repeated := s.reporters.repeats(reporter, report.Subject())
		if err = s.desk.File(s.stopping, report, repeated); err != nil && !repeated {
			s.reporters.forget(reporter, report.Subject())
		}
	}
	// A room that is not found still costs a report, or this would be a way to guess codes.
	if err != nil && (found || body.Room == "") {
		s.quota.Refund(s.address(c), quota.Reports)
	}
	return nil, err
}

// lookUp returns the report that a complaint makes.
func (s *server) lookUp(reporter string, body complaint) (moderation.Report, error) {
	report, found := moderation.Report{Kind: body.Kind}, false
	switch {
	case body.Kind == "chat" && body.At != 0, body.Kind == "name" && body.Room != "":
		found = s.quote(&report, body)
	case body.Kind == "name":
		player, _ := uuid.Parse(body.Player)
		report.Player, report.Name = player.String(), s.storedName(player)
		found = report.Name != ""
	case body.Kind == "event":
		if e, _, err := s.events.Read(body.Event); err == nil {
			report.Event, report.Name, report.Text, found = e.ID, e.Name, e.About, true
			report.Player = append(slices.Clone(e.Organisers), "")[0]
		}
	case body.Kind == "result":
		id, _ := uuid.Parse(body.Result)
		if result, err := s.readResult(id, reporter); err == nil {
			run, named := result.StandingOf(body.Player)
			if !named {
				run = result.Standings[0]
			}
			report.Result, report.Player, report.Name, found = result.Result.Result, run.Player, run.Name, true
		}
	default:
		return report, badRequest("kind cannot be %.40q: choose name, chat (with room, player and at), event or result", body.Kind)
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
func (s *server) quote(report *moderation.Report, body complaint) bool {
	if report.Room = hub.ParseCode(body.Room); body.Kind == "name" {
		body.At = 0
	}
	if code, watched := s.identity().watched(report.Room); watched {
		report.Room = code
	}
	for _, a := range s.askNodes(question{Kind: "quote", Room: report.Room, Player: body.Player, At: body.At}) {
		if a.Found {
			report.Player, report.Name, report.Text = a.Line.Player, a.Line.Name, a.Line.Text
			return true
		}
	}
	return false
}
