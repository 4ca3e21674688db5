package socket

import (
	"bytes"
	"context"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/bridge"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/origin"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/room/internal/service"
)

// A session is one socket. Its one goroutine reads and handles requests in turn.
type session struct {
	*Config
	server *Server
	from   origin.Origin
	// erasedAt is the latest erasure by its player that the socket has been told of.
	erasedAt   int64
	out        outbox
	visitor    service.Visitor
	who        hub.Identity
	token, lan string
	// site is what the socket was last told of the operator's settings, and gone says that its visitor has been closed.
	site  protocol.Site
	gone  bool
	usage *quota.Socket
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
	se.who.Packed = ws.Subprotocol() == protocol.PackedSubprotocol
	ws.WhenFree(se.out.Flush)
	if code, reason := se.server.enter(se); code != 0 {
		_ = ws.Close(code, reason)
		return
	}
	defer se.server.exit(se)
	se.visitor = se.Rooms.Visit(&se.out)
	defer se.closeVisitor()
	se.pulse.Store(se.Supervisor.After(min(heartbeat(se.Limits), seconds(se.Limits.HelloSeconds)), connectionWork, se.beat))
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

var frames = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// answer reports whether the socket is still good.
func (se *session) answer(kind websocket.MessageType, reader io.Reader) bool {
	frame := frames.Get().(*bytes.Buffer)
	defer frames.Put(frame)
	frame.Reset()
	size, err := frame.ReadFrom(io.LimitReader(reader, int64(se.Limits.RequestBytes)+1))
	switch {
	case err != nil:
	case size > int64(se.Limits.RequestBytes):
		se.tell(protocol.Errorf(protocol.BadMessage, "a request may have at most %d bytes", se.Limits.RequestBytes))
		var rest int64
		if rest, err = io.Copy(io.Discard, io.LimitReader(reader, se.largestFrame()-size+1)); size+rest > se.largestFrame() {
			se.out.ws.CloseTooBig()
			return false
		}
		se.admit(nil)
	case kind == websocket.MessageBinary, bytes.Contains(frame.Bytes(), []byte(`"move"`)): // mistaking a frame for a move only grows this goroutine's stack
		se.guard(func() { se.carryOut(kind, frame.Bytes()) })
	default:
		// Other requests need a deep stack, which this goroutine would then keep while it waits.
		apart := se.Supervisor.Group(0)
		apart.Go(socketsWork, func() { se.guard(func() { se.carryOut(kind, frame.Bytes()) }) })
		apart.Wait()
	}
	return err == nil
}

func (se *session) reply(call *hub.Call, message protocol.Message) {
	se.out.Send(call.Reply(message), 1)
	se.out.Flush()
}

// tell sends a message that answers no request.
func (se *session) tell(message protocol.Message) { se.reply(&hub.Call{}, message) }

// guard has a panic cost this connection alone.
func (se *session) guard(do func()) {
	if !se.Supervisor.Do(connectionWork, do) {
		_ = se.out.ws.CloseNow()
	}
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

func seconds(n int) time.Duration { return time.Duration(n) * time.Second }

// heartbeat is how often a socket is pinged: at most half of the 30 seconds after which proxies drop a quiet one.
func heartbeat(l quota.Limits) time.Duration { return min(15*time.Second, seconds(l.SilenceSeconds)/2) }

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
