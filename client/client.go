// Package client plays and watches Flagrace over its socket. When the connection
// drops, a [Client] dials again, takes its seat back and resends the moves that
// were not answered or not yet on disk, so that none is lost or applied twice.
package client

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

var (
	// ErrClosed is returned after [Client.Close].
	ErrClosed = errors.New("the client is closed")
	// ErrInterrupted says that the connection dropped before a request was
	// answered, so it may or may not have been carried out. Moves never end so.
	ErrInterrupted = errors.New("the connection dropped before the reply came")
)

// Options say who a client is. The zero value is a new, unnamed player.
type Options struct {
	Name string
	// Token is from an earlier [Client.Token], to come back as that player.
	Token string
	// Bot says that a program is playing: see [protocol.Hello].
	Bot bool
	// Password is offered to any room that the client joins.
	Password string
	// HTTPClient makes the connections. Nil means [http.DefaultClient].
	HTTPClient *http.Client
}

// A Client is one player, in at most one room. It is safe for concurrent use.
// A request that the server refuses returns a [*protocol.Error].
type Client struct {
	url     string
	options Options
	player  string
	// ahead is how far the server's clock is ahead of this one.
	ahead time.Duration
	// life ends, with the reason as its cause, when the client is over.
	life    context.Context
	end     context.CancelCauseFunc
	stopped chan struct{}
	events  events

	// moving lets one move at a time be on its way, which keeps their numbers in order.
	moving sync.Mutex
	// unsure is set when a move was given up on before its reply came.
	unsure bool

	mu   sync.Mutex
	link *link
	// linked is closed when link is replaced.
	linked chan struct{}
	seat   seat
}

// Dial connects and says hello. The address is the server's, as in
// "http://localhost:8080", or a room's link, or the socket's own URL. The
// context covers only the first connection.
func Dial(ctx context.Context, address string, options Options) (*Client, error) {
	url, err := SocketURL(address)
	if err != nil {
		return nil, err
	}
	options.HTTPClient = cmp.Or(options.HTTPClient, http.DefaultClient)
	c := &Client{url: url, options: options, stopped: make(chan struct{}), linked: make(chan struct{}), events: newEvents()}
	c.life, c.end = context.WithCancelCause(context.Background())
	first, welcome, err := c.connect(ctx)
	if err != nil {
		c.end(err)
		return nil, err
	}
	c.link, c.player, c.options.Token = first, welcome.Player, welcome.Token
	c.ahead = time.Until(time.UnixMilli(welcome.Now))
	go c.stayConnected(first)
	return c, nil
}

// Player is the client's id, as it appears in messages.
func (c *Client) Player() string { return c.player }

// Token is the secret with which to come back as the same player.
func (c *Client) Token() string { return c.options.Token }

// Now is the time on the server's clock, behind by at most the delay of the line.
func (c *Client) Now() time.Time { return time.Now().Add(c.ahead) }

// Close drops the connection. The seat waits for a while, unless the client has left it.
func (c *Client) Close() error {
	c.end(ErrClosed)
	<-c.stopped
	return nil
}

// Next waits for the next message that was not the reply to a call. After a
// reconnection that is a fresh [*protocol.Room], behind the Started and Ended of
// its round if those were missed. If a thousand messages go unread they are
// dropped, and made up for in the same way.
func (c *Client) Next(ctx context.Context) (protocol.Message, error) {
	for {
		message, overrun := c.events.take()
		if overrun {
			if err := c.refresh(ctx); err != nil {
				return nil, err
			}
			continue
		}
		if message != nil {
			c.noteSeen(message)
			return message, nil
		}
		select {
		case <-c.events.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-c.life.Done():
			return nil, context.Cause(c.life)
		}
	}
}

// Await skips messages until one of type T comes, as in Await[*protocol.Ended].
// It stops at an error, which says that the seat is lost.
func Await[T protocol.Message](ctx context.Context, c *Client) (T, error) {
	for {
		message, err := c.Next(ctx)
		if wanted, ok := message.(T); ok || err != nil {
			return wanted, err
		} else if lost, ok := message.(*protocol.Error); ok {
			return wanted, lost
		}
	}
}
