package server

import (
	"net/netip"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// enter counts a session in, or returns the close code and reason that refuse it.
func (se *session) enter(addr netip.Addr) (code websocket.StatusCode, reason string) {
	address, connections := se.limitsOf(addr, 1)
	if se.address = address; address != nil {
		se.who.Address = address.network
	}
	if !se.NoRateLimits {
		se.tokens = perSecond(se.Limits.RequestsPerSecond)
	}
	bots := se.hub.Bots()
	se.mu.Lock()
	defer se.mu.Unlock()
	switch {
	case se.stopping.Err() != nil:
		code, reason = websocket.StatusGoingAway, hub.Stopping
	case connections > se.Limits.ConnectionsPerAddress:
		code, reason = websocket.StatusTryAgainLater, "too many connections from your address"
		se.crowded.Do(func() {
			se.Log.Warn("one address has too many connections: if it is your proxy, name it in --trusted-proxies", "addr", addr)
		})
	case addr.IsValid() && len(se.sessions)-bots >= se.Limits.Connections: // bots have a limit of their own
		code, reason = websocket.StatusTryAgainLater, "the server has all the connections that it takes"
	default:
		se.sessions[se] = struct{}{}
		se.served.Add(1)
		return 0, ""
	}
	se.limitsOf(addr, -1)
	return code, reason
}

func (se *session) exit(addr netip.Addr) {
	_ = se.out.ws.CloseNow()
	se.limitsOf(addr, -1)
	se.mu.Lock()
	defer se.mu.Unlock()
	delete(se.sessions, se)
	se.served.Done()
}

func (s *server) closeSessions() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for se := range s.sessions {
		se.out.Close(int(websocket.StatusGoingAway), hub.Stopping)
	}
}

// tellCalled sends those of some players who are connected here the races that wait for them.
func (s *server) tellCalled(players map[string]bool) {
	var called []*session
	s.mu.Lock()
	for se := range s.sessions {
		if player := se.player.Load(); player != nil && players[*player] {
			called = append(called, se)
		}
	}
	s.mu.Unlock()
	for _, se := range called {
		se.reply(nil, &protocol.Called{Calls: s.events.Calls(*se.player.Load())})
	}
}
