// Package httpapi is the routes under /api. Each group of them is a small type, and [Mount] shows every path.
package httpapi

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/nodes"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Config has all that the routes use. Each group of routes is given only its own part.
type Config struct {
	Games      engine.Games
	Store      *storage.Store
	Log        *slog.Logger
	Clock      *clock.Clock
	Quota      *quota.Limiter
	Supervisor *supervise.Supervisor
	Signer     identity.Signer
	Proxies    *origin.Proxies
	Rooms      service.Service
	Nodes      *nodes.Nodes
	Events     *director.Director
	Ratings    duel.Ratings
	Groups     group.Registry
	Devices    devices.Devices
	Desk       moderation.Desk
	Policy     *moderation.Watcher
	Door       *quota.Door
	// Socket is the route of /ws, and Guard comes before every route.
	Socket, Guard fiber.Handler
	// Invitation is as in a private site's gate.
	Invitation func() string
	// Patience is how long a client may take over one piece of a download.
	Patience time.Duration
	// Stopping ends when the server stops.
	Stopping context.Context
}

var requestWork = supervise.Work{Kind: supervise.Request}

// Mount adds the routes that docs/openapi.yaml describes, the socket's, and what comes before every route. It must come before any other is added.
func Mount(app *fiber.App, config Config) {
	limits, send := meter{config.Quota, config.Proxies, config.Stopping}, sender{config.Supervisor, config.Log, config.Patience}
	app.Use(config.prepare, config.Guard, send.allowSlowDownloads)
	app.Use([]string{"/api", "/qr.svg"}, limits.limitLookups)
	app.Get("/ws", limits.limitLookups, config.needsKey, config.Socket)
	// It answers 200 even with a failing disk or no NATS: a restart would mend neither, and players must still reach the server to be told.
	app.Get("/healthz", func(c *fiber.Ctx) error { return c.JSON(config.Nodes.Health()) })

	api, solving, reading := app.Group("/api", config.needsKey, config.catchUp, compressAnswers), limits.solving, limits.reading
	tags := newTagger(debug.ReadBuildInfo())
	who := auth{config.Signer, config.Store}
	game := func(c *fiber.Ctx) (engine.Game, error) { return gameParam(c, config.Games) }
	player := func(c *fiber.Ctx) (uuid.UUID, error) { return idParam(c, "player") }

	lobby := lobbyRoutes{config.Signer, config.Rooms, config.Desk, config.Policy, config.Nodes}
	api.Get("/rooms", asJSON(lobby.listings))
	api.Get("/rooms/:code/watch", asJSON(lobby.watchCode))
	api.Get("/rooms/:code/seat", given(who.bearer, lobby.seat))
	api.Get("/site", asJSON(lobby.notice))
	api.Get("/site/backups", asJSON(lobby.backups))

	shown := liveRoutes{who, config.Games, config.Clock, config.Policy, config.Nodes, config.Groups, new(keptHighlights)}
	api.Get("/live", asJSON(shown.live))
	api.Get("/live/highlights", reading(asJSON(shown.highlights)))
	api.Get("/live/bots/:game", solving(given(game, shown.exhibition)))

	puzzles := puzzleRoutes{config.Games}
	api.Get("/games", tags.fixed(asJSON(puzzles.catalogue)))
	api.Get("/challenges/:challenge", tags.fixed(asJSON(puzzles.challenge)))
	api.Get("/challenges/:challenge/file", tags.fixed(solving(puzzles.puzzleFile)))
	api.Post("/import/:game", solving(given(game, puzzles.importFile)))
	api.Get("/lessons/:game/:lesson", tags.fixedBySeed(solving(given(game, puzzles.exercise))))
	api.Post("/options/:game", solving(given(game, puzzles.checkOptions)))
	api.Get("/openapi.yaml", tags.fixed(openAPI))
	api.Get("/socket.schema.json", tags.fixed(sendSocketSchema))

	results := resultRoutes{who, limits, send, tags, config.Games, config.Policy, config.Events, new(keptReviews)}
	api.Get("/results/:result", results.tagged(results.findResult, results.result))
	api.Get("/results/:result/replay", results.tagged(results.findOpenResult, results.replay))
	api.Get("/results/:result/review/:player", results.tagged(results.findOpenResult, results.review))
	api.Get("/results/:result/file/:player", results.tagged(results.findOpenResult, results.runFile))

	records := recordRoutes{who, config.Games, config.Clock, config.Policy, config.Ratings}
	api.Get("/leaderboards/:game/:category", given(game, records.leaderboard))
	api.Get("/daily/:game", given(game, records.daily))
	api.Get("/challenges/:challenge/tries", solving(asJSON(records.tries)))
	api.Get("/players/:player", given(player, records.profile))
	api.Get("/players/:player/results", given(player, records.history))
	api.Get("/players/:player/trend/:game/:category", reading(given(player, records.trend)))
	api.Get("/players/:player/duels/:game", reading(given(player, records.duels)))
	api.Get("/ratings/:game", reading(given(game, records.ratingTable)))
	api.Get("/me/days", given(who.bearer, records.days))
	api.Get("/me/versus/:player", reading(given(who.bearer, records.versus)))
	api.Get("/me/ghost/:game", reading(given(who.bearer, records.nearGhost)))

	events := eventRoutes{who, limits, config.Clock, config.Policy, config.Events, config.Ratings, config.Groups}
	api.Get("/events", reading(asJSON(events.eventLists)))
	api.Post("/events", eventWrite(events, events.createEvent))
	api.Get("/events/:event", events.event)
	api.Put("/events/:event", eventWrite(events, events.replanEvent))
	api.Delete("/events/:event", eventWrite(events, events.deleteEvent))
	api.Post("/events/:event/entrants", eventWrite(events, events.enterEvent))
	api.Patch("/events/:event/entrants", eventWrite(events, events.correctOwnName))
	api.Delete("/events/:event/entrants", eventWrite(events, events.withdrawFromEvent))
	api.Post("/events/:event/start", eventWrite(events, events.startEvent))
	api.Post("/events/:event/acts", eventWrite(events, events.actOnEvent))
	api.Post("/events/:event/organisers", eventWrite(events, events.claimEvent))
	api.Get("/events/:event/csv", reading(events.eventCSV))

	practice := practiceRoutes{store: config.Store, games: config.Games, clock: config.Clock, director: config.Events}
	practice.teacher, practice.game = firstTeacher(config.Games)
	api.Get("/atlas", tags.fixed(asJSON(practice.atlas)))
	api.Get("/me/borders", reading(given(who.bearer, practice.borders)))
	api.Post("/me/practice", solving(given(who.bearer, practice.practice)))
	api.Get("/events/:event/borders", reading(given(who.bearer, practice.classBorders)))
	api.Post("/events/:event/practice", solving(given(who.bearer, practice.classPractice)))

	config.mountGroups(api, groupRoutes{who, limits, config.Groups, config.Policy, config.Nodes, config.Events}, practice)

	ways := deviceRoutes{who, limits, config.Devices, config.Groups, config.Desk}
	api.Get("/me/devices", given(who.bearer, ways.ways))
	api.Post("/me/codes", secret, asJSON(ways.newCode))
	api.Post("/codes", secret, given(readBody[deviceCode], ways.redeem))
	api.Post("/me/sign-out", secret, asJSON(ways.signOut))
	api.Get("/passkeys/challenge", asJSON(ways.challenge))
	api.Post("/me/passkeys", ownPageOnly, ways.addPasskey)
	api.Post("/passkeys", ownPageOnly, secret, given(readBody[deviceOffer], ways.usePasskey))

	account := accountRoutes{who, config.Desk, config.Rooms, config.Stopping}
	api.Get("/me", asJSON(account.me))
	api.Put("/me/cookie", ownPageOnly, account.setCookie)
	api.Post("/me/cookie", ownPageOnly, secret, asJSON(account.readCookie))
	api.Delete("/me/results", account.erase)
	api.Get("/me/results", exportRoutes{results, records, practice, config.Desk, config.Groups, config.Devices}.export)
	api.Post("/reports", reportRoutes{results, config.Desk, config.Nodes, config.Groups, new(reporters)}.fileReport)

	admin := adminRoutes{send, config.Desk, config.Nodes, config.Policy, config.Invitation, config.Stopping}
	operator := func(c *fiber.Ctx) (moderation.SignIn, error) { return config.Desk.SignedIn(bearerToken(c)) }
	api.Use("/admin", secret) // its answers have rooms' codes beside players' reports
	api.Post("/admin/sign-in", given(readBody[claim], admin.signIn))
	api.Get("/admin", given(operator, admin.overview))
	api.Get("/admin/held/:result", given(operator, admin.heldReplay))
	api.Get("/admin/backup", admin.backup)
	api.Post("/admin/acts", given(operator, admin.adminAct))
}

