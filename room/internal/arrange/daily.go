package arrange

import (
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
	today := protocol.DailyOn(a.Clock.Now())
	if settings.Date != "" && settings.Date != today.Date {
		return room.Setup{}, protocol.Errorf(protocol.DayOver, "the daily puzzle of %.20q cannot be played: today is %s in UTC", settings.Date, today.Date)
	}
	puzzle, err := a.dailyPuzzle(game, today.Date)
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

// dailyPuzzle uses the game's newest generator, unless the day began on an earlier release.
func (a *Arranger) dailyPuzzle(game engine.Game, date string) (engine.Puzzle, error) {
	variant, err := game.Variant(game.Daily())
	if err != nil {
		return nil, err
	}
	seed := a.Store.DailySeed(game.Name(), date)
	if newer := variant.Newer(); newer != nil {
		older, err := a.beganWith(seed, game.Name(), date)
		if err != nil {
			return nil, err
		} else if !older {
			variant, seed = newer, seed.Next() // another seed, so that a result's commitment tells the two apart
		}
	}
	return variant.Generate(seed, engine.AnyStart)
}

// beganWith reports whether a day's puzzle has that seed. Until a try has ended, it goes by when the file was upgraded.
func (a *Arranger) beganWith(seed engine.Seed, game, date string) (bool, error) {
	tries, err := a.Store.Page(storage.DailyTries(game, date), "", 1, uuid.Nil)
	if err == nil && len(tries.Rows) > 0 {
		id, _ := uuid.Parse(tries.Rows[0].Result)
		if result, _, err := a.Store.ResultWithLogs(id); err == nil {
			return result.Commitment == seed.Commitment(), nil
		}
	}
	return a.Store.UpgradedOn(date)
}

func (a *Arranger) hasTried(player, game, date string) (bool, error) {
	id, err := uuid.Parse(player)
	if err != nil {
		return false, err
	}
	tries, err := a.Store.Page(storage.DailyTries(game, date), "", 1, id)
	return tries.Own != nil || tries.Tried, err
}
