package httpapi

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// adminRoutes are the admin page's. A sign-in's secret travels in a header and in no cookie, so no other site can make a browser send it.
type adminRoutes struct {
	sender
	desk       moderation.Desk
	nodes      *nodes.Nodes
	policy     *moderation.Watcher
	invitation func() string
	stopping   context.Context
}

func (a adminRoutes) signIn(_ *fiber.Ctx, body claim) (any, error) {
	secret, err := a.desk.SignIn(a.stopping, body.Key)
	return fiber.Map{"token": secret}, err
}

// An overview is all that the admin page shows. Its fields may change with the page.
type overview struct {
	moderation.Queue
	SignIn   moderation.SignIn   `json:"signIn"`
	Nodes    []nodes.State       `json:"nodes"`
	Settings moderation.Settings `json:"settings"`
	Log      []moderation.Entry  `json:"log"`
	// Names has those of the players in the bans and the log, where their results still have one.
	Names map[string]string `json:"names"`
	// Racers has, for each reported result that is still stored, the number of those who would lose a run with it.
	Racers map[string]int `json:"racers"`
	// Invitation follows the site's address in a link that lets friends in, if the site is private.
	Invitation string `json:"invitation,omitempty"`
}

func (a adminRoutes) overview(_ *fiber.Ctx, signIn moderation.SignIn) (any, error) {
	waiting, err := a.desk.Queue()
	settings, _ := a.desk.Settings() // if they are damaged, this page is where that is shown and mended
	log, logErr := a.desk.Entries()
	all := overview{waiting, signIn, a.nodes.States(), settings, log, map[string]string{}, map[string]int{}, a.invitation()}
	if !slices.ContainsFunc(all.Nodes, func(node nodes.State) bool { return node.AwaitsRestart }) {
		all.Settings.RestartAt = 0
	}
	for _, report := range waiting.Reports {
		if id, err := uuid.Parse(report.Result); err == nil {
			all.Racers[report.Result] = len(a.desk.RacersIn(id))
		}
	}
	for _, ban := range waiting.Bans {
		all.Names[ban.Player.String()] = a.desk.StoredName(ban.Player)
	}
	for _, entry := range log {
		if _, known := all.Names[entry.Target]; known || entry.Kind != "ban" && entry.Kind != "unban" {
			continue
		}
		if player, err := uuid.Parse(entry.Target); err == nil {
			all.Names[entry.Target] = a.desk.StoredName(player)
		}
	}
	return all, errors.Join(err, logErr)
}

func (a adminRoutes) adminAct(c *fiber.Ctx, signIn moderation.SignIn) (any, error) {
	act, err := readBody[moderation.Act](c)
	switch {
	case err != nil:
	case act.Kind == "closeRoom":
		if !a.nodes.CloseRoom(act.Target) {
			return nil, protocol.Errorf(protocol.NoSuchRoom, "there is no room %.40q", act.Target)
		}
		a.desk.Note(a.stopping, signIn.ID, act)
	case act.Kind == "removeChat":
		room, player, _ := strings.Cut(act.Target, "/")
		a.nodes.Unsay(room, player)
		a.desk.Note(a.stopping, signIn.ID, act)
	case act.Kind == "retry":
		kind, id, _ := strings.Cut(act.Target, "/")
		if !a.nodes.Retry(supervise.Work{Kind: supervise.Kind(kind), ID: id}) {
			return nil, notFound("no fault %.80q can be tried again", act.Target)
		}
		a.desk.Note(a.stopping, signIn.ID, act)
	default:
		err = a.desk.Do(a.stopping, signIn.ID, act)
		a.policy.Refresh() // now, so that the answer shows it
		if err == nil && act.Kind == "removeJob" {
			a.nodes.Retry(supervise.Work{Kind: supervise.Job, ID: act.Target}) // which takes it off the list of faults
		}
	}
	if errors.Is(err, storage.ErrNotFound) {
		err = notFound("nothing is stored for that: %v", err)
	}
	if err != nil {
		return nil, err
	}
	return a.overview(c, signIn)
}

// backup makes a fresh one, so any node of a cluster can answer.
func (a adminRoutes) backup(c *fiber.Ctx) error {
	signIn, err := a.desk.SignedIn(bearerToken(c))
	if err != nil {
		return err
	}
	a.desk.Note(a.stopping, signIn.ID, moderation.Act{Kind: "backup"})
	c.Attachment("flagrace-" + a.desk.Clock.Now().UTC().Format(time.DateOnly) + ".db")
	c.Set(fiber.HeaderContentType, fiber.MIMEOctetStream)
	return a.sendStream(c, a.desk.Store.Backup, func(bool) (func(), error) { return func() {}, nil })
}

// A heldReplay has what a result's own routes would give of a held run.
type heldReplay struct {
	Replay protocol.Replay `json:"replay"`
	Review json.RawMessage `json:"review"`
}

// heldReplay gives the operator a held run's replay and review. A daily try's are closed to everyone else until its day is over.
func (a adminRoutes) heldReplay(c *fiber.Ctx, _ moderation.SignIn) (any, error) {
	id, err := idParam(c, "result")
	if err != nil {
		return nil, err
	}
	result, err := a.desk.Store.HeldResult(id)
	switch {
	case errors.Is(err, storage.ErrNotFound):
		return nil, notFound("result %s does not wait for review", id)
	case err != nil:
		return nil, err
	case result.Moves == nil:
		return nil, errNoMoves
	}
	recording, err := race.Rebuild(a.desk.Games, result)
	if err != nil {
		return nil, err
	}
	lineup := race.Lineup{Standings: result.Standings[:1], Moves: result.Moves}
	track, err := recording.Track(lineup)
	if err != nil {
		return nil, err
	}
	replay := protocol.Replay{Result: *result, Tracks: map[string]protocol.Track{result.Standings[0].Player: track}}
	replay.Result.Moves, replay.Result.Readers = nil, nil
	return heldReplay{replay, recording.Review(lineup)}, nil
}
