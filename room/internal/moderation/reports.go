package moderation

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/storage"
)

const (
	reportPrefix = "report/"
	mostReports  = 1000
	// filedKey counts all the reports that there have been. Each new one changes it, so that two cannot both take the last place.
	filedKey = "reports filed"
)

// A Report is of a name, a line of chat, an event, a group or a result. Its words are the server's own copy. Who made it is not kept.
type Report struct {
	ID   string `json:"id"`
	Kind string `json:"kind"`
	// Player is whose name, line or run it is, or who organises the event or owns the group.
	Player string `json:"player,omitempty"`
	Name   string `json:"name,omitempty"`
	Text   string `json:"text,omitempty"`
	Room   string `json:"room,omitempty"`
	Event  string `json:"event,omitempty"`
	Group  string `json:"group,omitempty"`
	Result string `json:"result,omitempty"`
	// At is when it was first reported, and Count how often.
	At    int64 `json:"at"`
	Count int   `json:"count"`
	// Done has the kinds of act that the operator has taken on it. It stays open until it is dismissed, since one report may need several.
	Done []string `json:"done,omitempty"`
}

func reportsOf(player string) string { return document.Of(player) + reportPrefix }

// Subject is the same for all reports of one thing.
func (r Report) Subject() string {
	return hashOf(r.Kind + r.Player + r.Name + r.Text + r.Event + r.Result + r.Group)[:12]
}

// File stores a report. If one of the same thing is open, it adds to that one's count, unless its reporter is repeating themselves.
func (d Desk) File(ctx context.Context, report Report, repeated bool) error {
	report.ID = report.Subject()
	return document.Update(ctx, d.Store, func(tx *document.Tx) {
		earlier, known := document.Get[Report](tx, reportPrefix+report.ID)
		if known && repeated {
			return
		}
		if !known {
			filed, _ := document.Get[int](tx, filedKey)
			if tx.Put(filedKey, filed+1); len(tx.Span(storage.Span{Prefix: reportPrefix, Limit: mostReports})) == mostReports {
				tx.Refuse(&protocol.Error{
					Code: protocol.RateLimited, Reason: "reports_full", Most: mostReports,
					Message: fmt.Sprintf("the operator has %d reports to look at already: try again in a few days", mostReports),
				})
				return
			}
		}
		report.At, report.Count, report.Done = cmp.Or(earlier.At, d.Clock.Now().UnixMilli()), earlier.Count+1, earlier.Done
		if tx.Put(reportPrefix+report.ID, report); report.Player != "" {
			tx.Put(reportsOf(report.Player)+report.ID, true)
		}
	})
}

func noteOnReport(tx *document.Tx, act Act) {
	if report, open := document.Get[Report](tx, reportPrefix+act.Report); open && !slices.Contains(report.Done, act.Kind) {
		report.Done = append(report.Done, act.Kind)
		tx.Put(reportPrefix+act.Report, report)
	}
}

func closeReport(tx *document.Tx, id string) {
	if report, open := document.Get[Report](tx, reportPrefix+id); open {
		tx.Delete(reportPrefix + id)
		tx.Delete(reportsOf(report.Player) + id)
	}
}

// Reports returns those that are open: the most often made first, and then the oldest.
func (d Desk) Reports() ([]Report, error) {
	reports, err := latest[Report](d, reportPrefix, 0)
	slices.SortFunc(reports, func(a, b Report) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.At, b.At)) })
	return reports[:min(len(reports), shown)], err
}

// ReportsAbout returns those that are open about a player, as that player may see them.
func (d Desk) ReportsAbout(player string) (reports []Report, err error) {
	reports = []Report{}
	err = document.View(d.Store, func(tx *document.Tx) {
		for _, link := range tx.Span(storage.Span{Prefix: reportsOf(player)}) {
			report, _ := document.Get[Report](tx, reportPrefix+document.LastPart(link.Key))
			report.Room = "" // they may have come by a watch code, which must not lead to the room's own
			reports = append(reports, report)
		}
	})
	return reports, err
}

// Erase deletes the reports about a player. One about an event that outlasts them stays open, without their id. Their events must have been erased first.
func (d Desk) Erase(ctx context.Context, player string) error {
	return document.Update(ctx, d.Store, func(tx *document.Tx) {
		for _, link := range tx.Span(storage.Span{Prefix: reportsOf(player)}) {
			id := document.LastPart(link.Key)
			report, _ := document.Get[Report](tx, reportPrefix+id)
			if report.Event == "" || !director.Exists(d.Store, report.Event) {
				closeReport(tx, id)
				continue
			}
			report.Player = ""
			tx.Put(reportPrefix+id, report)
			tx.Delete(link.Key)
		}
	})
}
