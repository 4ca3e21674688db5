package httpapi

import (
	"encoding/csv"
	"fmt"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/room/internal/event"
)

// eventCSV has a row for each entrant that the reader may see, with what they did in each round.
func (a eventRoutes) eventCSV(c *fiber.Ctx) error {
	sheet, err := dialectOf(c)
	if err != nil {
		return err
	}
	e, _, err := a.director.Read(eventID(c))
	if err != nil {
		return err
	}
	view := e.View(event.Viewer{Player: a.reader(c)}, a.clock.Millis())
	a.policy.Current().ScreenEvent(&view, e.Organisers)
	head := strings.Fields("rank name alias status points buchholz wins total_seconds")
	perRound := strings.Fields("rank status seconds progress rivals")
	fixed, names, cells := len(head), map[string]string{}, map[string][]string{}
	for round := range view.Round {
		for _, column := range perRound {
			head = append(head, fmt.Sprintf("round_%d_%s", round+1, column))
		}
	}
	number := func(x float64) string { return sheet.number(x, -1) }
	only := func(figure string, x float64) string {
		if e.Figure() != figure {
			return ""
		}
		return number(x)
	}
	for _, l := range view.Standings {
		names[l.Player], cells[l.Player] = l.Name, make([]string, len(head))
		copy(cells[l.Player], []string{
			strconv.Itoa(l.Rank), sheet.text(l.Name), sheet.text(l.Alias), l.Status, number(l.Points),
			only("buchholz", l.Buchholz), only("wins", float64(l.Wins)), only("total_seconds", float64(l.TimeMs)/1000),
		})
	}
	for _, p := range view.Pairings {
		for _, place := range p.Places {
			var rivals []string
			for _, player := range p.Players {
				if player != place.Player {
					rivals = append(rivals, names[player])
				}
			}
			copy(cells[place.Player][fixed+(p.Round-1)*len(perRound):], []string{
				strconv.Itoa(place.Rank), string(place.Status), number(float64(place.TimeMs) / 1000), sheet.number(place.Progress, 4), sheet.text(strings.Join(rivals, " / ")),
			})
		}
	}
	c.Attachment("flagrace-" + e.ID + ".csv")
	table := [][]string{head}
	for _, l := range view.Standings {
		table = append(table, cells[l.Player])
	}
	return sheet.write(c, func(rows *csv.Writer) error { return rows.WriteAll(table) })
}
