package httpapi

import (
	"cmp"
	"encoding/csv"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/group"
)

// classRoutes are a teacher's.
type classRoutes struct {
	groupRoutes
	practice practiceRoutes
}

// A pasted roster is text as it comes out of a spreadsheet or a register.
type pasted struct {
	Text string `json:"text"`
}

// readRoster stores nothing.
func (classRoutes) readRoster(c *fiber.Ctx, body pasted) (any, error) {
	hasSecret(c)
	return group.ReadRoster(body.Text), nil
}

// newPupils are made one for each name.
type newPupils struct {
	Names []string `json:"names"`
}

func (classRoutes) addPupils(_ *fiber.Ctx, m membership, body newPupils) error {
	var names []string
	for _, typed := range body.Names {
		name, cut := clean.Text(typed, clean.MaxPupilName)
		if cut {
			refusal := protocol.TooLong(protocol.BadMessage, "the name that begins "+strconv.Quote(name), clean.MaxPupilName)
			refusal.Detail = name
			return refusal
		} else if name != "" {
			names = append(names, name)
		}
	}
	return m.AddPupils(names)
}

// assignmentsOf returns a class's open events that have begun, in the order of their deadlines.
func (a classRoutes) assignmentsOf(m membership) ([]*event.Event, error) {
	events, err := a.eventsOf(m)
	events = slices.DeleteFunc(events, func(e *event.Event) bool { return e.InRounds() || e.State == protocol.EventWaiting })
	slices.SortFunc(events, func(a, b *event.Event) int { return cmp.Compare(a.Deadline, b.Deadline) })
	return events, err
}

func (a classRoutes) reportOf(m membership) (protocol.ClassReport, error) {
	events, err := a.assignmentsOf(m)
	if !m.Class {
		events = nil
	}
	report, marks := protocol.ClassReport{Assignments: []protocol.EventSummary{}, Pupils: []protocol.PupilReport{}}, make([]map[string]string, len(events))
	for i, e := range events {
		report.Assignments, marks[i] = append(report.Assignments, e.Summary()), e.Marks()
	}
	for _, pupil := range m.Members {
		if pupil.Owner || !m.Owns(m.player) && pupil.Player != m.player {
			continue
		}
		line := protocol.PupilReport{Player: pupil.Player, Name: pupil.Name, Marks: make([]string, len(events))}
		for i := range events {
			for _, player := range append([]string{pupil.Player}, pupil.Former...) {
				line.Marks[i] = cmp.Or(line.Marks[i], marks[i][player])
			}
			line.Solved += strings.Count(line.Marks[i], "1")
		}
		report.Pupils = append(report.Pupils, line)
	}
	return report, err
}

func (a classRoutes) report(_ *fiber.Ctx, m membership) (any, error) { return a.reportOf(m) }

// reportCSV has a column for each assignment, with the puzzles solved. The cell of a pupil who has not begun is empty.
func (a classRoutes) reportCSV(c *fiber.Ctx) error {
	m, err := a.owner(c)
	if err != nil {
		return err
	}
	sheet, badLocale := dialectOf(c)
	report, err := a.reportOf(m)
	if err = cmp.Or(badLocale, err); err != nil {
		return err
	}
	table := [][]string{{"name"}}
	for _, e := range report.Assignments {
		table[0] = append(table[0], sheet.text(e.Name)+" ("+m.Local(e.Deadline).Format(time.DateOnly)+")")
	}
	table[0] = append(table[0], "solved")
	for _, pupil := range report.Pupils {
		row := []string{sheet.text(pupil.Name)}
		for _, marks := range pupil.Marks {
			if row = append(row, ""); marks != "" {
				row[len(row)-1] = strconv.Itoa(strings.Count(marks, "1"))
			}
		}
		table = append(table, append(row, strconv.Itoa(pupil.Solved)))
	}
	c.Attachment("flagrace-" + m.ID + ".csv")
	return sheet.write(c, func(rows *csv.Writer) error { return rows.WriteAll(table) })
}

// borders are those that the class has met in all of its assignments.
func (a classRoutes) borders(_ *fiber.Ctx, m membership) (any, error) {
	if a.practice.teacher == nil {
		return nil, errNoPractice
	}
	events, err := a.assignmentsOf(m)
	return fiber.Map{"borders": a.practice.teacher.Memory(func(yield func(int64, string) bool) {
		for _, e := range events {
			for at, answers := range e.Answers() {
				if e.Settings.Game == a.practice.game && !yield(at, answers) {
					return
				}
			}
		}
	})}, err
}
