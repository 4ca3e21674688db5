package server

import (
	"net/url"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func challengeParam(c *fiber.Ctx) string {
	if code, err := url.PathUnescape(c.Params("challenge")); err == nil {
		return code
	}
	return c.Params("challenge")
}

func badChallenge(err error) error {
	return refusal(fiber.StatusBadRequest, protocol.BadChallenge, "%v", err)
}

// describeChallenge says which game and options a code is for, and builds no puzzle.
func (s *server) describeChallenge(code string) (protocol.Settings, error) {
	recipe, err := s.Games.Challenge(code, nil)
	if err != nil {
		return protocol.Settings{}, badChallenge(err)
	}
	return protocol.Settings{Game: recipe.Game, Puzzle: recipe.Variant.Options()}, nil
}

func (s *server) challenge(c *fiber.Ctx) (any, error) { return s.describeChallenge(challengeParam(c)) }

func (s *server) tries(c *fiber.Ctx) (any, error) {
	puzzle, err := s.Games.Puzzle(challengeParam(c))
	if err != nil {
		return nil, badChallenge(err)
	}
	return s.table(c, storage.Tries(puzzle.Challenge()).SeenBy(s.reader(c)))
}
