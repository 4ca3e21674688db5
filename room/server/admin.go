package server

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/internal/upkeep"
	"github.com/flagrace/flagrace/storage"
)

// A sign-in's secret travels in the Authorization header and in no cookie, so no other site can make a browser send it.

func signedOut(err error) error {
	if errors.Is(err, moderation.ErrSignedOut) {
		return apiError{fiber.StatusUnauthorized, moderation.ErrSignedOut}
	}
	return err
}

func (s *server) signIn(c *fiber.Ctx) (any, error) {
	body, err := readBody[claim](c)
	if err != nil {
		return nil, err
	}
	secret, err := s.desk.SignIn(s.stopping, body.Key)
	return fiber.Map{"token": secret}, signedOut(err)
}

func (s *server) asOperator(route func(*fiber.Ctx, moderation.SignIn) (any, error)) fiber.Handler {
	return asJSON(func(c *fiber.Ctx) (any, error) {
		signIn, err := s.desk.SignedIn(bearerToken(c))
		if err != nil {
			return nil, signedOut(err)
		}
		return route(c, signIn)
	})
}

// An overview is all that the admin page shows.
type overview struct {
	docket
	SignIn   moderation.SignIn   `json:"signIn"`
	Nodes    []nodeState         `json:"nodes"`
	Settings moderation.Settings `json:"settings"`
	Log      []moderation.Entry  `json:"log"`
	// Names has those of the players in the bans and the log, where their results still have one.
	Names map[string]string `json:"names"`
	// Racers has, for each reported result that is still stored, the number of those who would lose a run with it.
	Racers map[string]int `json:"racers"`
}

func (s *server) overview(_ *fiber.Ctx, signIn moderation.SignIn) (any, error) {
	waiting, err := waitingAt(s.desk, s.Games)
	settings, _ := s.desk.Settings() // if they are damaged, this page is where that is shown and mended
	log, logErr := s.desk.Entries()
	all := overview{waiting, signIn, []nodeState{}, settings, log, map[string]string{}, map[string]int{}}
	for _, answer := range s.askNodes(question{Kind: "state"}) {
		all.Nodes = append(all.Nodes, *answer.State)
	}
	slices.SortFunc(all.Nodes, func(a, b nodeState) int { return strings.Compare(a.Name, b.Name) })
	if !slices.ContainsFunc(all.Nodes, func(node nodeState) bool { return node.AwaitsRestart }) {
		all.Settings.RestartAt = 0
	}
	for _, report := range waiting.Reports {
		if id, err := uuid.Parse(report.Result); err == nil {
			all.Racers[report.Result] = len(racersIn(s.Store, id))
		}
	}
	for _, ban := range waiting.Bans {
		all.Names[ban.Player] = s.storedName(uuid.MustParse(ban.Player))
	}
	for _, entry := range log {
		if _, known := all.Names[entry.Target]; known || entry.Kind != "ban" && entry.Kind != "unban" {
			continue
		}
		if player, err := uuid.Parse(entry.Target); err == nil {
			all.Names[entry.Target] = s.storedName(player)
		}
	}
	return all, errors.Join(err, logErr)
}

// racersIn returns the standings of those whose records have a result, or none if it cannot be read.
func racersIn(store *storage.Store, id uuid.UUID) []protocol.Standing {
	result, _, err := store.ResultWithLogs(id)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(result.Standings, func(s protocol.Standing) bool { return s.Ghost || s.Erased || s.Bot && !result.Solo })
}

// storedName is the one in a player's latest result, or "".
func (s *server) storedName(player uuid.UUID) string {
	if history, _ := s.Store.History(player, "", 1); len(history.Results) > 0 {
		return history.Results[0].Standing.Name
	}
	return ""
}

func (s *server) adminAct(c *fiber.Ctx, signIn moderation.SignIn) (any, error) {
	act, err := readBody[moderation.Act](c)
	switch {
	case err != nil:
	case act.Kind == "closeRoom":
		if !s.closeRoom(act.Target) {
			return nil, refusal(fiber.StatusNotFound, protocol.NoSuchRoom, "there is no room %.40q", act.Target)
		}
		s.desk.Note(s.stopping, signIn.ID, act)
	case act.Kind == "removeChat":
		room, player, _ := strings.Cut(act.Target, "/")
		s.askNodes(question{Kind: "unsay", Room: room, Player: player})
		s.desk.Note(s.stopping, signIn.ID, act)
	case act.Kind == "retry":
		kind, id, _ := strings.Cut(act.Target, "/")
		if !anyFound(s.askNodes(question{Kind: "retry", Work: supervise.Work{Kind: supervise.Kind(kind), ID: id}})) {
			return nil, notFound("no fault %.80q can be tried again", act.Target)
		}
		s.desk.Note(s.stopping, signIn.ID, act)
	default:
		if err = s.desk.Do(s.stopping, signIn.ID, act); err == nil {
			s.finishAct(act)
		}
	}
	if errors.Is(err, storage.ErrNotFound) {
		err = notFound("nothing is stored for that: %v", err)
	}
	if err != nil {
		return nil, err
	}
	return s.overview(c, signIn)
}

