package httpapi

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/devices"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// exportRoutes give a player all that is stored about them.
type exportRoutes struct {
	resultRoutes
	records  recordRoutes
	practice practiceRoutes
	desk     moderation.Desk
	groups   group.Registry
	devices  devices.Devices
}

// export streams, since a player may have any number of results.
func (a exportRoutes) export(c *fiber.Ctx) error {
	player, err := a.bearer(c)
	if err != nil {
		return err
	}
	sheet, err := dialectOf(c)
	if err != nil {
		return err
	}
	writeCSV := func(out io.Writer, player uuid.UUID) error {
		return sheet.write(out, func(rows *csv.Writer) error { return a.writeRows(rows, sheet, player) })
	}
	format := c.Query("format", "json")
	write, ok := map[string]func(io.Writer, uuid.UUID) error{"json": a.writeJSON, "csv": writeCSV}[format]
	if !ok {
		return badRequest("format cannot be %.20q: choose json or csv", format)
	}
	if err = a.sendStream(c, func(out io.Writer) error { return write(out, player) }, a.atDownloadPace); err == nil {
		c.Attachment("flagrace-results." + format)
	}
	return err
}

func eachSummary(read historyReader, player uuid.UUID, visit func(protocol.Summary) error) error {
	for page, first := (protocol.History{}), true; first || page.Next != ""; first = false {
		var err error
		if page, err = read(player, page.Next, largestPage); err != nil {
			return err
		}
		for _, summary := range page.Results {
			if err := visit(summary); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeJSON has the statistics and the borders too, since they still count results that have expired.
func (a exportRoutes) writeJSON(out io.Writer, player uuid.UUID) error {
	profile, err := a.store.Profile(player)
	borders, bordersErr := a.practice.bordersOf(player)
	head := fiber.Map{"player": player, "stats": profile.Stats, "borders": borders}
	if err := cmp.Or(err, bordersErr, a.addDocuments(head, player.String())); err != nil {
		return err
	}
	if err := cmp.Or(writeUnclosed(out, "", head), writeText(out, `,"results":[`)); err != nil {
		return err
	}
	before := "\n"
	err = eachSummary(a.store.History, player, func(summary protocol.Summary) error {
		result, err := a.readResult(uuid.MustParse(summary.Result), player.String())
		if errors.Is(err, storage.ErrNotFound) {
			return nil // erased meanwhile
		} else if err != nil {
			return err
		}
		err, before = cmp.Or(writeText(out, before), result.write(out)), ",\n"
		return err
	})
	if err != nil {
		return err
	}
	return writeText(out, "\n]}\n")
}

// addDocuments adds to an export a player's ratings and duels, their own part in each of their events, and what the operator has about them.
func (a exportRoutes) addDocuments(to fiber.Map, player string) (err error) {
	duels, events := map[string][]protocol.Duel{}, []protocol.Event{}
	for _, game := range a.games {
		all, err := a.records.ratings.Latest(player, game.Name(), true)
		if duels[game.Name()] = all.Duels; err != nil {
			return err
		}
	}
	heads, err := a.director.Linked(player, 0)
	if err != nil {
		return err
	}
	for _, head := range heads {
		if e, _, err := a.director.Read(head.ID); err == nil { // or it has been deleted meanwhile
			view := e.View(event.Viewer{Player: player}, a.records.clock.Millis())
			view.Standings = slices.Clone(slices.DeleteFunc(view.Standings, func(l protocol.EventStanding) bool { return l.Player != player }))
			view.Pairings = slices.Clone(slices.DeleteFunc(view.Pairings, func(p protocol.Pairing) bool { return !slices.Contains(p.Players, player) }))
			events = append(events, view)
		}
	}
	var reportsErr, leavingErr, groupsErr, passkeysErr error
	to["groups"], groupsErr = a.groups.Export(player)
	to["passkeys"], passkeysErr = a.devices.Passkeys(player)
	to["reports"], reportsErr = a.desk.ReportsAbout(player)
	to["erasedAt"] = a.desk.ErasedAt(player)
	to["leftDuels"], leavingErr = a.records.ratings.LeavingOf(player)
	_, to["banned"] = a.store.Banned(player)
	to["duels"], to["events"] = duels, events
	to["ratings"], err = a.records.ratingsOf(player)
	return cmp.Or(reportsErr, leavingErr, groupsErr, passkeysErr, err)
}

func (a exportRoutes) writeRows(rows *csv.Writer, sheet dialect, player uuid.UUID) error {
	_ = rows.Write(strings.Fields("result ended_at game category name solo racers rank status time_ms progress mines hints ranked daily challenge assisted practice " +
		"3bv 3bv_cleared 3bv_per_second clicks efficiency no_flags"))
	return eachSummary(a.store.History, player, func(summary protocol.Summary) error {
		standing, daily := summary.Standing, ""
		if summary.Daily != nil {
			daily = summary.Daily.Date
		}
		return rows.Write(append([]string{
			summary.Result, time.UnixMilli(summary.EndedAt).UTC().Format(time.RFC3339), summary.Game, summary.Category,
			sheet.text(standing.Name), strconv.FormatBool(summary.Solo), strconv.Itoa(summary.Racers), strconv.Itoa(standing.Rank),
			string(standing.Status), strconv.FormatInt(standing.TimeMs, 10), sheet.number(standing.Progress, 4),
			strconv.Itoa(standing.Mines), strconv.Itoa(standing.Hints), strconv.FormatBool(standing.Ranked), daily, summary.Challenge,
			strconv.FormatBool(standing.Assisted), strconv.FormatBool(summary.Daily != nil && summary.Daily.Practice),
		}, figureCells(sheet, summary.Figures)...))
	})
}

// figureCells are empty for a run that has no figures.
func figureCells(sheet dialect, f *protocol.Figures) []string {
	if f == nil {
		return make([]string, 6)
	}
	return []string{
		strconv.Itoa(f.ThreeBV), strconv.Itoa(f.Cleared), sheet.number(f.PerSecond, 4),
		strconv.Itoa(f.Clicks), sheet.number(f.Efficiency, 4), strconv.FormatBool(f.NoFlags),
	}
}
