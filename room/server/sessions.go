package server

import (
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// enter counts a session in, or returns the close code and reason that refuse it.
func (se *session) enter() (code websocket.StatusCode, reason string) {
	var refusal *protocol.Error
	if se.usage, refusal = se.quota.Connect(se.who.Address); refusal != nil {
		if se.quota.Count(refusal); refusal == quota.ErrAddressFull {
			se.crowded.Do(func() {
				se.Log.Warn("one address has too many connections: if it is your proxy, name it in --trusted-proxies", "addr", se.who.Address)
			})
		}
		return websocket.StatusTryAgainLater, refusal.Message
	}
	se.mu.Lock()
	defer se.mu.Unlock()
	if se.stopping.Err() != nil {
		se.usage.Close()
		return websocket.StatusGoingAway, hub.Stopping
	}
	se.sessions[se] = struct{}{}
	se.served.Add(1)
	return 0, ""
}

func (se *session) exit() {
	_ = se.out.ws.CloseNow()
	se.usage.Close()
	se.mu.Lock()
	defer se.mu.Unlock()
	delete(se.sessions, se)
	se.served.Done()
}

// guard has a panic cost this connection alone.
func (se *session) guard(do func()) {
	if !se.supervisor.Do(connectionWork, do) {
		_ = se.out.ws.CloseNow()
	}
}

// inBackground is [session.guard] on a goroutine that a stopping server waits for. The session must not have exited.
func (se *session) inBackground(do func()) {
	se.served.Add(1)
	se.supervisor.Go(serviceWork("sockets"), func() {
		defer se.served.Done()
		se.guard(do)
	})
}

// weight counts a large frame, or one that is answered with a snapshot, as several.
func weight(request protocol.Request, bytes int64) int {
	switch request.(type) {
	case *protocol.Join, *protocol.Follow:
		bytes += 4 << 10
	}
	return 1 + int(bytes>>10)
}

// admit charges for all that has been read since it was last called. It slows down and at last closes a socket that takes no notice.
func (se *session) admit(request protocol.Request) bool {
	if se.usage == nil { // it has been turned away, and its last frames are being read
		return false
	}
	admitted, flooding := se.usage.Admit(weight(request, se.out.ws.Tally()))
	if flooding {
		se.out.ws.Stall()
		se.out.Close(int(websocket.StatusPolicyViolation), "too many requests")
	}
	if !admitted {
		time.Sleep(time.Millisecond)
	}
	return admitted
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
