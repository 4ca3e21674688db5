package server

import (
	"context"
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/match"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/room/internal/upkeep"
	"github.com/flagrace/flagrace/storage"
)

func (s *server) makeRooms() {
	config := hub.Config{
		Games: s.Games, Store: s.Store, Log: s.Log, Clock: s.clock, Quota: s.quota, Supervisor: s.supervisor,
		PlayBot: s.playBot, CleanName: cleanName, Record: s.record, Doubted: s.doubted, GhostName: s.ghostName,
		Reserved: func(code string) bool { return s.events.Reserved(code) },
	}
	if s.NATS.URL == "" {
		s.hub = hub.New(config)
		s.rooms = alone{s.hub, match.New(match.HubRooms{Hub: s.hub}, s.supervisor)}
	} else {
		s.node = cluster.New(cluster.Config{NATS: cluster.Access(s.NATS), Store: s.Store, Log: s.Log, Supervisor: s.supervisor, Announce: s.announce, Answer: s.answerNode})
		config.Store, config.Taken = s.node.Rooms(), s.node.Taken
		s.hub = hub.New(config)
		s.rooms = clustered{s.node, s.hub}
	}
	s.events = director.New(director.Config{
		Games: s.Games, Store: s.Store, Rooms: s.rooms, Clock: s.clock, Quota: s.quota, Supervisor: s.supervisor, Log: s.Log,
		Called: s.tellCalled, Changed: s.feed.Changed,
	})
	s.upkeep = &upkeep.Upkeep{
		Store: s.Store, Events: s.events, Ratings: s.ratings, Desk: s.desk, Hub: s.hub, Clock: s.clock, Supervisor: s.supervisor, Log: s.Log,
		CloseRoom: func(code string) { s.closeRoom(code) }, Removed: func(work supervise.Work) { s.askNodes(question{Kind: "retry", Work: work}) },
		Unnamed: unnamed, KeepReplays: s.KeepReplays, KeepUnranked: s.KeepUnranked,
	}
}

var errUpgrading = protocol.Errorf(protocol.Unavailable, "this needs every server of the service to be there and upgraded: try again later")

func (s *server) record(ctx context.Context, report *room.Report) (receipt room.Receipt, err error) {
	if upgraded := s.rooms.Upgraded(); !upgraded && report.Series != nil {
		return receipt, nil // its next round will tell of this one too
	} else if !upgraded {
		return receipt, errUpgrading
	}
	return s.upkeep.Record(ctx, report)
}

func (s *server) openRooms() error {
	if s.node != nil {
		return s.node.Join(s.stopping, s.hub)
	}
	if place, _, _ := s.Store.Place(); place.Partial() {
		return storage.ErrPartial
	}
	rooms, err := s.Store.Rooms()
	for code, pages := range rooms {
		s.hub.Restore(code, pages)
	}
	if len(rooms) > 0 {
		s.Log.Info("rooms were restored", "rooms", s.hub.Rooms())
	}
	return err
}

// awaitRooms waits for a node that is founding its cluster, fetching its records or looking for NATS.
// It reports false if the server stops first.
func (s *server) awaitRooms() bool {
	if s.node == nil {
		return true
	}
	await := func(event <-chan struct{}) bool {
		select {
		case <-event:
			return true
		case <-s.stopping.Done():
			return false
		}
	}
	if !await(s.node.Tried()) {
		return false
	}
	select {
	case <-s.node.Ready():
	default:
		if s.Waiting != nil {
			s.Waiting()
		}
	}
	return await(s.node.Ready())
}

func (s *server) closeRooms() {
	if s.hub.Close(); s.node != nil {
		s.node.Close()
	}
}

// statusNames are all that [server.status] can give.
var statusNames = []string{"ok", "not_saving", "no_nats"}

func (s *server) status() string {
	connected, saving := s.rooms.health()
	switch {
	case !connected:
		return "no_nats"
	case !saving, s.Store.Failing() != nil:
		return "not_saving"
	}
	return "ok"
}

// needsKey refuses a request until a node has its cluster's records, and the key by which it knows players.
func (s *server) needsKey(c *fiber.Ctx) error {
	if !s.rooms.Whole() {
		return hub.ErrCutOff
	}
	return c.Next()
}

// needsRecords has a request see what any node has announced before it.
func (s *server) needsRecords(c *fiber.Ctx) error {
	s.rooms.CatchUp()
	return c.Next()
}

// announce tells the players that the node has lost or regained its cluster.
func (s *server) announce(available bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cutOff == !available {
		return
	}
	s.cutOff = !available
	for se := range s.sessions {
		if se.greeted.Load() {
			se.tellService()
		}
	}
}

// cutOffGrace is how long a node that is cut off keeps a socket. Coming back, it may reach a sound one.
const cutOffGrace = 3 * time.Second

// tellService needs the server's lock.
func (se *session) tellService() {
	if se.reply(nil, &protocol.Service{Available: !se.cutOff}); se.cutOff {
		se.supervisor.After(cutOffGrace, connectionWork, func() {
			se.mu.Lock()
			defer se.mu.Unlock()
			if se.cutOff {
				se.out.Close(hub.CloseMoved, "this server is cut off: try another")
			}
		})
	}
}

func (se *session) warnIfCutOff() {
	se.mu.Lock()
	defer se.mu.Unlock()
	if se.cutOff {
		se.tellService()
	}
}
