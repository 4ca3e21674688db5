package httpapi

import (
	"cmp"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/event"
)

// entrantName cleans a name, and refuses one that is too long for the event.
func entrantName(e *event.Event, typed string) (string, error) {
	most := clean.MaxName
	if e.Classroom {
		most = clean.MaxPupilName
	}
	name, cut := clean.Text(typed, most)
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
	return cmp.Or(name, clean.Unnamed), err
}

// correctedName checks a name that is to replace an entrant's.
func (a eventRoutes) correctedName(e *event.Event, typed string) (string, error) {
	name, err := entrantName(e, typed)
	switch {
	case err != nil:
		return "", err
	case name == "":
		return "", badRequest("name cannot be empty")
	case e.Listed && a.policy.Current().Blocks(name):
		return "", &protocol.Error{Code: protocol.NotAllowed, Reason: "blocked_words", Message: "a listed event hides rude names, and that is one: choose another"}
	}
	return name, nil
}

type correction struct {
	Name string `json:"name"`
}

func (a eventRoutes) correctOwnName(c *fiber.Ctx, player string, body correction) (*event.Event, error) {
	return a.director.Change(a.stopping, eventID(c), func(e *event.Event, _ int64) error {
		name, err := a.correctedName(e, body.Name)
		if err != nil {
			return err
		} else if e.Group != "" {
			return protocol.Errorf(protocol.NotAllowed, "in a group's event, you have the name that the group knows")
		}
		return orNil(e.CorrectName(player, name))
	})
}