func (config *Config) mountGroups(api fiber.Router, groups groupRoutes, practice practiceRoutes) {
	api.Get("/groups", given(groups.bearer, groups.list))
	api.Post("/groups", asJSON(groups.create))
	api.Get("/invitations/:invite", asJSON(groups.invitation))
	api.Get("/groups/:group", given(groups.member, groups.view))
	api.Patch("/groups/:group", groupWrite(groups, forOwners(groups.change)))
	api.Delete("/groups/:group", groupWrite(groups, forOwners(groups.delete)))
	api.Get("/groups/:group/tables", groups.reading(given(groups.member, groups.tables)))
	api.Post("/groups/:group/members", groups.join)
	api.Patch("/groups/:group/members/:player", groupWrite(groups, groups.changeMember))
	api.Delete("/groups/:group/members/:player", groupWrite(groups, groups.removeMember))

	play := groupPlayRoutes{groups, config.Ratings}
	api.Post("/groups/:group/calls", given(groups.member, play.call))
	api.Post("/groups/:group/daily", given(groups.member, play.daily))
	api.Get("/groups/:group/events", groups.reading(given(groups.member, play.season)))

	class := classRoutes{groups, practice}
	api.Post("/rosters", groups.reading(given(readBody[pasted], class.readRoster)))
	api.Post("/groups/:group/pupils", groupWrite(groups, forOwners(class.addPupils)))
	api.Get("/groups/:group/report", groups.reading(given(groups.member, class.report)))
	api.Get("/groups/:group/csv", groups.reading(class.reportCSV))
	api.Get("/groups/:group/borders", groups.reading(given(groups.owner, class.borders)))
}

