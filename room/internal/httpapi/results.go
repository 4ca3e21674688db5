package httpapi

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/storage"
)

// resultRoutes give a stored result, its replay, and each run's review and file.
type resultRoutes struct {
	auth
	meter
	sender
	tagger
	games    engine.Games
	policy   *moderation.Watcher
	director *director.Director
	reviews  *keptReviews
}

// A storedResult has its move logs still on disk, so that a request holds one board's at a time.
type storedResult struct {
	*protocol.Result
	logs map[string]storage.MoveLog
	// private is true of a classroom's.
	private bool
	// tag is that of the answer that is being made from it.
	tag string
}

// readResult refuses a result that is not open to the reader, who is "" if they are not known.
func (a resultRoutes) readResult(id uuid.UUID, reader string) (storedResult, error) {
	result, logs, err := a.store.ResultWithLogs(id)
	if err != nil {
		return storedResult{}, err
	} else if !race.MayRead(result, reader) && !a.organisesResult(reader, result.Result) {
		return storedResult{}, &protocol.Error{
			Code: protocol.NotAllowed, Reason: "private", Message: "this result is open only to those who were in its room: send your token as a bearer",
		}
	}
	private := result.Readers != nil
	result.Readers = nil
	return storedResult{Result: result, logs: logs, private: private}, nil
}

// lineup reads the moves of those who shared one board.
func (r storedResult) lineup(standings []protocol.Standing) (race.Lineup, error) {
	lineup := race.Lineup{Standings: standings, Moves: map[string][]protocol.TimedMove{}}
	for _, standing := range standings {
		if read := r.logs[standing.Player]; read != nil {
			moves, err := read()
			if err != nil {
				return lineup, err
			}
			lineup.Moves[standing.Player] = slices.Collect(moves)
		}
	}
	return lineup, nil
}

// write writes the [protocol.Result] with its moves.
func (r storedResult) write(out io.Writer) error {
	if err := writeUnclosed(out, "", r.Result); err != nil || len(r.logs) == 0 {
		return cmp.Or(err, writeText(out, "}"))
	}
	before := `,"moves":{`
	for _, player := range slices.Sorted(maps.Keys(r.logs)) {
		moves, err := r.logs[player]()
		if err != nil {
			return err
		}
		if err := cmp.Or(writeKey(out, before, player), writeArray(out, moves)); err != nil {
			return err
		}
		before = ","
	}
	return writeText(out, "}}")
}

// writeReplay writes the [protocol.Replay]. If that has more than mostBoards, its tracks have only their first views.
func (r storedResult) writeReplay(out io.Writer, games engine.Games, mostBoards int) error {
	sides := race.Sides(r.Standings)
	if len(sides) > mostBoards {
		r.logs = nil
	}
	recording, err := race.Rebuild(games, r.Result)
	if err != nil {
		return err
	}
	if err := cmp.Or(writeUnclosed(out, `{"result":`, r.Result), writeText(out, `},"tracks":{`)); err != nil {
		return err
	}
	before := ""
	byPlayer := func(a, b []protocol.Standing) int { return cmp.Compare(a[0].Player, b[0].Player) }
	for _, side := range slices.SortedFunc(slices.Values(sides), byPlayer) {
		lineup, err := r.lineup(side)
		if err != nil {
			return err
		}
		track, err := recording.Track(lineup)
		if err != nil {
			return err
		}
		if err := cmp.Or(writeKey(out, before, side[0].Player), writeUnclosed(out, "", track), writeText(out, "}")); err != nil {
			return err
		}
		before = ","
	}
	return writeText(out, "}}")
}

func (a resultRoutes) findResult(c *fiber.Ctx) (storedResult, error) {
	id, err := idParam(c, "result")
	if err != nil {
		return storedResult{}, err
	}
	result, err := a.readResult(id, a.reader(c))
	if errors.Is(err, storage.ErrNotFound) {
		err = notFound("there is no result %s", id)
	}
	for i := 0; err == nil && i < len(result.Standings); i++ {
		result.Standings[i].Name = a.policy.Current().PublicName(result.Standings[i].Name)
	}
	return result, err
}

var errNoMoves = protocol.Errorf(protocol.Expired, "this server no longer keeps the moves of a result so old")

// findOpenResult refuses a result whose moves cannot be had.
func (a resultRoutes) findOpenResult(c *fiber.Ctx) (storedResult, error) {
	result, err := a.findResult(c)
	switch {
	case err != nil:
	case result.Challenge == "" && result.Daily == nil:
		err = &protocol.Error{
			Code: protocol.Closed, Reason: "sealed", Message: "an event's puzzle stays closed until everyone who is to play it has had their time",
		}
	case result.Challenge == "":
		opens := time.UnixMilli(result.Daily.OpensAt).UTC().Format(time.RFC3339)
		err = protocol.Errorf(protocol.Closed, "a daily puzzle stays closed until its day is over, at %s", opens)
	case len(result.logs) == 0:
		err = errNoMoves
	}
	return result, err
}

