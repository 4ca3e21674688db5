package client

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
)

const (
	// maxFrameBytes is above the server's limit on what it queues for one client.
	maxFrameBytes = 8 << 20
	// patience is how long a write may take, and how long a server that pings
	// every 15 seconds may be silent.
	patience = 40 * time.Second
)

// A link is one connection.
type link struct {
	ws *websocket.Conn
	// down is closed when the connection has ended.
	down chan struct{}

	mu      sync.Mutex
	lastID  int64
	waiting map[int64]waiter
}

type waiter struct {
	request protocol.Request
	reply   chan protocol.Message
	// alsoNews, unless it is nil, says whether the reply is queued for Next as well.
	alsoNews func(protocol.Message) bool
}

var errPrivate = errors.New("the site is private: add the ?pass=… of its invitation link to the address")

var roomPath = regexp.MustCompile(`(?i)/(r|w|tv)/[^/]+$`)

// SocketURL returns where [Dial] connects for an address.
func SocketURL(address string) (string, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" {
		return "", fmt.Errorf("%q is not a server's address: give one like http://localhost:8080", address)
	}
	root := strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), "/ws")
	root = roomPath.ReplaceAllString(root, "")
	pass := url.Values{"pass": u.Query()["pass"]} // a private site's
	return (&url.URL{Scheme: u.Scheme, User: u.User, Host: u.Host, Path: root + "/ws", RawQuery: pass.Encode()}).String(), nil
}

// connect dials and says hello.
func (c *Client) connect(ctx context.Context) (*link, *protocol.Welcome, error) {
	l := &link{down: make(chan struct{}), waiting: map[int64]waiter{}}
	alive, giveUp := context.WithCancel(c.life)
	silence := time.AfterFunc(patience, giveUp)
	ws, refusal, err := websocket.Dial(ctx, c.url, &websocket.DialOptions{ //nolint:bodyclose // Dial closes it
		HTTPClient: c.options.HTTPClient, Subprotocols: []string{protocol.PackedSubprotocol, protocol.Subprotocol},
		OnPingReceived: func(context.Context, []byte) bool { silence.Reset(patience); return true },
	})
	if err != nil {
		silence.Stop()
		if giveUp(); refusal != nil && refusal.StatusCode == http.StatusUnauthorized {
			err = errPrivate
		}
		return nil, nil, fmt.Errorf("connecting to %s: %w", c.url, err)
	}
	l.ws = ws
	ws.SetReadLimit(maxFrameBytes)
	go func() {
		defer close(l.down)
		defer giveUp()
		defer silence.Stop()
		l.read(alive, c)
		_ = ws.CloseNow()
	}()
	welcome, err := ask[*protocol.Welcome](ctx, l, &protocol.Hello{Name: c.options.Name, Token: c.options.Token, Bot: c.options.Bot}, nil)
	if err != nil {
		l.close()
		return nil, nil, err
	}
	return l, welcome, nil
}

func (l *link) close() {
	_ = l.ws.CloseNow()
	<-l.down
}

func (l *link) read(ctx context.Context, c *Client) {
	for unpacker := new(protocol.Unpacker); ; {
		kind, frame, err := l.ws.Read(ctx)
		if err != nil {
			return
		}
		received, err := unpacker.Read(frame, kind == websocket.MessageBinary)
		if err != nil {
			return
		}
		for _, r := range received {
			w := l.claim(r.Re)
			c.observe(w.request, r.Message)
			if r.Re == nil || w.alsoNews != nil && w.alsoNews(r.Message) {
				c.events.add(r.Message)
			}
			if w.reply != nil {
				w.reply <- r.Message
			}
		}
	}
}

func (l *link) claim(re *int64) waiter {
	if re == nil {
		return waiter{}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	defer delete(l.waiting, *re)
	return l.waiting[*re]
}

func (l *link) encode(id int64, request protocol.Request) (websocket.MessageType, []byte, error) {
	if move, ok := request.(*protocol.Move); ok && l.ws.Subprotocol() == protocol.PackedSubprotocol {
		if frame := protocol.PackMove(id, move); frame != nil {
			return websocket.MessageBinary, frame, nil
		}
	}
	frame, err := protocol.EncodeRequest(id, request)
	return websocket.MessageText, frame, err
}

func (l *link) ask(ctx context.Context, request protocol.Request, alsoNews func(protocol.Message) bool) (protocol.Message, error) {
	w := waiter{request, make(chan protocol.Message, 1), alsoNews}
	l.mu.Lock()
	l.lastID++
	id := l.lastID
	l.waiting[id] = w
	l.mu.Unlock()
	kind, frame, err := l.encode(id, request)
	if err == nil && len(frame) > protocol.MaxRequestBytes {
		err = fmt.Errorf("the request has %d bytes, and the server takes %d", len(frame), protocol.MaxRequestBytes)
	}
	if err != nil {
		l.claim(&id)
		return nil, err
	}
	// Cancelling a write closes the socket, which one caller must not do to the rest.
	writing, cancel := context.WithTimeout(context.WithoutCancel(ctx), patience)
	defer cancel()
	if l.ws.Write(writing, kind, frame) != nil {
		l.close()
	}
	select {
	case reply := <-w.reply:
		return reply, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-l.down:
		if len(w.reply) > 0 {
			return <-w.reply, nil
		}
		return nil, ErrInterrupted
	}
}
