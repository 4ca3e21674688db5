package server

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
	"github.com/valyala/fasthttp"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/socket"
	"github.com/flagrace/flagrace/storage"
)

type noListener struct{ net.Listener }

func (noListener) Addr() net.Addr { return new(net.TCPAddr) }

// inBubble runs sessions on a clock that moves only when everything is waiting.
func inBubble(t *testing.T, test func(t *testing.T, s parts, line *http.Client)) {
	// fasthttp's one clock goroutine would be the bubble's if it began there.
	new(fasthttp.ResponseHeader).Header()
	synctest.Test(t, func(t *testing.T) {
		store := must(storage.Open(t.TempDir(), slog.New(slog.DiscardHandler)))
		s := wire(t.Context(), noListener{}, Config{Games: games, Store: store, Log: slog.New(slog.DiscardHandler), NoRateLimits: true})
		test(t, s, &http.Client{Transport: &http.Transport{DialContext: socket.Bots{App: s.app, Supervisor: s.supervisor}.Dial}})
		s.rooms.Close()
		s.sockets.Wait()
		check(t, store.Close())
	})
}

func rawOn(t *testing.T, line *http.Client, options websocket.DialOptions) *rawSocket {
	options.HTTPClient = line
	r, _, err := dialRaw(t.Context(), "http://bubble", &options)
	check(t, err)
	return r
}

func TestSilentPeerIsMarkedAwayAndAQuietOneIsKept(t *testing.T) {
	inBubble(t, func(t *testing.T, _ parts, line *http.Client) {
		quiet := must(client.Dial(t.Context(), "http://bubble", client.Options{HTTPClient: line}))
		defer func() { _ = quiet.Close() }()
		room := must(quiet.Create(t.Context(), protocol.Settings{Game: "maze"}))
		silent := rawOn(t, line, websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool { return false }})
		silent.ask(`{"id":1,"type":"hello"}`)
		silent.ask(`{"id":1,"type":"join","code":"` + room.Code + `"}`)
		go func() { _ = silent.untilClosed() }()
		began := time.Now()
		for len(room.Members) < 2 || !room.Members[1].Away {
			room = must(client.Await[*protocol.Room](t.Context(), quiet))
		}
		if took := time.Since(began); took > seconds(DefaultLimits().SilenceSeconds+1) {
			t.Errorf("it took %v to notice", took)
		}
		time.Sleep(10 * time.Minute)
		if room = must(quiet.Join(t.Context(), room.Code, "")); len(room.Members) != 1 || room.Members[0].Away {
			t.Errorf("got %+v", room.Members)
		}
	})
}

func TestQuietSocketIsPingedWithinAProxysTimeoutAndMustSayHello(t *testing.T) {
	inBubble(t, func(t *testing.T, _ parts, line *http.Client) {
		last, longest := time.Now(), time.Duration(0)
		r := rawOn(t, line, websocket.DialOptions{OnPingReceived: func(context.Context, []byte) bool {
			last, longest = time.Now(), max(longest, time.Since(last))
			return true
		}})
		if err := r.untilClosed(); websocket.CloseStatus(err) != websocket.StatusPolicyViolation || longest == 0 || longest >= 30*time.Second {
			t.Errorf("got %v, after at most %v between pings", err, longest)
		}
	})
}

func TestClientThatNeverReadsIsCutOff(t *testing.T) {
	inBubble(t, func(t *testing.T, s parts, line *http.Client) {
		r := rawOn(t, line, websocket.DialOptions{})
		defer func() { _ = r.CloseNow() }()
		r.SetReadLimit(-1)
		r.ask(`{"id":1,"type":"hello"}`)
		code := r.ask(`{"id":1,"type":"create","solo":true,"settings":{"game":"mines","puzzle":{"width":100,"height":100,"mines":9}}}`).(*protocol.Room).Code
		for range 3 * DefaultLimits().QueueBytes / 10_000 { // each asks for a snapshot of 10 kB
			r.write(`{"type":"join","code":"` + code + `"}`)
		}
		synctest.Wait()
		if err := r.untilClosed(); websocket.CloseStatus(err) != websocket.StatusTryAgainLater || !strings.Contains(err.Error(), "behind") {
			t.Errorf("got %v", err)
		}
		if s.rooms.Hub().Rooms() != 1 {
			t.Error("the seat was not kept")
		}
	})
}
