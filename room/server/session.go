package server

import (
	"bytes"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client/web"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/bridge"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/quota"
)

// A visitor is a connection's way into rooms.
type visitor interface {
	Do(who hub.Identity, id *int64, request protocol.Request, frame []byte) *protocol.Error
	InRoom() bool
	Close()
}

// A session is one socket. Its one goroutine reads and handles requests in turn.
type session struct {
	*server
	from origin
	// erasedAt is the latest erasure by its player that the socket has been told of.
	erasedAt int64
	out      outbox
	visitor  visitor
	who      hub.Identity
	lan      string
	// site is what the socket was last told of the operator's settings, and gone says that its visitor has been closed.
	site protocol.Site
	gone bool
	// watching is the code of the latest room that was joined by a watch code.
	watching string
	usage    *quota.Socket
	// turn is held while a request is handled, and by the search for a duel, which is nil unless the socket waits for one.
	turn   sync.Mutex
	search *search
	// unfollow is nil unless the socket follows an event.
	unfollow func()
	// player is who.Player, for other goroutines.
	player atomic.Pointer[string]
	// The heartbeat reads these from its own goroutine.
	opened  time.Time
	greeted atomic.Bool
	pulse   atomic.Pointer[time.Timer]
}

func (se *session) serve(ws *bridge.Socket) {
	se.out.ws, se.out.maxBytes, se.opened = ws, se.Limits.QueueBytes, time.Now()
	ws.WhenFree(se.out.Flush)
	if code, reason := se.enter(); code != 0 {
		_ = ws.Close(code, reason)
		return
	}
	defer se.exit()
	se.visitor = se.rooms.visit(&se.out)
	defer se.closeVisitor()
	se.pulse.Store(se.supervisor.After(min(heartbeat(se.Limits), seconds(se.Limits.HelloSeconds)), connectionWork, se.beat))
	defer se.pulse.Load().Stop()
	ws.LimitReads(se.largestFrame())
	for {
		kind, frame, err := ws.Reader(context.Background())
		if err != nil || !se.answer(kind, frame) {
			return
		}
	}
}

func (se *session) closeVisitor() {
	se.turn.Lock()
	defer se.turn.Unlock()
	se.stopSearch()
	se.stopFollowing()
	se.visitor.Close()
	se.gone = true
}

// maxFrameBytes is how much of a frame that is too large is read and thrown
// away so that it can be refused in words. A larger one closes the socket.
const maxFrameBytes = 1 << 20

func (se *session) largestFrame() int64 { return int64(max(maxFrameBytes, se.Limits.RequestBytes)) }

// answer reports whether the socket is still good.
func (se *session) answer(kind websocket.MessageType, reader io.Reader) bool {
	frame := frames.Get().(*bytes.Buffer)
	defer frames.Put(frame)
	frame.Reset()
	size, err := frame.ReadFrom(io.LimitReader(reader, int64(se.Limits.RequestBytes)+1))
	switch {
	case err != nil:
	case size > int64(se.Limits.RequestBytes):
		se.reply(nil, protocol.Errorf(protocol.BadMessage, "a request may have at most %d bytes", se.Limits.RequestBytes))
		var rest int64
		if rest, err = io.Copy(io.Discard, io.LimitReader(reader, se.largestFrame()-size+1)); size+rest > se.largestFrame() {
			se.out.ws.CloseTooBig()
			return false
		}
		se.admit(nil)
	case bytes.Contains(frame.Bytes(), []byte(`"move"`)): // mistaking another request for a move only grows this goroutine's stack
		se.guard(func() { se.carryOut(kind, frame.Bytes()) })
	default:
		// Other requests need a deep stack, which this goroutine would then keep while it waits.
		apart := se.supervisor.Group(0)
		apart.Go(serviceWork("sockets"), func() { se.guard(func() { se.carryOut(kind, frame.Bytes()) }) })
		apart.Wait()
	}
	return err == nil
}

func (se *session) carryOut(kind websocket.MessageType, frame []byte) {
	id, request, refusal := protocol.DecodeRequest(frame)
	if kind != websocket.MessageText {
		id, refusal = nil, protocol.Errorf(protocol.BadMessage, "requests are text frames of JSON, not binary frames")
	}
	se.metrics.requests.Inc()
	if !se.admit(request) {
		refusal = quota.ErrTooFast
	} else if refusal == nil {
		if _, moving := request.(*protocol.Move); !moving { // which must stay cheap
			if ignored, cut := se.ignoredIn(request, frame), cutIn(request); len(ignored) > 0 || len(cut) > 0 {
				se.out.setRemark(remarkOn(id, ignored, cut))
			}
		}
		refusal = se.handle(id, request, frame)
	}
	if refusal != nil {
		se.quota.Count(refusal)
		se.reply(id, refusal)
	}
}

