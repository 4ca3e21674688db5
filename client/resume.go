package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// The wait between attempts to reconnect doubles from the first to the longest.
// For a minute it stays short, since a restored round's clock does not wait long.
const (
	firstWait   = 50 * time.Millisecond
	eagerWait   = time.Second
	longestWait = 5 * time.Second
)

// A seat is what a client needs in order to resume.
type seat struct {
	code  string
	role  protocol.Role
	round int
	// moves is how many the server has accepted in the round.
	moves int
	// seen is nil unless the caller has been handed a shared board.
	seen *int
	// kept are the latest accepted moves, which the server does not have on disk yet.
	kept []protocol.Move
}

// keep notes the server's answer to a move.
func (s *seat) keep(move protocol.Move, answer *protocol.Moved) {
	if last := len(s.kept) - 1; last < 0 || s.kept[last].N < move.N {
		s.kept = append(s.kept, move)
	}
	s.kept = slices.DeleteFunc(s.kept, func(m protocol.Move) bool { return answer.Durable == nil || m.N <= *answer.Durable })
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
		if m.Code != c.seat.code || m.Round != c.seat.round {
			c.seat.kept = nil
		}
		c.seat = seat{code: m.Code, role: protocol.Spectator, round: m.Round, moves: m.Boards[c.player].N, kept: c.seat.kept}
		for _, member := range m.Members {
			if member.Player == c.player {
				c.seat.role = member.Role
			}
		}
	case *protocol.Started:
		c.seat.round, c.seat.moves, c.seat.kept, c.seat.seen = m.Round, 0, nil, nil
	case *protocol.Moved:
		if m.Player == c.player {
			c.seat.moves = m.N
		}
		if move, ok := request.(*protocol.Move); ok {
			c.seat.keep(*move, m)
		}
	case *protocol.OK:
		if _, left := request.(*protocol.Leave); left {
			c.seat = seat{}
			c.events.enter(&protocol.Room{})
		}
	case *protocol.Error:
		if m.Code == protocol.Replaced || m.Code == protocol.Banned || m.Code == protocol.Removed && request == nil {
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
	lost := time.Now()
	for wait := firstWait; ; wait = min(2*wait, longestWait) {
		if time.Since(lost) < time.Minute {
			wait = min(wait, eagerWait)
		}
		select {
		case <-c.life.Done():
			return nil
		case <-time.After(wait/2 + rand.N(wait/2)):
		}
		l, err := c.resume()
		if err == nil {
			return l
		}
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && (refusal.Code == protocol.BadToken || refusal.Code == protocol.Banned) {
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
// refusal if the room is gone. If the server has lost moves in a crash, they are
// sent again first, and Next hears only of the board that has them.
func (c *Client) rejoin(ctx context.Context, l *link) error {
	c.mu.Lock()
	was := c.seat
	c.mu.Unlock()
	if was.code == "" {
		return nil
	}
	join := &protocol.Join{Code: was.code, Role: was.role, Password: c.options.Password}
	_, err := ask[*protocol.Room](ctx, l, join, func(reply protocol.Message) bool {
		return final(reply) || !passing(reply) && len(c.lost()) == 0
	})
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && final(refusal) {
		c.mu.Lock()
		c.seat = seat{}
		c.mu.Unlock()
		return nil
	}
	lost := c.lost()
	if err != nil || len(lost) == 0 {
		return err
	}
	for _, move := range lost {
		_, err = ask[*protocol.Moved](ctx, l, &move, nil)
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && final(refusal) {
			c.mu.Lock()
			c.seat.kept = nil // the round has gone on without them
			c.mu.Unlock()
			break
		} else if err != nil {
			return err
		}
	}
	return c.rejoin(ctx, l)
}

// lost returns the moves that the server once accepted and no longer has.
func (c *Client) lost() []protocol.Move {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(c.seat.kept), func(m protocol.Move) bool { return m.N <= c.seat.moves })
}

// passing reports whether a reply is a refusal that only means "not now".
func passing(reply protocol.Message) bool {
	refusal, ok := reply.(*protocol.Error)
	return ok && (refusal.Code == protocol.RateLimited || refusal.Code == protocol.Unavailable)
}

func final(reply protocol.Message) bool {
	_, refused := reply.(*protocol.Error)
	return refused && !passing(reply)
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