// tagged makes a route of an answer that follows from a result. The result is read, and its reader checked, for every
// request. The tag is made from the result as that reader may now see it, and from which logs it still has: a log never changes.
func (a resultRoutes) tagged(find func(*fiber.Ctx) (storedResult, error), send func(*fiber.Ctx, storedResult) error) fiber.Handler {
	return func(c *fiber.Ctx) error {
		result, err := find(c)
		if err != nil {
			return err
		}
		if result.tag, err = a.tag(c, result.Result, slices.Sorted(maps.Keys(result.logs))); err != nil {
			return err
		}
		err = revalidate(c, result.tag, func(c *fiber.Ctx) error { return send(c, result) })
		if result.private {
			c.Set(fiber.HeaderCacheControl, "no-store") // pupils share browsers
		}
		return err
	}
}

func (a resultRoutes) result(c *fiber.Ctx, result storedResult) error {
	c.Response().Header.SetContentType(fiber.MIMEApplicationJSON)
	return a.sendStream(c, result.write, a.atDownloadPace)
}

func (a resultRoutes) replay(c *fiber.Ctx, result storedResult) error {
	mostBoards, err := strconv.Atoi(c.Query("mostBoards", strconv.Itoa(len(result.Standings))))
	if err != nil || mostBoards < 0 {
		return badRequest("mostBoards cannot be %.20q: give a whole number from 0, or leave it out for every move", c.Query("mostBoards"))
	}
	c.Response().Header.SetContentType(fiber.MIMEApplicationJSON)
	if leaders, err := boolQuery(c, "leaders"); err != nil {
		return err
	} else if leaders {
		return a.leadersReplay(c, result)
	}
	return a.sendStream(c, func(out io.Writer) error { return result.writeReplay(out, a.games, mostBoards) }, a.meteredPace(a.job(c, quota.Solving)))
}

// leadersReplay has the first two boards alone. It is kept as a review is, since a whole crowd asks for it at once.
func (a resultRoutes) leadersReplay(c *fiber.Ctx, result storedResult) error {
	const boards = 2
	key := "leaders " + result.tag
	if kept := a.reviews.find(key); kept != nil {
		return c.Send(kept)
	}
	return a.solving(func(c *fiber.Ctx) error {
		var out bytes.Buffer
		sides := race.Sides(result.Standings)
		result.Standings = slices.Concat(sides[:min(len(sides), boards)]...)
		if err := result.writeReplay(&out, a.games, boards); err != nil {
			return err
		}
		a.reviews.keep(key, out.Bytes())
		return c.Send(out.Bytes())
	})(c)
}

// findRun reads the moves on the board of the player in a request's path.
func (a resultRoutes) findRun(c *fiber.Ctx, result storedResult) (recording race.Recording, lineup race.Lineup, err error) {
	standing, found := result.StandingOf(c.Params("player"))
	if !found {
		return recording, lineup, notFound("player %.60q did not race in this result", c.Params("player"))
	}
	lineup, err = result.lineup(slices.DeleteFunc(slices.Clone(result.Standings), func(other protocol.Standing) bool {
		return other != standing && (other.Team == 0 || other.Team != standing.Team)
	}))
	if err == nil {
		recording, err = race.Rebuild(a.games, result.Result)
	}
	return recording, lineup, err
}

func (a resultRoutes) review(c *fiber.Ctx, result storedResult) error {
	c.Response().Header.SetContentType(fiber.MIMEApplicationJSON)
	if review := a.reviews.find(result.tag); review != nil {
		return c.Send(review)
	}
	return a.solving(func(c *fiber.Ctx) error {
		recording, lineup, err := a.findRun(c, result)
		if err != nil {
			return err
		}
		review := recording.Review(lineup)
		a.reviews.keep(result.tag, review)
		return c.Send(review)
	})(c)
}

// organisesResult reports whether a player runs the event that a result is of.
func (a resultRoutes) organisesResult(player, result string) bool {
	heads, _ := a.director.Linked(result, 1) // or else it stays closed to them
	return len(heads) > 0 && heads[0].Organises(player)
}

func (a resultRoutes) runFile(c *fiber.Ctx, result storedResult) error {
	return a.solving(func(c *fiber.Ctx) error {
		recording, lineup, err := a.findRun(c, result)
		if err != nil {
			return err
		}
		files := a.games.Features(recording.Result.Settings.Game).Files
		if files == nil {
			return errNoFiles
		}
		name, file, err := files.ExportRun(recording.Puzzle(), recording.Run(lineup), c.Query("format"))
		if err != nil {
			return badRequest("%v", err)
		}
		return sendFile(c, name, file)
	})(c)
}
