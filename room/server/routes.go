package server

import (
	"errors"
	"runtime/debug"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/gofiber/fiber/v2/middleware/recover"

	"github.com/flagrace/flagrace/protocol"
)

func (s *server) route(app *fiber.App) {
	app.Use(recover.New(recover.Config{EnableStackTrace: true, StackTraceHandler: func(_ *fiber.Ctx, cause any) {
		s.Log.Error("a request failed", "panic", cause, "stack", string(debug.Stack()))
	}}))
	app.Use(func(c *fiber.Ctx) error {
		c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
		c.Set(fiber.HeaderCacheControl, "no-store")
		return c.Next()
	})
	app.Use(s.allowSlowDownloads)
	app.Get("/ws", s.limitLookups, s.needsKey, s.upgrade)
	if s.MetricsListener == nil {
		app.Get("/metrics", adaptor.HTTPHandler(s.metrics.handler))
	}
	app.Use([]string{"/api", "/qr.svg"}, s.limitLookups)
	app.Use("/api", s.needsKey, s.needsRecords)
	s.routeAPI(app)
	s.routePages(app)
}

// An apiError is a refusal that has a protocol code as well as an HTTP status.
type apiError struct {
	status int
	cause  *protocol.Error
}

func (e apiError) Error() string { return e.cause.Message }

// statuses are those of the refusals that come without one.
var statuses = map[protocol.Code]int{
	protocol.BadMessage: fiber.StatusBadRequest, protocol.BadSettings: fiber.StatusBadRequest, protocol.NotAllowed: fiber.StatusForbidden,
	protocol.Banned: fiber.StatusForbidden, protocol.NotFound: fiber.StatusNotFound, protocol.RoomFull: fiber.StatusConflict, protocol.RateLimited: fiber.StatusTooManyRequests,
	protocol.Unavailable: fiber.StatusServiceUnavailable,
}

// answerError is JSON under /api, and a line of text elsewhere.
func (s *server) answerError(c *fiber.Ctx, err error) error {
	answer, known := errors.AsType[apiError](err)
	if plain, ok := errors.AsType[*fiber.Error](err); ok {
		answer = apiError{plain.Code, protocol.Errorf(protocol.BadMessage, "%s", plain.Message)}
		switch plain.Code {
		case fiber.StatusNotFound:
			answer.cause = protocol.Errorf(protocol.NotFound, "there is nothing at this address")
		case fiber.StatusRequestEntityTooLarge:
			answer.cause = protocol.Errorf(protocol.BadFile, "a file may have at most %d bytes", maxBodyBytes)
		}
	} else if cause, ok := errors.AsType[*protocol.Error](err); ok && statuses[cause.Code] != 0 {
		if answer = (apiError{statuses[cause.Code], cause}); cause.Code == protocol.Unavailable {
			c.Set(fiber.HeaderRetryAfter, "5")
		}
	} else if !known {
		s.Log.Error("a request failed", "route", c.Route().Path, "error", err)
		answer = apiError{fiber.StatusInternalServerError, protocol.Errorf(protocol.Internal, "the server failed: its log says why")}
	}
	s.refusals.count(answer.cause)
	c.Status(answer.status)
	if strings.HasPrefix(c.Path()+"/", "/api/") {
		return c.JSON(answer.cause)
	}
	return c.Type("txt", "utf-8").SendString(answer.cause.Message + "\n")
}