func (se *session) handle(id *int64, request protocol.Request, frame []byte) *protocol.Error {
	se.turn.Lock()
	defer se.turn.Unlock()
	switch request := request.(type) {
	case *protocol.Ping:
		se.forgetErasedName() // so that a page that was left open hears of it within seconds
		se.reply(id, &protocol.Pong{Now: se.clock.Millis()})
		return nil
	case *protocol.Hello:
		return se.hello(id, request)
	}
	if !se.greeted.Load() {
		return protocol.Errorf(protocol.NoHello, "send hello first")
	}
	switch request.(type) {
	case *protocol.Create, *protocol.Quick, *protocol.Join, *protocol.Rename, *protocol.Follow:
		se.forgetErasedName()
	}
	switch request := request.(type) {
	case *protocol.Follow:
		return se.follow(id, *request)
	case *protocol.Create, *protocol.Quick:
		if refusal := se.quota.Spend(se.who.Address, quota.NewRooms); refusal != nil {
			return refusal
		}
	case *protocol.Rename:
		se.who.Name = cleanName(request.Name)
		if se.tellSite(); !se.visitor.InRoom() {
			se.reply(id, &protocol.OK{})
			return nil
		}
	case *protocol.RenameMember:
		request.Name = cleanName(request.Name)
		frame = withField(frame, "name", request.Name)
	case *protocol.Chat:
		var cut bool
		if request.Text, cut = cleanText(request.Text, maxChatLength); cut {
			return protocol.TooLong(protocol.BadMessage, "a line", maxChatLength)
		}
		frame = withField(frame, "text", request.Text)
	}
	return se.passOn(id, request, frame)
}

// passOn hands a request to the rooms.
func (se *session) passOn(id *int64, request protocol.Request, frame []byte) (refusal *protocol.Error) {
	who, moves := se.who, true
	switch request := request.(type) {
	case *protocol.Quick:
		if request.Rated {
			return se.queueForDuel(id, request, frame)
		}
		refusal = se.quickRace(id, request)
	case *protocol.Join:
		refusal = se.guess(id, request, frame)
	case *protocol.Create:
		refusal = se.visitor.Do(who, id, request, frame)
	case *protocol.Leave:
		se.stopSearch() // first, so that nobody is paired with one who has been told that they left
		refusal = se.visitor.Do(who, id, request, frame)
	case *protocol.RenameMember:
		who.Rude = se.policy.Load().blocklist.Blocks(request.Name)
		refusal, moves = se.visitor.Do(who, id, request, frame), false
	default:
		refusal, moves = se.visitor.Do(who, id, request, frame), false
	}
	if se.search != nil && (moves && refusal == nil || !se.visitor.InRoom()) {
		se.stopSearch()
	}
	return refusal
}

// guess carries out a join, and counts it against its address if the code or the password is wrong.
func (se *session) guess(id *int64, join *protocol.Join, frame []byte) (refusal *protocol.Error) {
	who := se.who
	who.AskedAt = se.clock.Millis()
	se.quota.Guess(who.Address, func(exhausted bool) (wrong bool) {
		who.Guessing = exhausted
		refusal = se.join(who, id, join, frame)
		if wrong = refusal != nil && (refusal.Code == protocol.NoSuchRoom || refusal.Code == protocol.WrongPassword); wrong && exhausted {
			refusal = quota.ErrGuessing // as for a room that there is
		}
		return wrong
	})
	return refusal
}

func (se *session) hello(id *int64, hello *protocol.Hello) *protocol.Error {
	if se.visitor.InRoom() {
		return protocol.Errorf(protocol.NotAllowed, "you cannot say hello again while in a room: leave it first")
	}
	player, token, ok := se.identity().resolve(hello.Token)
	if !ok {
		return protocol.Errorf(protocol.BadToken, "this token is not from this server: say hello without one to be a new player")
	}
	if refusal := se.refusesPlayer(player, hello.Token == ""); refusal != nil {
		se.tellSite() // so that they can find the notice on contact
		return refusal
	}
	se.stopFollowing()
	se.who.Player, se.who.Name, se.who.Bot = player, cleanName(hello.Name), hello.Bot
	se.who.Alias, se.who.Ahead = alias(player, hello.Language), hello.Ahead
	se.erasedAt = se.desk.ErasedAt(player)
	se.greeted.Store(true)
	se.reply(id, &protocol.Welcome{ErasedAt: se.erasedAt, Player: player, Token: token, Name: se.who.Name, Now: se.clock.Millis(), LAN: se.lan, Page: web.Version()})
	se.warnIfCutOff()
	se.tellSite()
	se.player.Store(&player)
	if calls := se.events.Calls(player); len(calls) > 0 {
		se.reply(nil, &protocol.Called{Calls: calls})
	}
	return nil
}

func (se *session) reply(id *int64, message protocol.Message) {
	se.out.Send(hub.Encode(id, message), 1)
	se.out.Flush()
}

// beat pings the peer, closes the socket if there is no answer, and otherwise
// sets the timer for the next beat.
func (se *session) beat() {
	heartbeat := heartbeat(se.Limits)
	ctx, cancel := context.WithTimeout(context.Background(), seconds(se.Limits.SilenceSeconds)-heartbeat)
	defer cancel()
	switch {
	case se.out.ws.Ping(ctx) != nil:
		_ = se.out.ws.CloseNow()
	case !se.greeted.Load() && time.Since(se.opened) >= seconds(se.Limits.HelloSeconds):
		se.out.Close(int(websocket.StatusPolicyViolation), "no hello came")
	case !se.greeted.Load():
		se.pulse.Load().Reset(min(heartbeat, seconds(se.Limits.HelloSeconds)-time.Since(se.opened)))
	default:
		se.pulse.Load().Reset(heartbeat)
	}
}
