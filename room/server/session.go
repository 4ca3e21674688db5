package server

import (
	"context"
	"io"
	"net/netip"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"github.com/rivo/uniseg"
	"golang.org/x/time/rate"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/hub"
)

// A session is one socket. Its one goroutine reads and handles requests in turn.
type session struct {
	*server
	ws      *websocket.Conn
	out     *outbox
	visitor *hub.Visitor
	tokens  *rate.Limiter
	home    *household
	lan     string
	// The heartbeat reads these from its own goroutine.
	opened  time.Time
	greeted atomic.Bool
	pulse   atomic.Pointer[time.Timer]
}

func (s *server) serveSocket(ws *websocket.Conn, addr netip.Addr, lan string) {
	home, connections := s.household(addr, 1)
	defer s.household(addr, -1)
	if connections > s.Limits.ConnectionsPerAddress {
		s.crowded.Do(func() {
			s.Log.Warn("one address has too many connections: if it is your proxy, name it in --trusted-proxies", "addr", addr)
		})
		_ = ws.Close(websocket.StatusTryAgainLater, "too many connections from your address")
		return
	}
	perSecond := s.Limits.RequestsPerSecond
	se := &session{server: s, ws: ws, home: home, lan: lan, opened: time.Now(), out: &outbox{ws: ws}, tokens: rate.NewLimiter(rate.Limit(perSecond), 10*perSecond)}
	if s.NoRateLimits {
		se.tokens.SetLimit(rate.Inf)
	}
	if code, reason := s.enter(se); code != 0 {
		_ = ws.Close(code, reason)
		return
	}
	defer s.exit(se)
	defer func() {
		if cause := recover(); cause != nil {
			s.Log.Error("a connection failed and was closed", "panic", cause, "stack", string(debug.Stack()))
		}
		_ = ws.CloseNow()
	}()
	se.visitor = s.hub.Visit(se.out)
	defer se.visitor.Close()
	se.pulse.Store(time.AfterFunc(heartbeat, se.beat))
	defer se.pulse.Load().Stop()
	ws.SetReadLimit(maxFrameBytes)
	for se.readRequest() {
	}
}

// maxFrameBytes is how much of a frame that is too large is read and thrown
// away so that it can be refused in words. A larger one closes the socket.
const maxFrameBytes = 1 << 20

func (se *session) readRequest() bool {
	kind, reader, err := se.ws.Reader(context.Background())
	if err != nil {
		return false
	}
	frame, err := io.ReadAll(io.LimitReader(reader, protocol.MaxRequestBytes+1))
	if err != nil {
		return false
	}
	var id *int64
	var request protocol.Request
	var refusal *protocol.Error
	switch {
	case len(frame) > protocol.MaxRequestBytes:
		refusal = protocol.Errorf(protocol.BadMessage, "a request may have at most %d bytes", protocol.MaxRequestBytes)
	case kind != websocket.MessageText:
		refusal = protocol.Errorf(protocol.BadMessage, "requests are text frames of JSON, not binary frames")
	default:
		id, request, refusal = protocol.DecodeRequest(frame)
	}
	se.metrics.requests.Inc()
	if now := time.Now(); !se.tokens.AllowN(now, 1) {
		refusal = protocol.Errorf(protocol.RateLimited, "too many requests: wait a second, then send this one again")
	} else if refusal == nil {
		refusal = se.handle(now, id, request)
	}
	if refusal != nil {
		se.reply(id, refusal)
	}
	if len(frame) > protocol.MaxRequestBytes {
		_, err = io.Copy(io.Discard, reader)
	}
	return err == nil
}

func (se *session) handle(now time.Time, id *int64, request protocol.Request) *protocol.Error {
	switch request := request.(type) {
	case *protocol.Ping:
		se.reply(id, &protocol.Pong{Now: now.UnixMilli()})
		return nil
	case *protocol.Hello:
		return se.hello(id, request)
	}
	if !se.greeted.Load() {
		return protocol.Errorf(protocol.NoHello, "send hello first")
	}
	switch request := request.(type) {
	case *protocol.Rename:
		if se.visitor.Name = cleanName(request.Name); !se.visitor.InRoom() {
			se.reply(id, &protocol.OK{})
			return nil
		}
	case *protocol.Chat:
		if request.Text = cleanText(request.Text, maxChatLength+1); uniseg.GraphemeClusterCount(request.Text) > maxChatLength {
			return protocol.Errorf(protocol.BadMessage, "a line may have at most %d characters", maxChatLength)
		}
	case *protocol.AddBot:
		if se.bots.Load() >= maxBots {
			return protocol.Errorf(protocol.ServerFull, "this server already runs %d bots", maxBots)
		}
	}
	if refusal := se.home.allows(request); refusal != nil {
		return refusal
	}
	refusal := se.visitor.Do(id, request)
	if refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Code == protocol.WrongPassword) {
		se.home.guessedWrong()
	}
	return refusal
}

func (se *session) hello(id *int64, hello *protocol.Hello) *protocol.Error {
	if se.visitor.InRoom() {
		return protocol.Errorf(protocol.NotAllowed, "you cannot say hello again while in a room: leave it first")
	}
	player, token, ok := se.identity.resolve(hello.Token)
	if !ok {
		return protocol.Errorf(protocol.BadToken, "this token is not from this server: say hello without one to be a new player")
	}
	se.visitor.Player, se.visitor.Name, se.visitor.Bot = player, cleanName(hello.Name), hello.Bot
	se.greeted.Store(true)
	se.reply(id, &protocol.Welcome{Player: player, Token: token, Name: se.visitor.Name, Now: time.Now().UnixMilli(), LAN: se.lan})
	return nil
}

func (se *session) reply(id *int64, message protocol.Message) {
	se.out.Send(hub.Encode(id, message), 1)
}

// beat pings the peer, closes the socket if there is no answer, and otherwise
// sets the timer for the next beat.
func (se *session) beat() {
	ctx, cancel := context.WithTimeout(context.Background(), heartbeat)
	defer cancel()
	switch {
	case se.ws.Ping(ctx) != nil:
		_ = se.ws.CloseNow()
	case !se.greeted.Load() && time.Since(se.opened) >= helloTimeout:
		se.out.Close(int(websocket.StatusPolicyViolation), "no hello came")
	default:
		se.pulse.Load().Reset(heartbeat)
	}
}