// prepare sets the headers that every answer has, and has a panic in a route cost that request alone.
func (config *Config) prepare(c *fiber.Ctx) error {
	c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
	c.Set(fiber.HeaderCacheControl, "no-store")
	if config.Door.Crowded() && c.Path() != "/ws" {
		c.Response().SetConnectionClose()
	}
	var err error = errFailed
	config.Supervisor.Do(requestWork, func() {
		config.Proxies.Advise(c)
		err = c.Next()
	})
	return err
}

// needsKey refuses a request until a node has its cluster's records, and the key by which it knows players.
func (config *Config) needsKey(c *fiber.Ctx) error {
	if !config.Rooms.Whole() {
		return hub.ErrCutOff
	}
	return c.Next()
}

// catchUp has a request see what any node has announced before it.
func (config *Config) catchUp(c *fiber.Ctx) error {
	config.Rooms.CatchUp()
	return c.Next()
}

func asJSON(answer func(*fiber.Ctx) (any, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		body, err := answer(c)
		if err != nil {
			return err
		}
		return c.JSON(body)
	}
}

// given is [asJSON] for a route that first needs something from its request, such as a game or a player, and is refused without it.
func given[T any](read func(*fiber.Ctx) (T, error), answer func(*fiber.Ctx, T) (any, error)) fiber.Handler {
	return asJSON(func(c *fiber.Ctx) (any, error) {
		value, err := read(c)
		if err != nil {
			return nil, err
		}
		return answer(c, value)
	})
}
