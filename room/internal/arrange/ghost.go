package arrange

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/internal/room"
)

// Ghost looks up the run that the settings name, and puts its challenge in them, and its mine rule unless they have one. It may be slow.
func (a *Arranger) Ghost(settings *protocol.Settings) (room.Setup, *protocol.Error) {
	run := *settings.Ghost
	if run.Recording != "" {
		return a.recordedGhost(settings)
	}
	missing := protocol.Errorf(protocol.NoSuchGhost, "this server has no such run to race: leave out ghost to play the challenge alone")
	id, err := uuid.Parse(run.Result)
	if err != nil {
		return room.Setup{}, missing
	}
	result, logs, err := a.Store.ResultWithLogs(id)
	if err != nil || logs[run.Player] == nil {
		return room.Setup{}, missing
	}
	standing, found := result.StandingOf(run.Player)
	if found {
		standing.Name, found = a.Names.GhostName(standing)
	}
	moves, err := logs[run.Player]()
	if !found || err != nil || standing.Ghost || standing.Bot || standing.Team != 0 || result.Readers != nil {
		return room.Setup{}, missing
	}
	settings.OnMine = cmp.Or(settings.OnMine, result.Settings.OnMine)
	return room.Setup{Ghost: &race.Ghost{
		Player: uuid.NewSHA1(id, []byte(run.Player)).String(), From: protocol.Run{Result: result.Result, Player: run.Player},
		Standing: standing, Start: result.Start, Moves: slices.Collect(moves),
	}}, a.useChallenge(settings, result.Challenge)
}

// useChallenge puts a ghost's challenge in the settings, unless they name another.
func (a *Arranger) useChallenge(settings *protocol.Settings, challenge string) *protocol.Error {
	if settings.Challenge != "" && a.tidy(settings.Challenge) != challenge {
		return protocol.Errorf(protocol.BadSettings, "the ghost ran another puzzle than the challenge: leave out one of them")
	}
	settings.Challenge = challenge
	return nil
}

// tidy returns a challenge as results have it, or "" if it is not one.
func (a *Arranger) tidy(typed string) string {
	puzzle, err := a.Games.Puzzle(typed)
	if err != nil {
		return ""
	}
	return puzzle.Challenge()
}
