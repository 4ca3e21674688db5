package httpapi

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/storage"
)

// statuses has the HTTP status of each refusal that a route can give. Any other is the server's own fault.
var statuses = map[protocol.Code]int{
	protocol.BadMessage: fiber.StatusBadRequest, protocol.BadSettings: fiber.StatusBadRequest, protocol.BadChallenge: fiber.StatusBadRequest, protocol.BadFile: fiber.StatusBadRequest,
	protocol.BadToken: fiber.StatusUnauthorized, protocol.WrongPassword: fiber.StatusUnauthorized,
	protocol.NotAllowed: fiber.StatusForbidden, protocol.Banned: fiber.StatusForbidden, protocol.Closed: fiber.StatusForbidden,
	protocol.NotFound: fiber.StatusNotFound, protocol.NoSuchRoom: fiber.StatusNotFound, protocol.NoSuchGhost: fiber.StatusNotFound,
	protocol.RoomFull: fiber.StatusConflict, protocol.Expired: fiber.StatusGone, protocol.RateLimited: fiber.StatusTooManyRequests,
	protocol.Unavailable: fiber.StatusServiceUnavailable, protocol.ServerFull: fiber.StatusServiceUnavailable,
}

// explain turns any error of a route into a refusal that names its cause.
func explain(log *slog.Logger, c *fiber.Ctx, err error) (status int, cause *protocol.Error) {
	if plain, ok := errors.AsType[*fiber.Error](err); ok {
		switch plain.Code {
		case fiber.StatusNotFound:
			return plain.Code, protocol.Errorf(protocol.NotFound, "there is nothing at this address")
		case fiber.StatusRequestEntityTooLarge:
			return plain.Code, protocol.Errorf(protocol.BadFile, "a file may have at most %d bytes", MaxBodyBytes)
		}
		return plain.Code, protocol.Errorf(protocol.BadMessage, "%s", plain.Message)
	}
	if cause, ok := errors.AsType[*protocol.Error](err); ok {
		return cmp.Or(statuses[cause.Code], fiber.StatusInternalServerError), cause
	}
	log.Error("a request failed", "route", c.Route().Path, "error", err)
	notSaving := &protocol.Error{Code: protocol.Unavailable, Reason: "not_saving"}
	if failure, ok := errors.AsType[*storage.WriteError](err); ok {
		notSaving.Message = "the server cannot write to its disk (" + failure.Cause() + "), so nothing has changed: tell its operator"
	} else if errors.Is(err, context.DeadlineExceeded) {
		notSaving.Message = "the server's disk is not answering, so this may or may not have been done: look again in a moment"
	} else {
		return fiber.StatusInternalServerError, errFailed
	}
	return fiber.StatusServiceUnavailable, notSaving
}

// ErrorHandler answers a route's error as JSON under /api, and as a line of text elsewhere. It counts refusals in the quota.
func ErrorHandler(log *slog.Logger, limits *quota.Limiter) fiber.ErrorHandler {
	return func(c *fiber.Ctx, err error) error {
		status, cause := explain(log, c, err)
		limits.Count(cause)
		if status == fiber.StatusUnauthorized && strings.HasPrefix(c.Get(fiber.HeaderAuthorization), "Basic ") {
			status = fiber.StatusForbidden // or the browser would take it that the proxy's password is wrong, and ask again
		}
		c.Status(status)
		if cause.RetryAfter > 0 || cause.Code == protocol.Unavailable {
			c.Set(fiber.HeaderRetryAfter, strconv.Itoa(cmp.Or(cause.RetryAfter, 5)))
		}
		if strings.HasPrefix(c.Path()+"/", "/api/") {
			return c.JSON(cause)
		}
		return c.Type("txt", "utf-8").SendString(cause.Message + "\n")
	}
}

func notFound(format string, args ...any) error {
	return protocol.Errorf(protocol.NotFound, format, args...)
}

func badRequest(format string, args ...any) error {
	return protocol.Errorf(protocol.BadMessage, format, args...)
}

// orNil keeps a nil refusal from becoming an error that is not nil.
func orNil(refusal *protocol.Error) error {
	if refusal == nil {
		return nil
	}
	return refusal
}

func badChallenge(err error) error { return protocol.Errorf(protocol.BadChallenge, "%v", err) }
func badSettings(err error) error  { return protocol.Errorf(protocol.BadSettings, "%v", err) }

var errFailed = protocol.Errorf(protocol.Internal, "the server failed: its log says why")
