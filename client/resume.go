package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// The wait between attempts to reconnect doubles from the first to the longest.
const (
	firstWait   = 50 * time.Millisecond
	longestWait = 5 * time.Second
)

// A seat is what a client needs in order to resume.
type seat struct {
	code  string
	role  protocol.Role
	round int
	// moves is how many the server has accepted in the round.
	moves int
}

// observe keeps the seat up to date. The request is nil unless the message is its reply.
func (c *Client) observe(request protocol.Request, message protocol.Message) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch m := message.(type) {
	case *protocol.Room:
		if m.Code != c.seat.code {
			c.events.enter(m)
		}
		c.seat = seat{code: m.Code, role: protocol.Spectator, round: m.Round, moves: m.Boards[c.player].N}
		for _, member := range m.Members {
			if member.Player == c.player {
				c.seat.role = member.Role
			}
		}
	case *protocol.Started:
		c.seat.round, c.seat.moves = m.Round, 0
	case *protocol.Moved:
		if m.Player == c.player {
			c.seat.moves = m.N
		}
	case *protocol.OK:
		if _, left := request.(*protocol.Leave); left {
			c.seat = seat{}
			c.events.enter(&protocol.Room{})
		}
	case *protocol.Error:
		if m.Code == protocol.Replaced || m.Code == protocol.Removed && request == nil {
			c.end(m)
		}
	}
}

// liveLink waits until there is a connection on which the seat has been resumed.
func (c *Client) liveLink(ctx context.Context) (*link, error) {
	for c.life.Err() == nil {
		c.mu.Lock()
		l, linked := c.link, c.linked
		c.mu.Unlock()
		select {
		case <-l.down:
		default:
			return l, ctx.Err()
		}
		select {
		case <-linked:
		case <-c.life.Done():
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	return nil, context.Cause(c.life)
}

func (c *Client) stayConnected(l *link) {
	defer close(c.stopped)
	for {
		<-l.down
		if l = c.reconnect(); l == nil {
			return
		}
		c.mu.Lock()
		close(c.linked)
		c.link, c.linked = l, make(chan struct{})
		c.mu.Unlock()
	}
}

// reconnect tries until it has a link, or the client is over.
func (c *Client) reconnect() *link {
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		select {
		case <-c.life.Done():
			return nil
		case <-time.After(wait/2 + rand.N(wait/2)):
		}
		l, err := c.resume()
		if err == nil {
			return l
		}
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.BadToken {
			c.end(refusal)
		}
	}
}

func (c *Client) resume() (*link, error) {
	ctx, cancel := context.WithTimeout(c.life, patience)
	defer cancel()
	l, _, err := c.connect(ctx)
	if err != nil {
		return nil, err
	}
	if err := c.rejoin(ctx, l); err != nil {
		l.close()
		return nil, err
	}
	return l, nil
}

// rejoin asks for the seat again. The answer goes to Next: a snapshot, or the
// refusal if the room is gone.
func (c *Client) rejoin(ctx context.Context, l *link) error {
	c.mu.Lock()
	was := c.seat
	c.mu.Unlock()
	if was.code == "" {
		return nil
	}
	_, err := ask[*protocol.Room](ctx, l, &protocol.Join{Code: was.code, Role: was.role}, true)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code != protocol.RateLimited {
		c.mu.Lock()
		c.seat = seat{}
		c.mu.Unlock()
		return nil
	}
	return err
}

// refresh gets a snapshot to stand in for messages that were dropped.
func (c *Client) refresh(ctx context.Context) error {
	l, err := c.liveLink(ctx)
	if err == nil {
		err = c.rejoin(ctx, l)
	}
	if errors.Is(err, ErrInterrupted) {
		return nil // resuming brings one
	}
	return err
}
