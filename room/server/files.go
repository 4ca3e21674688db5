package server

import (
	"encoding/json"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/arrange"
	"github.com/flagrace/flagrace/room/internal/race"
)

func sendFile(c *fiber.Ctx, name string, file []byte) error {
	c.Attachment(name)
	c.Set(fiber.HeaderContentType, fiber.MIMEOctetStream)
	return c.Send(file)
}

// puzzleFile gives nothing away: whoever has a code can rebuild its puzzle.
func (s *server) puzzleFile(c *fiber.Ctx) error {
	puzzle, err := s.Games.Puzzle(challengeParam(c))
	if err != nil {
		return badChallenge(err)
	}
	exporter, ok := puzzle.(engine.Exporter)
	if !ok {
		return notFound("this game has no file format")
	}
	name, file := exporter.Export()
	return sendFile(c, name, file)
}

// A runExporter is a puzzle whose runs can be written as replay files.
type runExporter interface {
	ExportRun(run engine.Run, format string) (name string, file []byte, err error)
}

func (s *server) runFile(c *fiber.Ctx) error {
	recording, lineup, err := s.findRun(c)
	if err != nil {
		return err
	}
	exporter, ok := recording.Puzzle().(runExporter)
	if !ok {
		return notFound("this game has no file format")
	}
	name, file, err := exporter.ExportRun(recording.Run(lineup), c.Query("format", "evf"))
	if err != nil {
		return badRequest("%v", err)
	}
	return sendFile(c, name, file)
}

// A runImporter is a game that reads replay files. For a file that has no run, the puzzle is nil.
type runImporter interface {
	ImportRun(file []byte) (engine.Puzzle, engine.Run, error)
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
func (s *server) importFile(c *fiber.Ctx) (any, error) {
	game, err := s.gameParam(c)
	if err != nil {
		return nil, err
	}
	importer, ok := game.(engine.Importer)
	if !ok {
		return nil, notFound("this game has no file format")
	}
	var answer struct {
		protocol.Settings
		Run *importedRun `json:"run,omitempty"`
	}
	file := decodedBody(c)
	puzzle, err := importer.Import(file)
	if runs, ok := game.(runImporter); ok && err == nil {
		answer.Run, err = s.importRun(runs, file, c.Get(fiber.HeaderAcceptLanguage))
	}
	if err != nil {
		return nil, refusal(fiber.StatusBadRequest, protocol.BadFile, "%v", err)
	}
	answer.Settings, err = s.describeChallenge(puzzle.Challenge())
	answer.Challenge = puzzle.Challenge()
	return answer, err
}

func (s *server) importRun(game runImporter, file []byte, acceptLanguage string) (*importedRun, error) {
	puzzle, run, err := game.ImportRun(file)
	if puzzle == nil {
		return nil, err
	}
	run.Name = cleanName(decodedName(run.Name, acceptLanguage))
	recording, lineup, err := race.Imported(s.Games, puzzle.Challenge(), run)
	if err != nil {
		return nil, err
	}
	track, err := recording.Track(lineup)
	standing := lineup.Standings[0]
	imported := &importedRun{
		Won: standing.Status == protocol.Finished, TimeMs: standing.TimeMs, Name: run.Name, Recording: arrange.Recording(puzzle.Challenge(), run),
		Replay: protocol.Replay{Result: *recording.Result, Tracks: map[string]protocol.Track{standing.Player: track}}, Review: recording.Review(lineup),
	}
	_ = json.Unmarshal(imported.Review, &struct{ ThreeBV *int }{&imported.ThreeBV}) // a game without one leaves it 0
	return imported, err
}
