package server

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/document"
	"github.com/flagrace/flagrace/room/internal/event"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

var errUpgrading = protocol.Errorf(protocol.Unavailable, "this needs every server of the service to be there and upgraded: try again later")

// record stores what a room reports.
func (s *server) record(ctx context.Context, report *room.Report) (receipt room.Receipt, err error) {
	if upgraded := s.rooms.Upgraded(); !upgraded && report.Series != nil {
		return receipt, nil // its next round will tell of this one too
	} else if !upgraded {
		return receipt, errUpgrading
	}
	switch s.rooms.CatchUp(); {
	case report.Duel != nil:
		return s.ratings.Record(ctx, report.Duel, time.Now())
	case report.Heat != nil:
		return receipt, s.events.RecordHeat(ctx, report.Heat)
	}
	receipt.Event, err = s.events.KeepSeries(ctx, report.Series)
	return receipt, err
}

const todoEvery = 250 * time.Millisecond

// keepUp brings ratings and events into line with the erasures and removals that the store has made, and sockets with the operator's settings, until ctx is done.
func (s *server) keepUp(ctx context.Context) {
	hourly := time.NewTicker(time.Hour)
	defer hourly.Stop()
	for wait := time.Duration(0); ; {
		select {
		case <-time.After(wait):
		case now := <-hourly.C:
			if s.rooms.Directs() {
				_ = s.desk.Tidy(ctx, now) // or else in an hour
			}
		case <-ctx.Done():
			return
		}
		wait = todoEvery
		s.followSettings()
		if todo, _ := s.Store.Documents(storage.Span{Prefix: "todo/", Limit: 1}); len(todo) == 0 || !s.rooms.Directs() {
			continue
		}
		if err := s.doTodo(ctx, "todo/"); err != nil && ctx.Err() == nil {
			s.Log.Error("a removal has not reached ratings and events, and will be tried again", "error", err)
			wait = 5 * time.Second
		}
	}
}

// doTodo acts on the store's notes that have a prefix. It can be repeated, or done by two nodes at once.
func (s *server) doTodo(ctx context.Context, prefix string) error {
	todo, err := s.Store.Documents(storage.Span{Prefix: prefix})
	for i := 0; i < len(todo) && err == nil; i++ {
		switch kind, id, _ := strings.Cut(strings.TrimPrefix(todo[i].Key, "todo/"), "/"); kind {
		case "erase":
			err = cmp.Or(s.events.Erase(ctx, id), s.ratings.Erase(ctx, id), s.desk.Erase(ctx, id))
		case "remove name":
			err = cmp.Or(s.events.Rename(ctx, id, unnamed), s.ratings.Rename(ctx, id, unnamed))
		case "remove result":
			err = cmp.Or(s.events.RemoveResult(ctx, id), s.ratings.RemoveResult(ctx, id))
		case "withdraw":
			err = s.events.Withdraw(ctx, id)
		case "blankEvent":
			err = s.events.Blank(ctx, id)
		case "removeEvent":
			err = s.events.Delete(ctx, id, func(*event.Event) bool { return true })
		}
		if err == nil || errors.Is(err, director.ErrNoEvent) {
			err = document.Update(ctx, s.Store, func(tx *document.Tx) error {
				tx.Delete(todo[i].Key)
				return nil
			})
		}
	}
	return err
}
