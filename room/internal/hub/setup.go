package hub

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/room"
)

// setUp looks up the ghost or the daily puzzle that a request's settings name,
// and puts that puzzle's challenge in them.
func (v *Visitor) setUp(request protocol.Request) (setup room.Setup, refusal *protocol.Error) {
	var settings *protocol.Settings
	solo := false
	switch request := request.(type) {
	case *protocol.Create:
		settings, solo = &request.Settings, request.Solo
	case *protocol.Configure:
		settings = &request.Settings
	case *protocol.AddBot:
		v.botPlace, refusal = v.hub.Quota.Hold(v.who.Address, quota.Bots)
		return room.Setup{Bot: uuid.NewString()}, refusal
	case *protocol.Join:
		if v.who.Teaches {
			setup.Teacher = v.who.Player
		}
		return setup, nil
	case *protocol.Access:
		return room.Setup{Groups: strings.Fields(v.who.Groups)}, nil
	case *protocol.AskKeys:
		return room.Setup{Key: uuid.NewString()}, nil
	case *protocol.Shuffle:
		return room.Setup{Shuffle: rand.Shuffle}, nil
	default:
		return room.Setup{}, nil
	}
	switch {
	case settings.Daily && (!solo || settings.Challenge != "" || settings.Ghost != nil):
		return room.Setup{}, protocol.Errorf(protocol.BadSettings, "a daily puzzle is played alone: ask for it in create, with solo and no challenge")
	case settings.Daily:
		return v.hub.arranger.Daily(settings, v.who.Player)
	}
	// A game may search long for what would mend its options, which must be paid for and hold no room's lock.
	busy := v.hub.Quota.Try(v.hub.life, v.payer(), func() {
		if settings.Ghost != nil {
			setup, refusal = v.hub.arranger.Ghost(settings)
		} else {
			_, refusal = room.CheckSettings(v.hub.Games, *settings, solo)
		}
	})
	return setup, cmp.Or(busy, refusal)
}

// beginDaily records a try before anything of the puzzle is sent, so that
// looking and then leaving is not free.
func (v *Visitor) beginDaily(game string, daily protocol.Daily) *protocol.Error {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	row := protocol.Row{Player: v.who.Player, Name: v.who.Name, Status: protocol.Playing, At: v.hub.Clock.Millis()}
	if err := v.hub.Store.BeginDaily(ctx, game, daily, row); errors.Is(err, ErrCutOff) {
		return ErrCutOff
	} else if err != nil {
		v.hub.Log.Error("a daily try was not recorded", "error", err)
		return protocol.Errorf(protocol.Internal, "the server cannot record a daily try just now: try again later")
	}
	return nil
}
