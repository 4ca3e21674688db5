package server

import (
	"cmp"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/event"
)

// maxPupilName holds a full name. It can be longer than a player's, since a pupil races under a made-up one.
const maxPupilName = 60

// entrantName cleans a name, and refuses one that is too long for the event.
func entrantName(e *event.Event, typed string) (string, error) {
	most := maxNameLength
	if e.Classroom {
		most = maxPupilName
	}
	name, cut := cleanText(typed, most)
	if cut {
		return "", protocol.TooLong(protocol.BadMessage, "a name", most)
	}
	return name, nil
}

// enteredName is the name under which a player enters. One who only checks in keeps theirs, which its number may have made too long.
func enteredName(e *event.Event, player, typed string) (string, error) {
	if own := e.NameOf(player); own != "" && (typed == own || typed == "" || e.State != protocol.EventWaiting) {
		return own, nil
	}
	name, err := entrantName(e, typed)
	return cmp.Or(name, unnamed), err
}

// correctedName checks a name that is to replace an entrant's.
func (s *server) correctedName(e *event.Event, typed string) (string, error) {
	name, err := entrantName(e, typed)
	switch {
	case err != nil:
		return "", err
	case name == "":
		return "", badRequest("name cannot be empty")
	case e.Listed && s.policy.Load().blocklist.Blocks(name):
		return "", &protocol.Error{Code: protocol.NotAllowed, Reason: "blocked_words", Message: "a listed event hides rude names, and that is one: choose another"}
	}
	return name, nil
}

type correction struct {
	Name string `json:"name"`
}

func (s *server) correctOwnName(c *fiber.Ctx, player string, body correction) (*event.Event, error) {
	return s.events.Change(s.stopping, eventID(c), func(e *event.Event, _ int64) error {
		name, err := s.correctedName(e, body.Name)
		if err != nil {
			return err
		}
		return orNil(e.CorrectName(player, name))
	})
}
