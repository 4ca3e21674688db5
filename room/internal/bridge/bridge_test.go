package bridge

import (
	"bytes"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"
	"github.com/gofiber/fiber/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestSendNeverBlocksAndABacklogArrivesWholeAndInOrder(t *testing.T) {
	secured := httptest.NewTLSServer(nil) // for its certificate, and a client that trusts it
	defer secured.Close()
	t.Run("plain", func(t *testing.T) { sendBacklog(t, "http", nil, func(l net.Listener) net.Listener { return l }) })
	t.Run("under TLS", func(t *testing.T) {
		sendBacklog(t, "https", secured.Client(), func(l net.Listener) net.Listener { return Secure(l, secured.TLS) })
	})
}

func sendBacklog(t *testing.T, scheme string, client *http.Client, wrap func(net.Listener) net.Listener) {
	app, sockets := fiber.New(fiber.Config{Immutable: true, DisableStartupMessage: true}), make(chan *Socket)
	app.Server().KeepHijackedConns = true
	app.Get("/", func(c *fiber.Ctx) error {
		Upgrade(c, nil, func(do func()) { go do() }, func(ws *Socket) { sockets <- ws })
		return nil
	})
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	go func() { _ = app.Listener(wrap(listener)) }()
	peer, _, err := websocket.Dial(t.Context(), scheme+"://"+listener.Addr().String(), &websocket.DialOptions{HTTPClient: client}) //nolint:bodyclose // Dial closes it
	must(0, err)
	peer.SetReadLimit(-1)
	ws, free := <-sockets, make(chan bool, 1)
	defer func() { _, _ = ws.CloseNow(), peer.CloseNow() }()
	ws.WhenFree(func() {
		select {
		case free <- true:
		default:
		}
	})
	must(0, peer.Write(t.Context(), websocket.MessageText, []byte("hello")))
	if _, got, err := ws.Read(t.Context()); string(got) != "hello" {
		t.Fatalf("the server read %q: %v", got, err)
	}

	frame := func(n int) []byte {
		sizes := []int{1, 125, 126, 65_535, 65_536, 1 + n*997%20_000}
		if n >= 6 {
			sizes = []int{16 << 20, 1, 1, 1, 1, 1} // far more than a connection takes, with small ones behind it
		}
		return bytes.Repeat([]byte{'a' + byte(n%26)}, sizes[n%6])
	}
	sent := 0
	for behind := 0; behind < 3; sent++ { // the peer is not reading
		whole := NewFrame()
		whole.Write(frame(sent))
		if must(0, ws.Send(websocket.MessageText, whole)); ws.Busy() {
			behind++
		}
	}
	for n := range sent {
		if _, got, err := peer.Read(t.Context()); err != nil || !bytes.Equal(got, frame(n)) {
			t.Fatalf("frame %d of %d has %d bytes: %v", n, sent, len(got), err)
		}
	}
	for <-free; ws.Busy(); {
		<-free
	}
}
