// Package socket is the WebSocket side of the server. A session decodes each request of one connection, cleans it, passes
// it on to the rooms as one call, and queues what goes out. It holds no rule of a room or a game.
package socket

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/duel"
	"github.com/flagrace/flagrace/room/internal/feed"
	"github.com/flagrace/flagrace/room/internal/group"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/identity"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/service"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// Config is what a server's sockets use.
type Config struct {
	Games      engine.Games
	Limits     quota.Limits
	Log        *slog.Logger
	Clock      *clock.Clock
	Quota      *quota.Limiter
	Supervisor *supervise.Supervisor
	Signer     identity.Signer
	Proxies    *origin.Proxies
	Rooms      service.Service
	Events     *director.Director
	Feed       *feed.Feed
	Groups     group.Registry
	Ratings    duel.Ratings
	Desk       moderation.Desk
	Policy     *moderation.Watcher
	// Origins lists hosts, beside the server's own, whose pages may open the socket.
	Origins []string
	// LANAddress is the server's URL on its network, or "".
	LANAddress string
	// Stopping is done once the server takes no more connections.
	Stopping context.Context
}

// A Server has all the sockets of one process. It is safe for concurrent use once its config is set.
type Server struct {
	Config
	requests atomic.Int64
	served   sync.WaitGroup
	// crowded keeps one warning from filling the log.
	crowded rate.Sometimes

	mu       sync.Mutex
	sessions map[*session]struct{}
	// cutOff is what the sessions were last told of the cluster.
	cutOff bool
}

// NewServer returns one whose config is yet to be set, since what it names is made with the server in hand.
func NewServer() *Server {
	return &Server{sessions: map[*session]struct{}{}, crowded: rate.Sometimes{Interval: time.Minute}}
}

// The kinds of work that are the sockets' own.
var (
	connectionWork = supervise.Work{Kind: supervise.Connection}
	socketsWork    = supervise.Work{Kind: supervise.Service, ID: "sockets"}
)

// enter counts a session in, or returns the close code and reason that refuse it.
func (s *Server) enter(se *session) (code websocket.StatusCode, reason string) {
	var refusal *protocol.Error
	if se.usage, refusal = s.Quota.Connect(se.who.Address); refusal != nil {
		if s.Quota.Count(refusal); refusal == quota.ErrAddressFull {
			s.crowded.Do(func() {
				s.Log.Warn("one address has too many connections: if it is your proxy, name it in --trusted-proxies", "addr", se.who.Address)
			})
		}
		return websocket.StatusTryAgainLater, refusal.Message
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Stopping.Err() != nil {
		se.usage.Close()
		return websocket.StatusGoingAway, hub.Stopping
	}
	s.sessions[se] = struct{}{}
	s.served.Add(1)
	return 0, ""
}

func (s *Server) exit(se *session) {
	_ = se.out.ws.CloseNow()
	se.usage.Close()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, se)
	s.served.Done()
}

// Count is the number of open sockets.
func (s *Server) Count() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.sessions)
}

// Requests counts the frames that have been received.
func (s *Server) Requests() int64 { return s.requests.Load() }

// Close tells every socket that the server is stopping.
func (s *Server) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for se := range s.sessions {
		se.out.Close(int(websocket.StatusGoingAway), hub.Stopping)
	}
}

// Wait returns once every socket has ended.
func (s *Server) Wait() { s.served.Wait() }

// ApplyPolicy holds every socket to the operator's settings and bans as they now stand.
func (s *Server) ApplyPolicy() { s.inEach(func(string) bool { return true }, (*session).followPolicy) }

// Rewritten is for [storage.Hooks]. It closes the sockets of players who have signed their devices out, on whichever node.
func (s *Server) Rewritten(written []storage.Document) {
	var keys []string
	for _, found := range written {
		if strings.HasPrefix(found.Key, identity.EpochPrefix) {
			keys = append(keys, found.Key)
		}
	}
	if keys != nil || written == nil {
		s.Supervisor.Go(socketsWork, func() {
			s.inEach(func(player string) bool { return keys == nil || slices.Contains(keys, s.Signer.EpochKey(player)) }, (*session).checkToken)
		})
	}
}

// inEach does something in the sessions of some players, each on a goroutine of its own, since it may be in the midst of a slow request.
func (s *Server) inEach(wanted func(player string) bool, do func(*session)) {
	sessions := s.sessionsOf(wanted)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, se := range sessions {
		if _, open := s.sessions[se]; open {
			s.served.Add(1)
			s.Supervisor.Go(socketsWork, func() {
				defer s.served.Done()
				se.guard(func() { do(se) })
			})
		}
	}
}

func (s *Server) sessionsOf(wanted func(player string) bool) []*session {
	s.mu.Lock()
	all := slices.Collect(maps.Keys(s.sessions))
	s.mu.Unlock()
	return slices.DeleteFunc(all, func(se *session) bool { return se.player.Load() == nil || !wanted(*se.player.Load()) })
}

// Announce tells the players that the node has lost or regained its cluster.
func (s *Server) Announce(available bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cutOff == !available {
		return
	}
	s.cutOff = !available
	for se := range s.sessions {
		if se.greeted.Load() {
			s.tellService(se)
		}
	}
}

// cutOffGrace is how long a node that is cut off keeps a socket. When its client comes back, it may reach a sound node.
const cutOffGrace = 3 * time.Second

// tellService needs the server's lock.
func (s *Server) tellService(se *session) {
	se.tell(&protocol.Service{Available: !s.cutOff})
	if s.cutOff {
		s.Supervisor.After(cutOffGrace, connectionWork, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			if s.cutOff {
				se.out.Close(hub.CloseMoved, "this server is cut off: try another")
			}
		})
	}
}

func (s *Server) warnIfCutOff(se *session) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.cutOff {
		s.tellService(se)
	}
}

// Called tells some players, if they are connected here, of the races that wait for them.
func (s *Server) Called(players map[string]bool) {
	for _, se := range s.sessionsOf(func(player string) bool { return players[player] }) {
		se.tell(&protocol.Called{Calls: s.Events.Calls(*se.player.Load())})
	}
}

// Tell sends a message to some players, if they are connected here.
func (s *Server) Tell(players []string, message protocol.Message) {
	for _, se := range s.sessionsOf(func(player string) bool { return slices.Contains(players, player) }) {
		se.tell(message)
	}
}
