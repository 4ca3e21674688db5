package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
)

func TestBadRequestsAreRefusedByNameAndChangeNothing(t *testing.T) {
	r := newSite(t).raw()
	for _, step := range []struct {
		frame string
		code  protocol.Code
	}{
		{`{"id":1,"type":"start"}`, protocol.NoHello},
		{`{"id":1,"type":"hello","token":"forged"}`, protocol.BadToken},
		{`{"id":1,"type":"hello"}`, ""},
		{`{"id":1,"type":"start"}`, protocol.NotInRoom},
		{`{"id":1,"type":"join","code":""}`, protocol.NoSuchRoom},
		{`{"id":1,"type":"create","settings":{"game":"mines","puzzle":{"width":5,"height":5,"mines":17}}}`, protocol.BadSettings},
		{`{"id":1,"type":"create","settings":{"game":"mines"},"solo":true}`, ""},
		{`{"id":1,"type":"hello"}`, protocol.NotAllowed},
		{`{"id":1,"type":"dance"}`, protocol.BadMessage},
		{`{"id":1,"type":"move","round":1,"n":1,"action":"reveal"}`, protocol.BadMessage},
		{`{"id":1,"type":"move","round":1,"n":1,"action":"reveal","cell":81}`, protocol.IllegalMove},
		{`{"id":1,"type":"move","round":1,"n":2,"action":"reveal","cell":0}`, protocol.OutOfOrder},
		{`{"id":1,"type":"move","round":0,"n":1,"action":"reveal","cell":0}`, protocol.WrongRound},
		{`{"id":1,"type":"move",`, protocol.BadMessage},
		{`{"id":1,"type":"rename","name":"` + strings.Repeat("x", protocol.MaxRequestBytes) + `"}`, protocol.BadMessage},
	} {
		reply := r.ask(step.frame)
		if refusal, refused := reply.(*protocol.Error); refused != (step.code != "") || refused && (refusal.Code != step.code || refusal.Message == "") {
			t.Fatalf("%.80s: got %+v, want %q", step.frame, reply, step.code)
		}
	}
	check(t, r.Write(r.ctx, websocket.MessageBinary, []byte(`{"id":1,"type":"resign"}`)))
	if refusal := r.reply().Message.(*protocol.Error); !strings.Contains(refusal.Message, "binary") {
		t.Fatalf("got %v", refusal)
	}
	if moved := r.ask(`{"id":1,"type":"move","round":1,"n":1,"action":"reveal","cell":0}`).(*protocol.Moved); moved.N != 1 || moved.Change == nil {
		t.Fatalf("got %+v", moved)
	}
}

func TestRequestsNeedNotWaitForReplies(t *testing.T) {
	r := newSite(t).raw()
	r.write(`{"id":-1,"type":"hello"}`)
	r.write(`{"id":0,"type":"create","settings":{"game":"mines","puzzle":{"level":"expert"}},"solo":true}`)
	for n := 1; n <= 300; n++ {
		r.write(fmt.Sprintf(`{"id":%d,"type":"move","round":1,"n":%[1]d,"action":"reveal","cell":0}`, n))
	}
	for id := int64(-1); id <= 300; id++ {
		reply := r.reply()
		if moved, ok := reply.Message.(*protocol.Moved); *reply.Re != id || id > 0 && (!ok || int64(moved.N) != id) {
			t.Fatalf("reply %d is %+v to %d", id, reply.Message, *reply.Re)
		}
	}
}

func TestHugeFrameClosesTheSocket(t *testing.T) {
	r := newSite(t).raw()
	r.write(strings.Repeat(" ", largestFrame+1))
	if err := r.untilClosed(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Fatalf("got %v", err)
	}
}

func (r *rawSocket) untilClosed() error {
	for {
		if _, _, err := r.Read(r.ctx); err != nil {
			return err
		}
	}
}

func TestOriginMustBeTheHostOrAllowed(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Origins: []string{"*.friends.example", "https://Exact.example/"}})
	for _, c := range []struct {
		origin, host string
		allowed      bool
	}{
		{"http://games.example:8080", "games.example:8080", true},
		{"https://games.example:8443", "games.example", true}, // a proxy that drops the port
		{"http://[::1]:8080", "[::1]:8080", true},
		{"https://a.friends.example:444", "games.example", true},
		{"https://exact.example", "games.example", true},
		{"https://games.example.other.example", "games.example", false},
		{"null", "games.example", false},
	} {
		r, body, err := dialRaw(s.ctx, s.url, &websocket.DialOptions{Host: c.host, HTTPHeader: http.Header{
			"Origin": {c.origin}, "Cookie": {strings.Repeat("c", 6000)},
		}})
		if (err == nil) != c.allowed {
			t.Errorf("%+v: got %v", c, err)
		}
		if err == nil {
			_ = r.CloseNow()
		} else if want := "games.example.other.example may not open the socket of games.example"; c.origin != "null" && (!strings.Contains(body, want) || !strings.Contains(body, "--origins")) {
			t.Errorf("the refusal is %q", body)
		}
	}
}

func TestFrameSentWithTheHandshakeIsRead(t *testing.T) {
	s := newSite(t)
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	defer context.AfterFunc(s.ctx, func() { _ = conn.Close() })()
	const ping = `{"type":"ping"}`
	must(io.WriteString(conn, "GET /ws HTTP/1.1\r\nHost: x\r\nConnection: keep-alive, Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"+
		"Sec-WebSocket-Protocol: flagrace.v1\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n\x81\x8f\x00\x00\x00\x00"+ping))
	heard := ""
	for buffer := make([]byte, 512); !strings.Contains(heard, `"pong"`); {
		heard += string(buffer[:must(conn.Read(buffer))])
	}
	check(t, conn.Close())
	if !strings.HasPrefix(heard, "HTTP/1.1 101") || !strings.Contains(heard, "flagrace.v1") {
		t.Fatalf("got %q", heard)
	}
}

func TestStoppingSaysGoodbye(t *testing.T) {
	s := ownSite(t)
	r := s.raw()
	r.ask(`{"id":1,"type":"hello"}`)
	closed := make(chan error)
	go func() { closed <- r.untilClosed() }()
	s.stop()
	if err := <-closed; websocket.CloseStatus(err) != websocket.StatusGoingAway {
		t.Fatalf("got %v", err)
	}
}

func TestFrameFarTooLargeIsStillClosedWith1009(t *testing.T) {
	r := ownSite(t).raw()
	_ = r.Write(r.ctx, websocket.MessageText, make([]byte, 20<<20)) // the close may come first
	if err := r.untilClosed(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("got %v", err)
	}
}
