package httpapi

import (
	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// puzzleRoutes say what the games offer, and turn options, files and lessons into puzzles. They store nothing.
type puzzleRoutes struct{ games engine.Games }

// describeChallenge says which game and options a code is for, and builds no puzzle.
func describeChallenge(games engine.Games, code string) (protocol.Settings, error) {
	recipe, err := games.Challenge(code, nil)
	if err != nil {
		return protocol.Settings{}, badChallenge(err)
	}
	return protocol.Settings{Game: recipe.Game, Puzzle: recipe.Variant.Options()}, nil
}

// settingsFor returns those with which a room plays a puzzle.
func settingsFor(games engine.Games, puzzle engine.Puzzle) (protocol.Settings, error) {
	settings, err := describeChallenge(games, puzzle.Challenge())
	settings.Challenge = puzzle.Challenge()
	return settings, err
}

func (a puzzleRoutes) challenge(c *fiber.Ctx) (any, error) {
	return describeChallenge(a.games, challengeParam(c))
}

// checkOptions answers as a room would, so that a form can tell what is wrong before there is one.
func (a puzzleRoutes) checkOptions(c *fiber.Ctx, game engine.Game) (any, error) {
	variant, err := game.Variant(c.BodyRaw())
	if err != nil {
		return nil, badSettings(err)
	}
	return protocol.Settings{Game: game.Name(), Puzzle: variant.Options()}, nil
}

// exercise comes with its answers: nothing is kept of a lesson, so there is nothing to cheat at.
func (a puzzleRoutes) exercise(c *fiber.Ctx, game engine.Game) (any, error) {
	lessons := game.Features().Lessons
	if lessons == nil {
		return nil, notFound("this game has no lessons")
	}
	seed, err := engine.ParseSeed(c.Query("seed", engine.NewSeed().String()))
	if err != nil {
		return nil, badRequest("%v", err)
	}
	exercise, err := lessons.Exercise(c.Params("lesson"), seed)
	if err != nil {
		return nil, notFound("%v", err)
	}
	return exercise, nil
}
