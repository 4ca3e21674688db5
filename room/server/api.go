package server

import (
	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
)

// routeAPI holds the routes that docs/openapi.yaml describes.
func (s *server) routeAPI(app *fiber.App) {
	app.Get("/healthz", asJSON(s.health))
	app.Get("/api/results/:result", s.result)
	app.Get("/api/results/:result/replay", s.replay)
	app.Get("/api/results/:result/review/:player", s.solving(asJSON(s.review)))
	app.Get("/api/results/:result/file/:player", s.solving(s.runFile))
	app.Get("/api/leaderboards/:game/:category", asJSON(s.leaderboard))
	app.Get("/api/daily/:game", asJSON(s.daily))
	app.Get("/api/players/:player", asJSON(s.profile))
	app.Get("/api/players/:player/results", asJSON(s.history))
	app.Get("/api/players/:player/trend/:game/:category", s.reading(asJSON(s.trend)))
	app.Get("/api/challenges/:challenge", asJSON(s.challenge))
	app.Get("/api/challenges/:challenge/tries", s.solving(asJSON(s.tries)))
	app.Get("/api/challenges/:challenge/file", s.solving(s.puzzleFile))
	app.Post("/api/import/:game", s.solving(asJSON(s.importFile)))
	app.Get("/api/lessons/:game/:lesson", s.solving(asJSON(s.exercise)))
	app.Post("/api/options/:game", s.solving(asJSON(s.checkOptions)))
	app.Get("/api/atlas", asJSON(s.atlas))
	app.Get("/api/rooms", asJSON(s.listings))
	app.Get("/api/rooms/:code/watch", asJSON(s.watchCode))
	app.Get("/api/ratings/:game", s.reading(asJSON(s.ratingTable)))
	app.Get("/api/players/:player/duels/:game", s.reading(asJSON(s.duels)))
	app.Get("/api/me/ghost/:game", s.reading(asJSON(s.nearGhost)))
	app.Get("/api/events", s.reading(asJSON(s.eventLists)))
	app.Post("/api/events", changing(s, s.createEvent))
	app.Get("/api/events/:event", s.event)
	app.Delete("/api/events/:event", changing(s, s.deleteEvent))
	app.Post("/api/events/:event/entrants", changing(s, s.enterEvent))
	app.Patch("/api/events/:event/entrants", changing(s, s.correctOwnName))
	app.Delete("/api/events/:event/entrants", changing(s, s.withdrawFromEvent))
	app.Post("/api/events/:event/start", changing(s, s.startEvent))
	app.Post("/api/events/:event/acts", changing(s, s.actOnEvent))
	app.Post("/api/events/:event/organisers", changing(s, s.claimEvent))
	app.Get("/api/events/:event/csv", s.reading(s.eventCSV))
	app.Get("/api/events/:event/borders", s.reading(asJSON(s.classBorders)))
	app.Post("/api/events/:event/practice", s.solving(asJSON(s.classPractice)))
	app.Get("/api/games", asJSON(s.games))
	app.Get("/api/openapi.yaml", openAPI)
	app.Get("/api/socket.schema.json", asJSON(func(*fiber.Ctx) (any, error) { return socketSchema(), nil }))
	app.Get("/api/site", asJSON(s.notice))
	app.Post("/api/reports", changing(s, s.fileReport))
	app.Post("/api/admin/sign-in", asJSON(s.signIn))
	app.Get("/api/admin", s.asOperator(s.overview))
	app.Get("/api/admin/held/:result", s.asOperator(s.heldReplay))
	app.Post("/api/admin/acts", s.asOperator(s.adminAct))
	app.Get("/api/me", asJSON(s.me))
	app.Put("/api/me/cookie", ownPageOnly, s.setCookie)
	app.Post("/api/me/cookie", ownPageOnly, asJSON(s.readCookie))
	app.Get("/api/me/borders", s.reading(asJSON(s.borders)))
	app.Post("/api/me/practice", s.solving(asJSON(s.practice)))
	app.Get("/api/me/results", s.export)
	app.Delete("/api/me/results", s.erase)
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

// health answers 200 even with a failing disk or no NATS: a restart would mend neither,
// and players must still reach the server to be told.
func (s *server) health(*fiber.Ctx) (any, error) {
	return fiber.Map{"status": s.status(), "rooms": s.hub.Rooms(), "connections": s.connections(), "setAside": s.setAside()}, nil
}

func refusal(status int, code protocol.Code, format string, args ...any) error {
	return apiError{status, protocol.Errorf(code, format, args...)}
}

func notFound(format string, args ...any) error {
	return refusal(fiber.StatusNotFound, protocol.NotFound, format, args...)
}

func badRequest(format string, args ...any) error {
	return refusal(fiber.StatusBadRequest, protocol.BadMessage, format, args...)
}
