package server

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func (s *server) route(app *fiber.App) {
	app.Use(s.supervised)
	app.Use(func(c *fiber.Ctx) error {
		c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
		c.Set(fiber.HeaderCacheControl, "no-store")
		if s.adviseOnProxy(c); s.door.Crowded() && c.Path() != "/ws" {
			c.Response().SetConnectionClose()
		}
		return c.Next()
	})
	app.Use(s.allowSlowDownloads)
	app.Get("/ws", s.limitLookups, s.needsKey, s.upgrade)
	if s.MetricsListener == nil && s.MetricsToken != "" {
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
	protocol.Unavailable: fiber.StatusServiceUnavailable, protocol.ServerFull: fiber.StatusServiceUnavailable,
}

// explain turns any error of a route into a refusal that names its cause.
func (s *server) explain(c *fiber.Ctx, err error) apiError {
	if answer, known := errors.AsType[apiError](err); known {
		return answer
	}
	if plain, ok := errors.AsType[*fiber.Error](err); ok {
		switch plain.Code {
		case fiber.StatusNotFound:
			return apiError{plain.Code, protocol.Errorf(protocol.NotFound, "there is nothing at this address")}
		case fiber.StatusRequestEntityTooLarge:
			return apiError{plain.Code, protocol.Errorf(protocol.BadFile, "a file may have at most %d bytes", maxBodyBytes)}
		}
		return apiError{plain.Code, protocol.Errorf(protocol.BadMessage, "%s", plain.Message)}
	}
	if cause, ok := errors.AsType[*protocol.Error](err); ok {
		return apiError{cmp.Or(statuses[cause.Code], fiber.StatusInternalServerError), cause}
	}
	s.Log.Error("a request failed", "route", c.Route().Path, "error", err)
	notSaving := &protocol.Error{Code: protocol.Unavailable, Reason: "not_saving"}
	if failure, ok := errors.AsType[*storage.WriteError](err); ok {
		notSaving.Message = "the server cannot write to its disk (" + failure.Cause() + "), so nothing has changed: tell its operator"
	} else if errors.Is(err, context.DeadlineExceeded) {
		notSaving.Message = "the server's disk is not answering, so this may or may not have been done: look again in a moment"
	} else {
		return errFailed
	}
	return apiError{fiber.StatusServiceUnavailable, notSaving}
}

// answerError is JSON under /api, and a line of text elsewhere.
func (s *server) answerError(c *fiber.Ctx, err error) error {
	answer := s.explain(c, err)
	s.quota.Count(answer.cause)
	if c.Status(answer.status); answer.cause.RetryAfter > 0 || answer.cause.Code == protocol.Unavailable {
		c.Set(fiber.HeaderRetryAfter, strconv.Itoa(cmp.Or(answer.cause.RetryAfter, 5)))
	}
	if strings.HasPrefix(c.Path()+"/", "/api/") {
		return c.JSON(answer.cause)
	}
	return c.Type("txt", "utf-8").SendString(answer.cause.Message + "\n")
}
