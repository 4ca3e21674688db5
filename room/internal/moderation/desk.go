// Package moderation keeps what the operator decides and what players report: sign-ins, bans, reports, held runs, the site's own
// words, and the log of it all. It works on the store alone, so the command line and the admin page do the same.
package moderation

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/storage"
)

// A Desk is safe for concurrent use.
type Desk struct {
	Games engine.Games
	Store *storage.Store
	Log   *slog.Logger
	Clock *clock.Clock
}

// An Act is something that the operator does. docs/admin.md lists the kinds.
type Act struct {
	Kind string `json:"kind"`
	// Target is the id of a player, a result, an event, a group or a report, a room's code, or a name to block.
	Target string `json:"target,omitempty"`
	// Report is one that the act answers.
	Report string `json:"report,omitempty"`
	// Hours is how long a ban also bars the player's address, and Minutes how long it is until a restart.
	Hours   int   `json:"hours,omitempty"`
	Minutes int   `json:"minutes,omitempty"`
	Site    *Site `json:"site,omitempty"`
	// Was is the site as the operator had read it before editing. With it, only their edits are stored.
	Was *Site `json:"was,omitempty"`
}

// TargetID reads the id of a player or a result, which may be given as the whole address of its page.
func (a Act) TargetID() (uuid.UUID, error) {
	return uuid.Parse(strings.TrimSpace(document.LastPart(a.Target)))
}

// An Entry is a line of the log.
type Entry struct {
	At int64 `json:"at"`
	// By names a sign-in, or the command line.
	By     string `json:"by"`
	Kind   string `json:"kind"`
	Target string `json:"target,omitempty"`
}

const (
	logPrefix = "admin/log/"
	logLasts  = 365 * 24 * time.Hour
	// shown is how many of the log's lines, of the reports and of the bans are listed.
	shown = 100
)

func refuse(format string, args ...any) error {
	return protocol.Errorf(protocol.BadMessage, format, args...)
}

func notFound(format string, args ...any) error {
	return protocol.Errorf(protocol.NotFound, format, args...)
}

// Do carries out an act that concerns the store alone, and logs it.
func (d Desk) Do(ctx context.Context, by string, act Act) (err error) {
	switch act.Kind {
	case "ban", "unban", "blankName", "removeResult", "approve":
		err = d.doByID(ctx, act)
	case "removeRun":
		err = d.removeRun(ctx, act.Target)
	case "blankEvent", "removeEvent":
		if !director.Exists(d.Store, act.Target) {
			return notFound("there is no event %.40q: take its id from the address of its page", act.Target)
		}
		err = d.AskServer(ctx, storage.FollowUpKind(act.Kind), act.Target)
	case "removeGroup":
		if key := group.Key(act.Target); d.firstKey(key) != key {
			return notFound("there is no group %.40q: take its id from its report", act.Target)
		}
		err = d.AskServer(ctx, storage.RemoveGroup, act.Target)
	case "removeJob":
		err = d.removeJob(ctx, act.Target)
	case "dismiss":
		if key := reportPrefix + act.Target; d.firstKey(key) != key {
			return notFound("there is no report %.40q", act.Target)
		}
		err = document.Update(ctx, d.Store, func(tx *document.Tx) { closeReport(tx, act.Target) })
	case "site", "announce":
		err = d.setSite(ctx, act)
	case "blockName":
		err = d.blockName(ctx, act.Target)
	case "revoke":
		err = d.revoke(ctx, act.Target)
	default:
		return refuse("there is no act of the kind %.40q", act.Kind)
	}
	if err == nil {
		d.Note(ctx, by, act)
	}
	return err
}

// removeJob gives up a follow-up that cannot be done.
func (d Desk) removeJob(ctx context.Context, name string) error {
	if waiting, err := d.Store.FollowUps(); err != nil || !slices.Contains(waiting, name) {
		return cmp.Or(err, notFound("no job %.80q is waiting: take its name from the log or the admin page", name))
	}
	return d.Store.Update(ctx, storage.Update{Drop: []storage.FollowUp{storage.ParseFollowUp(name)}})
}

// AskServer queues a follow-up for the running server, or the next to run.
func (d Desk) AskServer(ctx context.Context, kind storage.FollowUpKind, id string) error {
	return d.Store.Update(ctx, storage.Update{Queue: []storage.FollowUp{{Kind: kind, ID: id}}})
}

// blankName also reaches a player who has no result, but is in an event.
func (d Desk) blankName(ctx context.Context, player uuid.UUID) error {
	err := d.Store.RemoveName(ctx, player)
	if errors.Is(err, storage.ErrNotFound) && d.firstKey(document.Of(player.String())) != "" {
		return d.AskServer(ctx, storage.AfterRemoveName, player.String())
	}
	return err
}

