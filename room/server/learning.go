package server

import (
	"encoding/json"
	"iter"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A teacher is a game that follows what a player knows, from the instant and the answers of each of their runs.
type teacher interface {
	Atlas() json.RawMessage
	Memory(runs iter.Seq2[int64, string]) json.RawMessage
	Practice(options json.RawMessage, runs iter.Seq2[int64, string], now int64, seed engine.Seed) (engine.Puzzle, error)
	Revision(options json.RawMessage, class, own iter.Seq2[int64, string], seed engine.Seed) (engine.Puzzle, error)
}

// teachingGame is the one whose atlas and borders the routes are about.
const teachingGame = "maze"

var errNoTeacher = notFound("this server does not offer the maze")

func (s *server) teacher() (teacher, bool) {
	game, _ := s.Games.Find(teachingGame)
	found, ok := game.(teacher)
	return found, ok
}

func (s *server) atlas(*fiber.Ctx) (any, error) {
	game, ok := s.teacher()
	if !ok {
		return nil, errNoTeacher
	}
	return game.Atlas(), nil
}

// bordersOf is an empty list on a server without the maze.
func (s *server) bordersOf(player uuid.UUID) (json.RawMessage, error) {
	game, ok := s.teacher()
	if !ok {
		return json.RawMessage("[]"), nil
	}
	runs, err := s.Store.Answers(player, teachingGame)
	return game.Memory(runs), err
}

// borders is for the player alone, since it counts a classroom's results too.
func (s *server) borders(c *fiber.Ctx) (any, error) {
	player, err := s.bearer(c)
	if err != nil {
		return nil, err
	}
	borders, err := s.bordersOf(player)
	return fiber.Map{"borders": borders}, err
}

// practice stores nothing: it gives a challenge, which is played like any other.
func (s *server) practice(c *fiber.Ctx) (any, error) {
	player, err := s.bearer(c)
	if err != nil {
		return nil, err
	}
	game, ok := s.teacher()
	if !ok {
		return nil, errNoTeacher
	}
	runs, err := s.Store.Answers(player, teachingGame)
	if err != nil {
		return nil, err
	}
	return s.practiceSettings(game.Practice(c.BodyRaw(), runs, s.clock.Millis(), engine.NewSeed()))
}

func (s *server) practiceSettings(puzzle engine.Puzzle, err error) (any, error) {
	if err != nil {
		return nil, badSettings(err)
	}
	settings, err := s.describeChallenge(puzzle.Challenge())
	settings.Challenge = puzzle.Challenge()
	return settings, err
}

func badSettings(err error) error {
	return refusal(fiber.StatusBadRequest, protocol.BadSettings, "%v", err)
}

// checkOptions answers as a room would, so that a form can tell what is wrong before there is one.
func (s *server) checkOptions(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	variant, err := game.Variant(c.BodyRaw())
	if err != nil {
		return nil, badSettings(err)
	}
	return protocol.Settings{Game: game.Name(), Puzzle: variant.Options()}, nil
}
