package arrange

import (
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

// Daily replaces the settings with those of today's puzzle, so that everyone plays by the same ones.
func (a *Arranger) Daily(settings *protocol.Settings, player string) (room.Setup, *protocol.Error) {
	game, err := a.Games.Find(settings.Game)
	if err != nil {
		return room.Setup{}, protocol.Errorf(protocol.BadSettings, "%v", err)
	}
	today := protocol.DailyOn(time.Now())
	if settings.Date != "" && settings.Date != today.Date {
		return room.Setup{}, protocol.Errorf(protocol.DayOver, "the daily puzzle of %.20q cannot be played: today is %s in UTC", settings.Date, today.Date)
	}
	variant, err := game.Variant(game.Daily())
	var puzzle engine.Puzzle
	if err == nil {
		puzzle, err = variant.Generate(a.Store.DailySeed(game.Name(), today.Date), engine.AnyStart)
	}
	if err == nil {
		today.Practice, err = a.hasTried(player, game.Name(), today.Date)
	}
	if err != nil {
		a.Log.Error("the daily puzzle could not be made", "game", game.Name(), "error", err)
		return room.Setup{}, protocol.Errorf(protocol.Internal, "today's puzzle could not be made")
	}
	*settings = protocol.Settings{Game: game.Name(), Challenge: puzzle.Challenge(), Hints: new(false), Watch: protocol.WatchProgress}
	today.Try = uuid.NewString()
	return room.Setup{Daily: &today}, nil
}

func (a *Arranger) hasTried(player, game, date string) (bool, error) {
	id, err := uuid.Parse(player)
	if err != nil {
		return false, err
	}
	tries, err := a.Store.Page(storage.DailyTries(game, date), "", 1, id)
	return tries.Own != nil || tries.Tried, err
}