// finishAct does at once what would otherwise follow from an act within a moment. If that fails, the act still stands.
func (s *server) finishAct(act moderation.Act) {
	s.followSettings()
	_ = s.upkeep.FollowUp(s.stopping, upkeep.TodoPrefix) // it is tried again, and logged then
	if act.Kind == "removeJob" {
		s.askNodes(question{Kind: "retry", Work: supervise.Work{Kind: supervise.Job, ID: act.Target}}) // which takes it off the list of faults
	}
}

// closeRoom reports whether any node had it.
func (s *server) closeRoom(code string) bool {
	return anyFound(s.askNodes(question{Kind: "close", Room: code}))
}

func anyFound(answers []answer) bool {
	return slices.ContainsFunc(answers, func(a answer) bool { return a.Found })
}

// A question is put to every node, about what only the one that runs a room knows.
type question struct {
	Kind, Room, Player string
	At                 int64
	Work               supervise.Work
}

type answer struct {
	Found bool
	Line  protocol.Line
	State *nodeState
}

// A nodeState is how one process is doing. Its counts are since it started.
type nodeState struct {
	Name        string `json:"name"`
	Status      string `json:"status"`
	Rooms       int    `json:"rooms"`
	Connections int    `json:"connections"`
	Bots        int    `json:"bots"`
	Saved       int64  `json:"saved"`
	Unsaved     int64  `json:"unsaved"`
	FileBytes   int64  `json:"fileBytes"`
	FreeBytes   int64  `json:"freeBytes"`
	// AwaitsRestart says that the process has yet to have the restart that is announced.
	AwaitsRestart bool `json:"awaitsRestart"`
	// Refusals counts them by the limit, as its error names it.
	Refusals map[string]int     `json:"refusals"`
	Fullest  []protocol.Listing `json:"fullest"`
	// Faults are the latest.
	Faults []supervise.Fault `json:"faults"`
}

const faultsShown = 100

func (s *server) askNodes(q question) (answers []answer) {
	if s.node == nil {
		return []answer{s.answer(q)}
	}
	raw, _ := json.Marshal(q) // it is strings and a number
	for node, given := range s.node.AskAll(raw) {
		var a answer
		if json.Unmarshal(given, &a) != nil {
			a.State = &nodeState{Name: node, Status: "no_answer", Refusals: map[string]int{}, Fullest: []protocol.Listing{}, Faults: []supervise.Fault{}}
		}
		answers = append(answers, a)
	}
	return answers
}

func (s *server) answerNode(raw []byte) any {
	var q question
	_ = json.Unmarshal(raw, &q) // it then has no kind
	return s.answer(q)
}

func (s *server) answer(q question) (a answer) {
	switch code := hub.ParseCode(q.Room); q.Kind {
	case "close":
		if a.Found = s.rooms.Shut(code); a.Found {
			s.supervisor.Release(supervise.Work{Kind: supervise.Room, ID: code})
		}
	case "retry":
		a.Found = s.retry(q.Work)
	case "unsay":
		s.hub.Unsay(code, q.Player)
	case "quote":
		a.Line, a.Found = s.hub.Quote(code, q.Player, q.At)
	case "state":
		host, _ := os.Hostname()
		health, faults := s.hub.Health(), s.supervisor.Faults()
		a.State = &nodeState{
			Name: host + " " + s.door.Addr().String(), Status: s.status(), Rooms: s.hub.Rooms(), Connections: s.connections(), Bots: s.quota.Held(quota.Bots),
			Saved: health.Saved, Unsaved: health.Unsaved, Refusals: s.quota.Refusals(), Fullest: append([]protocol.Listing{}, s.hub.Census()...),
			Faults: faults[:min(len(faults), faultsShown)], AwaitsRestart: s.policy.Load().RestartAt != 0,
		}
		a.State.FileBytes, a.State.FreeBytes = s.Store.Disk()
	}
	return a
}
