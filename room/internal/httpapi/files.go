package httpapi

import (
	"encoding/json"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/race"
)

var errNoFiles = notFound("this game has no file format")

func sendFile(c *fiber.Ctx, name string, file []byte) error {
	c.Attachment(name)
	c.Set(fiber.HeaderContentType, fiber.MIMEOctetStream)
	return c.Send(file)
}

// puzzleFile gives nothing away: whoever has a code can rebuild its puzzle.
func (a puzzleRoutes) puzzleFile(c *fiber.Ctx) error {
	recipe, err := a.games.Challenge(challengeParam(c), nil)
	if err != nil {
		return badChallenge(err)
	}
	files := a.games.Features(recipe.Game).Files
	if files == nil {
		return errNoFiles
	}
	puzzle, err := recipe.Generate()
	if err != nil {
		return badChallenge(err)
	}
	name, file := files.Export(puzzle)
	return sendFile(c, name, file)
}

// An imported file is a challenge, and has a run if it is a replay.
type imported struct {
	protocol.Settings
	Run *importedRun `json:"run,omitempty"`
}

// An importedRun is all that a page needs to show a replay file, and to race it.
type importedRun struct {
	Won     bool   `json:"won"`
	TimeMs  int64  `json:"timeMs"`
	ThreeBV int    `json:"threeBV"`
	Name    string `json:"name"`
	// Recording goes in a room's settings, as the ghost's. It is absent for a run that is too long.
	Recording string          `json:"recording,omitempty"`
	Replay    protocol.Replay `json:"replay"`
	Review    json.RawMessage `json:"review"`
}

// importFile turns a file into a challenge, and stores nothing.
func (a puzzleRoutes) importFile(c *fiber.Ctx, game engine.Game) (any, error) {
	files := game.Features().Files
	if files == nil {
		return nil, errNoFiles
	}
	var answer imported
	file := decodedBody(c)
	puzzle, err := files.Import(file)
	if err == nil {
		answer.Run, err = a.importRun(files, file, c.Get(fiber.HeaderAcceptLanguage))
	}
	if err != nil {
		return nil, protocol.Errorf(protocol.BadFile, "%v", err)
	}
	answer.Settings, err = settingsFor(a.games, puzzle)
	return answer, err
}

func (a puzzleRoutes) importRun(files engine.Filer, file []byte, acceptLanguage string) (*importedRun, error) {
	puzzle, run, err := files.ImportRun(file)
	if puzzle == nil {
		return nil, err
	}
	run.Name = clean.Name(decodedName(run.Name, acceptLanguage))
	recording, lineup, err := race.Imported(a.games, puzzle.Challenge(), run)
	if err != nil {
		return nil, err
	}
	track, err := recording.Track(lineup)
	standing := lineup.Standings[0]
	found := &importedRun{
		Won: standing.Status == protocol.Finished, TimeMs: standing.TimeMs, Name: run.Name, Recording: arrange.Recording(puzzle.Challenge(), run),
		Replay: protocol.Replay{Result: *recording.Result, Tracks: map[string]protocol.Track{standing.Player: track}}, Review: recording.Review(lineup),
	}
	if measurer := a.games.Features(recording.Result.Settings.Game).Figures; measurer != nil {
		found.ThreeBV = measurer.Measure(puzzle.Solution())(nil).Needed
	}
	return found, err
}
