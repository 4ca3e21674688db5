package service

import (
	"context"
	"encoding/json"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/storage"
)

type alone struct {
	*match.Queue
	hub     *hub.Hub
	store   *storage.Store
	process Process
}

// Alone returns the service of a server that is in no cluster. It sets the config's store.
func Alone(config hub.Config, store *storage.Store) Service {
	config.Store = hub.OwnStore{Store: store}
	rooms := hub.New(config)
	return &alone{Queue: match.New(match.HubRooms{Hub: rooms}, config.Supervisor), hub: rooms, store: store}
}

func (a *alone) Open(_ context.Context, process Process) error {
	a.process = process
	if place, _, _ := a.store.Position(); place.Partial() {
		return storage.ErrPartial
	}
	rooms, err := a.store.Rooms()
	for code, pages := range rooms {
		a.hub.Restore(code, pages)
	}
	if len(rooms) > 0 {
		a.hub.Log.Info("rooms were restored", "rooms", a.hub.Rooms())
	}
	return err
}

func (*alone) Await(context.Context, func()) bool { return true }
func (*alone) Directs() bool                      { return true }
func (*alone) Shared() bool                       { return false }
func (*alone) CatchUp()                           {}
func (*alone) Whole() bool                        { return true }

func (a *alone) Hub() *hub.Hub                       { return a.hub }
func (a *alone) Close()                              { a.hub.Close() }
func (a *alone) Health() (_, saving bool)            { return true, !a.hub.Health().Failing }
func (a *alone) Visit(sink hub.Sink) Visitor         { return a.hub.Visit(sink) }
func (a *alone) Listings() []protocol.Listing        { return a.hub.Listings() }
func (a *alone) Shut(code string) bool               { return a.hub.Shut(code) }
func (a *alone) FreeCode() (string, *protocol.Error) { return a.hub.FreeCode() }

func (a *alone) Book(b hub.Booking) (room.Attendance, *protocol.Error) { return a.hub.Book(b) }

func (a *alone) Erase(player string) error {
	a.hub.Erase(player)
	return nil
}

func (a *alone) AskAll(question json.RawMessage) map[string]json.RawMessage {
	answer, _ := json.Marshal(a.process.Answer(question)) // one that cannot be encoded counts as none
	return map[string]json.RawMessage{"": answer}
}
