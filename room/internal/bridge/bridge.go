// Package bridge runs coder/websocket on Fiber, whose own adaptor cannot hand
// over a connection. The app needs Immutable, and its server KeepHijackedConns.
package bridge

import (
	"bufio"
	"net"
	"net/http"

	"github.com/coder/websocket"
	"github.com/gofiber/fiber/v2"
)

// bufferSize is small because most messages are, and larger ones bypass the buffers.
const bufferSize = 512

// Upgrade answers a WebSocket handshake, or refuses it with an HTTP error.
//
// It calls start for each goroutine that it needs. Once the answer has been sent, serve is called on one. That
// may never happen, so it is the place to count and seat a connection. Fiber's
// shutdown, limits, timeouts and panic recovery do not cover it.
func Upgrade(c *fiber.Ctx, options *websocket.AcceptOptions, start func(func()), serve func(*Socket)) {
	request := &http.Request{Method: c.Method(), Host: string(c.Request().Host()), Header: http.Header{}, Proto: "HTTP/1.0", ProtoMajor: 1}
	if c.Request().Header.IsHTTP11() {
		request.Proto, request.ProtoMinor = "HTTP/1.1", 1
	}
	for name, value := range c.Request().Header.All() {
		request.Header.Add(string(name), string(value))
	}
	socket := &conn{line: line{start: start}}
	ws, err := websocket.Accept(&response{c: c, header: http.Header{}, socket: socket}, request, options)
	if err != nil {
		return // Accept has written the refusal
	}
	raw := c.Context().Conn()
	c.Context().Hijack(func(buffered net.Conn) {
		socket.bind(raw, buffered)
		// Returning lets fasthttp's buffers go, which halves what a connection costs.
		start(func() { serve(&Socket{ws, socket}) })
	})
}

// response sends what Accept writes to Fiber, so that fasthttp sends the 101.
type response struct {
	c      *fiber.Ctx
	header http.Header
	socket *conn
}

func (r *response) Header() http.Header { return r.header }

func (r *response) WriteHeader(status int) {
	for name := range r.header {
		r.c.Set(name, r.header.Get(name))
	}
	r.c.Status(status)
}

func (r *response) Write(body []byte) (int, error) { return r.c.Write(body) }

func (r *response) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return r.socket, bufio.NewReadWriter(bufio.NewReaderSize(r.socket, bufferSize), bufio.NewWriterSize(r.socket, bufferSize)), nil
}
