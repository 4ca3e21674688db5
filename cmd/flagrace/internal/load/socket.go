package load

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
)

// maxFrameBytes is above the server's limit on what it queues for one client.
const maxFrameBytes = 8 << 20

// ClientFrom returns a client whose connections come from each address of a
// range in turn, so that a server's limits on one address can stay on. The
// addresses must be this machine's, as all of 127.0.0.0/8 are on Linux.
func ClientFrom(sources netip.Prefix) *http.Client {
	var mu sync.Mutex
	var last netip.Addr
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		var dialer net.Dialer
		if sources.IsValid() {
			mu.Lock()
			if last = last.Next(); !sources.Contains(last) {
				last = sources.Addr()
			}
			dialer.LocalAddr = net.TCPAddrFromAddrPort(netip.AddrPortFrom(last, 0))
			mu.Unlock()
		}
		return dialer.DialContext(ctx, network, address)
	}
	return &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dial, DisableKeepAlives: true}}
}

// A Socket reads and writes without deadlines, which would cost a timer a frame.
// Closing it ends a call that waits.
type Socket struct {
	ws    *websocket.Conn
	frame bytes.Buffer
	// binary is the kind of the latest frame.
	binary   bool
	unpacker protocol.Unpacker
}

// Dial opens a socket that asks for some subprotocols, and has greet make it
// ready. If greet fails or outlasts ctx, the socket is closed.
func Dial(ctx context.Context, client *http.Client, url string, subprotocols []string, greet func(*Socket) error) (*Socket, error) {
	ws, _, err := websocket.Dial(ctx, url, &websocket.DialOptions{HTTPClient: client, Subprotocols: subprotocols}) //nolint:bodyclose // Dial closes it
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("nothing answers at %s: %w", url, cause.Err)
	} else if err != nil {
		return nil, fmt.Errorf("connecting to %s: %w", url, err)
	}
	ws.SetReadLimit(maxFrameBytes)
	s := &Socket{ws: ws}
	keep := context.AfterFunc(ctx, s.Close)
	if err = greet(s); !keep() {
		err = context.Cause(ctx)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Send writes a JSON object as text, and anything else as a binary frame. It is safe for concurrent use.
func (s *Socket) Send(frame []byte) error {
	kind := websocket.MessageBinary
	if frame[0] == '{' {
		kind = websocket.MessageText
	}
	return s.ws.Write(context.Background(), kind, frame)
}

// Receive returns the next frame, which is valid until it is called again.
func (s *Socket) Receive() ([]byte, error) {
	kind, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return nil, err
	}
	s.frame.Reset()
	s.binary = kind == websocket.MessageBinary
	_, err = s.frame.ReadFrom(reader)
	return s.frame.Bytes(), err
}

// awaitRead returns once the server has read all that was sent, which closing
// could otherwise throw away. Another goroutine must be receiving.
func (s *Socket) awaitRead() error { return s.ws.Ping(context.Background()) }

// Close does not wait for the server.
func (s *Socket) Close() { _ = s.ws.CloseNow() }

// onTheWire is the size of a server's frame with its header.
func onTheWire(frame []byte) int64 {
	switch size := int64(len(frame)); {
	case size < 126:
		return size + 2
	case size <= math.MaxUint16:
		return size + 4
	default:
		return size + 10
	}
}
