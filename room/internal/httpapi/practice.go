package httpapi

import (
	"encoding/json"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/storage"
)

// practiceRoutes give what a player or a class knows, and puzzles that teach them the rest. They store nothing.
type practiceRoutes struct {
	store    *storage.Store
	games    engine.Games
	clock    *clock.Clock
	director *director.Director
	// teacher is that of the first game that has practice, or nil. The routes are about that game.
	teacher engine.Teacher
	game    string
}

// firstTeacher returns nil if no game has practice.
func firstTeacher(games engine.Games) (teacher engine.Teacher, game string) {
	for _, game := range games {
		if teacher = game.Features().Practice; teacher != nil {
			return teacher, game.Name()
		}
	}
	return nil, ""
}

var errNoPractice = notFound("this server has no game with practice")

func (a practiceRoutes) atlas(*fiber.Ctx) (any, error) {
	if a.teacher == nil {
		return nil, errNoPractice
	}
	return a.teacher.Atlas(), nil
}

// bordersOf is an empty list on a server that has no game with practice.
func (a practiceRoutes) bordersOf(player uuid.UUID) (json.RawMessage, error) {
	if a.teacher == nil {
		return json.RawMessage("[]"), nil
	}
	own, err := a.store.Answers(player, a.game)
	return a.teacher.Memory(own), err
}

// borders is for the player alone, since it counts a classroom's results too.
func (a practiceRoutes) borders(_ *fiber.Ctx, player uuid.UUID) (any, error) {
	borders, err := a.bordersOf(player)
	return fiber.Map{"borders": borders}, err
}

// practice gives a challenge, which is played like any other.
func (a practiceRoutes) practice(c *fiber.Ctx, player uuid.UUID) (any, error) {
	if a.teacher == nil {
		return nil, errNoPractice
	}
	own, err := a.store.Answers(player, a.game)
	if err != nil {
		return nil, err
	}
	return a.dealt(a.teacher.Practice(c.BodyRaw(), own, a.clock.Millis(), engine.NewSeed()))
}

func (a practiceRoutes) dealt(puzzle engine.Puzzle, err error) (any, error) {
	if err != nil {
		return nil, badSettings(err)
	}
	return settingsFor(a.games, puzzle)
}

// classOf returns an event whose class's answers the caller may use. A pupil may once its puzzles are open.
func (a practiceRoutes) classOf(c *fiber.Ctx, player uuid.UUID, pupilsToo bool) (*event.Event, error) {
	e, _, err := a.director.Read(eventID(c))
	switch {
	case err != nil:
		return nil, err
	case a.teacher == nil || !e.Classroom || e.Settings.Game != a.game:
		return nil, notFound("only a classroom's event in a game with practice has borders")
	case !e.Organises(player.String()) && (!pupilsToo || e.State != protocol.EventOver):
		return nil, protocol.Errorf(protocol.NotAllowed, "the class's borders are for the event's organiser")
	}
	return e, nil
}

func (a practiceRoutes) classBorders(c *fiber.Ctx, player uuid.UUID) (any, error) {
	e, err := a.classOf(c, player, false)
	if err != nil {
		return nil, err
	}
	return fiber.Map{"borders": a.teacher.Memory(e.Answers())}, nil
}

// classPractice gives a challenge through the borders that the class has missed most.
func (a practiceRoutes) classPractice(c *fiber.Ctx, player uuid.UUID) (any, error) {
	e, err := a.classOf(c, player, true)
	if err != nil {
		return nil, err
	}
	own, err := a.store.Answers(player, a.game)
	if err != nil {
		return nil, err
	}
	return a.dealt(a.teacher.Revision(e.Settings.Puzzle, e.Answers(), own, engine.NewSeed()))
}
