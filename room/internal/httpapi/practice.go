package httpapi

import (
	"cmp"
	"encoding/json"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/event"
)

// practiceRoutes give what a player or a class knows, and puzzles that teach them the rest. They store nothing.
type practiceRoutes struct {
	auth
	games    engine.Games
	clock    *clock.Clock
	director *director.Director
}

// teacher returns the first game that has practice. The routes are about that one.
func (a practiceRoutes) teacher() (teacher engine.Teacher, game string, err error) {
	for _, game := range a.games {
		if teacher = game.Features().Practice; teacher != nil {
			return teacher, game.Name(), nil
		}
	}
	return nil, "", notFound("this server has no game with practice")
}

// learner returns the teacher, and the answers of the player who asks.
func (a practiceRoutes) learner(c *fiber.Ctx) (engine.Teacher, engine.Answers, error) {
	player, err := a.bearer(c)
	teacher, game, missing := a.teacher()
	if err = cmp.Or(err, missing); err != nil {
		return nil, nil, err
	}
	own, err := a.store.Answers(player, game)
	return teacher, own, err
}

func (a practiceRoutes) atlas(*fiber.Ctx) (any, error) {
	teacher, _, err := a.teacher()
	if err != nil {
		return nil, err
	}
	return teacher.Atlas(), nil
}

// bordersOf is an empty list on a server that has no game with practice.
func (a practiceRoutes) bordersOf(player uuid.UUID) (json.RawMessage, error) {
	teacher, game, err := a.teacher()
	if err != nil {
		return json.RawMessage("[]"), nil
	}
	own, err := a.store.Answers(player, game)
	return teacher.Memory(own), err
}

// borders is for the player alone, since it counts a classroom's results too.
func (a practiceRoutes) borders(c *fiber.Ctx) (any, error) {
	player, err := a.bearer(c)
	if err != nil {
		return nil, err
	}
	borders, err := a.bordersOf(player)
	return fiber.Map{"borders": borders}, err
}

// practice gives a challenge, which is played like any other.
func (a practiceRoutes) practice(c *fiber.Ctx) (any, error) {
	teacher, own, err := a.learner(c)
	if err != nil {
		return nil, err
	}
	return a.dealt(teacher.Practice(c.BodyRaw(), own, a.clock.Millis(), engine.NewSeed()))
}

func (a practiceRoutes) dealt(puzzle engine.Puzzle, err error) (any, error) {
	if err != nil {
		return nil, badSettings(err)
	}
	return settingsFor(a.games, puzzle)
}

// classOf returns an event whose class's answers the caller may use. A pupil may once its puzzles are open.
func (a practiceRoutes) classOf(c *fiber.Ctx, pupilsToo bool) (*event.Event, engine.Teacher, error) {
	player, err := a.bearer(c)
	if err != nil {
		return nil, nil, err
	}
	e, _, err := a.director.Read(eventID(c))
	teacher, game, missing := a.teacher()
	switch {
	case err != nil:
		return nil, nil, err
	case missing != nil || !e.Classroom || e.Settings.Game != game:
		return nil, nil, notFound("only a classroom's event in a game with practice has borders")
	case !e.Organises(player.String()) && (!pupilsToo || e.State != protocol.EventOver):
		return nil, nil, protocol.Errorf(protocol.NotAllowed, "the class's borders are for the event's organiser")
	}
	return e, teacher, nil
}

func (a practiceRoutes) classBorders(c *fiber.Ctx) (any, error) {
	e, teacher, err := a.classOf(c, false)
	if err != nil {
		return nil, err
	}
	return fiber.Map{"borders": teacher.Memory(e.Answers())}, nil
}

// classPractice gives a challenge through the borders that the class has missed most.
func (a practiceRoutes) classPractice(c *fiber.Ctx) (any, error) {
	e, _, err := a.classOf(c, true)
	if err != nil {
		return nil, err
	}
	teacher, own, err := a.learner(c)
	if err != nil {
		return nil, err
	}
	return a.dealt(teacher.Revision(e.Settings.Puzzle, e.Answers(), own, engine.NewSeed()))
}
