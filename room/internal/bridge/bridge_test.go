package bridge

import (
	"bytes"
	"net"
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
	app, sockets := fiber.New(fiber.Config{Immutable: true, DisableStartupMessage: true}), make(chan *Socket)
	app.Server().KeepHijackedConns = true
	app.Get("/", func(c *fiber.Ctx) error {
		Upgrade(c, nil, func(do func()) { go do() }, func(ws *Socket) { sockets <- ws })
		return nil
	})
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	go func() { _ = app.Listener(listener) }()
	peer, _, err := websocket.Dial(t.Context(), "http://"+listener.Addr().String(), nil) //nolint:bodyclose // Dial closes it
	must(0, err)
	peer.SetReadLimit(-1)
	ws, free := <-sockets, make(chan bool, 1)
	defer func() { _, _ = ws.CloseNow(), peer.CloseNow() }()
	ws.WhenFree(func() { free <- true })

	frame := func(n int) []byte {
		return bytes.Repeat([]byte{'a' + byte(n%26)}, []int{1, 125, 126, 65_535, 65_536, 1 + n*997%20_000}[n%6])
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
	if <-free; ws.Busy() {
		t.Error("the socket is still busy")
	}
}