// firstKey returns that of the first document with a prefix, even one that cannot be read, or "".
func (d Desk) firstKey(prefix string) string {
	keys, _ := d.Store.DocumentKeys(storage.Span{Prefix: prefix, Limit: 1}, nil) // as if there were none
	return strings.Join(keys, "")
}

func (d Desk) doByID(ctx context.Context, act Act) error {
	id, err := act.TargetID()
	switch {
	case err != nil:
		return refuse("%.60q is not an id: take the UUID from the address of the result's or player's page", act.Target)
	case act.Kind == "ban":
		return d.ban(ctx, id, act.Hours)
	case act.Kind == "unban":
		return d.unban(ctx, id)
	case act.Kind == "blankName":
		return d.blankName(ctx, id)
	case act.Kind == "approve":
		return d.Store.Approve(ctx, id)
	}
	return d.Store.RemoveResult(ctx, id)
}

// removeRun takes RESULT/PLAYER.
func (d Desk) removeRun(ctx context.Context, target string) error {
	before, after, _ := strings.Cut(target, "/")
	result, resultErr := uuid.Parse(before)
	player, playerErr := uuid.Parse(after)
	if resultErr != nil || playerErr != nil {
		return refuse("%.80q is not a run: give the result's UUID, a slash and the player's UUID", target)
	}
	return d.Store.RemoveRun(ctx, result, player)
}

// Note logs an act that has been carried out, and marks the report that it answers. The act stands even if that fails, so it is not an error.
func (d Desk) Note(ctx context.Context, by string, act Act) {
	d.Log.Info("the operator has acted", "by", by, "kind", act.Kind, "target", act.Target)
	now := d.Clock.Now()
	err := document.Update(ctx, d.Store, func(tx *document.Tx) {
		noteOnReport(tx, act)
		tx.Put(fmt.Sprintf("%s%s/%.6s", logPrefix, document.Instant(now.UnixMilli()), rand.Text()), Entry{now.UnixMilli(), by, act.Kind, fmt.Sprintf("%.100s", act.Target)})
	})
	if err != nil {
		d.Log.Error("the act is missing from the admin page's log", "error", err)
	}
}

// Tidy deletes the log's old lines, and the bars on addresses that have run out.
func (d Desk) Tidy(ctx context.Context, now time.Time) error {
	return document.Update(ctx, d.Store, func(tx *document.Tx) {
		for _, old := range tx.Span(storage.Span{Prefix: logPrefix, Before: document.Instant(now.Add(-logLasts).UnixMilli()), Limit: 1000}) {
			tx.Delete(old.Key)
		}
		deleteFunc(tx, barPrefix, func(bar storage.Ban) bool { return bar.BarUntil < now.UnixMilli() })
	})
}

// deleteFunc deletes the documents under a prefix for whose values a test holds.
func deleteFunc[T any](tx *document.Tx, prefix string, unwanted func(T) bool) {
	for key, value := range document.All[T](tx, storage.Span{Prefix: prefix}) {
		if unwanted(value) {
			tx.Delete(key)
		}
	}
}

// latest returns the values of the last documents under a prefix, the last first.
func latest[T any](d Desk, prefix string, limit int) (values []T, err error) {
	values = []T{}
	err = document.View(d.Store, func(tx *document.Tx) {
		for _, value := range document.All[T](tx, storage.Span{Prefix: prefix, Backwards: true, Limit: limit}) {
			values = append(values, value)
		}
	})
	return values, err
}

// Entries returns the latest of the log, newest first.
func (d Desk) Entries() ([]Entry, error) { return latest[Entry](d, logPrefix, shown) }

// A Queue is what waits for the operator, and whom they have banned.
type Queue struct {
	Reports []Report      `json:"reports"`
	Held    []HeldRun     `json:"held"`
	Bans    []storage.Ban `json:"bans"`
}

// Queue returns the first reports, held runs and bans.
func (d Desk) Queue() (Queue, error) {
	reports, err := d.Reports()
	held, heldErr := d.heldRuns()
	bans, bansErr := d.Store.Bans()
	return Queue{reports, held, bans[:min(len(bans), shown)]}, errors.Join(err, heldErr, bansErr)
}

// RacersIn returns the standings of those whose records have a result, or none if it cannot be read.
func (d Desk) RacersIn(id uuid.UUID) []protocol.Standing {
	result, _, err := d.Store.ResultWithLogs(id)
	if err != nil {
		return nil
	}
	return slices.DeleteFunc(result.Standings, func(s protocol.Standing) bool { return s.Ghost || s.Erased || s.Bot && !result.Solo })
}

// StoredName is the one in a player's latest result, or "".
func (d Desk) StoredName(player uuid.UUID) string {
	if history, _ := d.Store.History(player, "", 1); len(history.Results) > 0 {
		return history.Results[0].Standing.Name
	}
	return ""
}
