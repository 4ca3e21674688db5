package server

import (
	"time"

	"github.com/gofiber/fiber/v2"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/cluster"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/storage"
)

func (s *server) makeRooms() {
	config := hub.Config{
		Games: s.Games, Store: s.Store, Log: s.Log, Work: s.work, BotWork: s.newMeter(), PlayBot: s.playBot, CleanName: cleanName,
		MaxRooms: s.Limits.Rooms, MaxBots: s.Limits.Bots, BotsPerAddress: s.Limits.BotsPerAddress, RoomsPerAddress: s.Limits.RoomsPerAddress,
		Record: s.record, Doubted: s.doubted, GhostName: s.ghostName, Refused: s.refusals.count,
		Reserved: func(code string) bool { return s.events.Reserved(code) },
	}
	queue := &duel.Queue{Open: s.openDuel}
	if s.NATS.URL == "" {
		s.hub = hub.New(config)
		s.rooms = alone{s.hub, queue}
	} else {
		s.node = cluster.New(cluster.Config{NATS: cluster.Access(s.NATS), Store: s.Store, Log: s.Log, Announce: s.announce, Queue: queue, Answer: s.answerNode})
		config.Store, config.Taken = s.node.Rooms(), s.node.Taken
		s.hub = hub.New(config)
		s.rooms = clustered{s.node, s.hub}
	}
	s.ratings = duel.Ratings{Store: s.Store}
	s.events = director.New(director.Config{Games: s.Games, Store: s.Store, Rooms: s.rooms, Work: s.work, Log: s.Log, Called: s.tellCalled})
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

func (s *server) status() string {
	connected, saving := s.rooms.health()
	switch {
	case !connected:
		return "no_nats"
	case !saving:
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
		time.AfterFunc(cutOffGrace, func() {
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
