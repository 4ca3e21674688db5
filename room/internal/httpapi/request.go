package httpapi

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
)

const (
	// MaxBodyBytes holds the largest replay file that is read.
	MaxBodyBytes = 1 << 20
	// maxJSONBytes holds the operator's notice and words.
	maxJSONBytes = 64 << 10
	// A page of a table or a history has usualPage rows unless it asks for more.
	usualPage, largestPage = 25, 100
)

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

// idParam reads the UUID of a result or a player.
func idParam(c *fiber.Ctx, name string) (uuid.UUID, error) {
	id, err := uuid.Parse(c.Params(name))
	if err != nil {
		return id, notFound("there is no %s %.60q: its id is a UUID", name, c.Params(name))
	}
	return id, nil
}

func gameParam(c *fiber.Ctx, games engine.Games) (engine.Game, error) {
	game, err := games.Find(c.Params("game"))
	if err != nil {
		return nil, notFound("%v", err)
	}
	return game, nil
}

func pageLimit(c *fiber.Ctx) (int, error) {
	limit, err := strconv.Atoi(c.Query("limit", strconv.Itoa(usualPage)))
	if err != nil || limit < 1 || limit > largestPage {
		return 0, badRequest("limit cannot be %.20q: choose from 1 to %d", c.Query("limit"), largestPage)
	}
	return limit, nil
}

func challengeParam(c *fiber.Ctx) string {
	if code, err := url.PathUnescape(c.Params("challenge")); err == nil {
		return code
	}
	return c.Params("challenge")
}

func boolQuery(c *fiber.Ctx, name string) (bool, error) {
	value, err := strconv.ParseBool(c.Query(name, "false"))
	if err != nil {
		return false, badRequest("%s cannot be %.20q: choose true or false", name, c.Query(name))
	}
	return value, nil
}
