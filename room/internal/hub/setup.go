package hub

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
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
		return room.Setup{Bot: uuid.NewString()}, v.hub.refusesBot(v.who.Address)
	default:
		return room.Setup{}, nil
	}
	switch {
	case settings.Daily && (!solo || settings.Challenge != "" || settings.Ghost != nil):
		return room.Setup{}, protocol.Errorf(protocol.BadSettings, "a daily puzzle is played alone: ask for it in create, with solo and no challenge")
	case settings.Daily:
		return v.hub.daily(settings, v.who.Player)
	case settings.Ghost != nil:
		v.hub.Work.Run(v.hub.life, v.payer(), func() { setup, refusal = v.hub.ghost(settings) })
	}
	return setup, refusal
}

func (h *Hub) ghost(settings *protocol.Settings) (room.Setup, *protocol.Error) {
	run := *settings.Ghost
	missing := protocol.Errorf(protocol.NoSuchGhost, "this server has no such run to race: leave out ghost to play the challenge alone")
	id, err := uuid.Parse(run.Result)
	if err != nil {
		return room.Setup{}, missing
	}
	result, logs, err := h.Store.ResultWithLogs(id)
	if err != nil || logs[run.Player] == nil {
		return room.Setup{}, missing
	}
	standing, found := result.StandingOf(run.Player)
	moves, err := logs[run.Player]()
	if !found || err != nil || standing.Ghost || standing.Bot {
		return room.Setup{}, missing
	}
	if settings.Challenge != "" && h.tidy(settings.Challenge) != result.Challenge {
		return room.Setup{}, protocol.Errorf(protocol.BadSettings, "the ghost ran another puzzle than the challenge: leave out one of them")
	}
	settings.Challenge = result.Challenge
	return room.Setup{Ghost: &room.Ghost{
		Player: uuid.NewSHA1(id, []byte(run.Player)).String(), From: protocol.Run{Result: result.Result, Player: run.Player},
		Standing: standing, Start: result.Start, Moves: slices.Collect(moves),
	}}, nil
}

// tidy returns a challenge as results have it, or "" if it is not one.
func (h *Hub) tidy(typed string) string {
	puzzle, err := h.Games.Puzzle(typed)
	if err != nil {
		return ""
	}
	return puzzle.Challenge()
}

// daily replaces the settings, so that everyone plays by the same ones.
func (h *Hub) daily(settings *protocol.Settings, player string) (room.Setup, *protocol.Error) {
	game, err := h.Games.Find(settings.Game)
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
		puzzle, err = variant.Generate(h.Store.DailySeed(game.Name(), today.Date), engine.AnyStart)
	}
	if err == nil {
		today.Practice, err = h.hasTried(player, game.Name(), today.Date)
	}
	if err != nil {
		h.Log.Error("the daily puzzle could not be made", "game", game.Name(), "error", err)
		return room.Setup{}, protocol.Errorf(protocol.Internal, "today's puzzle could not be made")
	}
	*settings = protocol.Settings{Game: game.Name(), Challenge: puzzle.Challenge(), Hints: new(false), Watch: protocol.WatchProgress}
	today.Try = uuid.NewString()
	return room.Setup{Daily: &today}, nil
}

func (h *Hub) hasTried(player, game, date string) (bool, error) {
	id, err := uuid.Parse(player)
	if err != nil {
		return false, err
	}
	tries, err := h.Store.Page(storage.DailyTries(game, date), "", 1, id)
	return tries.Own != nil || tries.Tried, err
}

// beginDaily records a try before anything of the puzzle is sent, so that
// looking and then leaving is not free.
func (v *Visitor) beginDaily(game string, daily protocol.Daily) *protocol.Error {
	ctx, cancel := context.WithTimeout(context.Background(), saveTimeout)
	defer cancel()
	row := protocol.Row{Player: v.who.Player, Name: v.who.Name, Status: protocol.Playing, At: time.Now().UnixMilli()}
	if err := v.hub.Store.BeginDaily(ctx, game, daily, row); errors.Is(err, ErrCutOff) {
		return ErrCutOff
	} else if err != nil {
		v.hub.Log.Error("a daily try was not recorded", "error", err)
		return protocol.Errorf(protocol.Internal, "the server cannot record a daily try just now: try again later")
	}
	return nil
}
