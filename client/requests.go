package client

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/flagrace/flagrace/protocol"
)

// Create opens a room with the client as its host.
func (c *Client) Create(ctx context.Context, settings protocol.Settings) (*protocol.Room, error) {
	return call[*protocol.Room](ctx, c, &protocol.Create{Settings: settings})
}

// Solo starts a game for one. The snapshot holds its board.
func (c *Client) Solo(ctx context.Context, settings protocol.Settings) (*protocol.Room, error) {
	return call[*protocol.Room](ctx, c, &protocol.Create{Settings: settings, Solo: true})
}

// Join takes or resumes a seat, given a room's code or link.
func (c *Client) Join(ctx context.Context, code string, role protocol.Role) (*protocol.Room, error) {
	return call[*protocol.Room](ctx, c, &protocol.Join{Code: code, Role: role, Password: c.options.Password})
}

// Quick takes a seat among strangers who want the same game.
func (c *Client) Quick(ctx context.Context, game string) (*protocol.Room, error) {
	return call[*protocol.Room](ctx, c, &protocol.Quick{Game: game})
}

// Duel queues for a rated duel, and returns a room to wait in. The duel's own comes from [Client.Next].
// The place in the queue ends with the connection, so ask again after a reconnection.
func (c *Client) Duel(ctx context.Context, game string) (*protocol.Room, error) {
	return call[*protocol.Room](ctx, c, &protocol.Quick{Game: game, Rated: true})
}

// Ready tells the host whether the client is ready.
func (c *Client) Ready(ctx context.Context, ready bool) error {
	return c.Do(ctx, &protocol.Ready{Ready: ready})
}

// Configure replaces the room's settings.
func (c *Client) Configure(ctx context.Context, settings protocol.Settings) error {
	return c.Do(ctx, &protocol.Configure{Settings: settings})
}

// Start begins a round. The boards come with [protocol.Started].
func (c *Client) Start(ctx context.Context) error { return c.Do(ctx, &protocol.Start{}) }

// Resign gives up the round.
func (c *Client) Resign(ctx context.Context) error { return c.Do(ctx, &protocol.Resign{}) }

// Leave gives up the seat.
func (c *Client) Leave(ctx context.Context) error { return c.Do(ctx, &protocol.Leave{}) }

// Hint asks for a move that the visible clues prove.
func (c *Client) Hint(ctx context.Context) (*protocol.Hint, error) {
	return call[*protocol.Hint](ctx, c, &protocol.AskHint{})
}

// Move plays an action, such as "reveal" or "step", on a cell.
//
// It outlasts a dropped connection. If only the reply was lost, the answer has
// no Change, and the snapshot from [Client.Next] has the board.
func (c *Client) Move(ctx context.Context, action string, cell int) (*protocol.Moved, error) {
	return c.move(ctx, &protocol.Move{Action: action, Cell: cell})
}

// Mark is the move that puts "flag", "question" or "none" on a Minesweeper cell.
func (c *Client) Mark(ctx context.Context, cell int, mark string) (*protocol.Moved, error) {
	return c.move(ctx, &protocol.Move{Action: "mark", Cell: cell, Mark: mark})
}

func (c *Client) move(ctx context.Context, move *protocol.Move) (*protocol.Moved, error) {
	c.moving.Lock()
	defer c.moving.Unlock()
	// A move that was given up on may yet be accepted, and its number with it.
	// The server answers in order, so after a ping the count is certain.
	for c.unsure {
		_, err := call[*protocol.Pong](ctx, c, &protocol.Ping{})
		if c.unsure = err != nil; c.unsure && !errors.Is(err, ErrInterrupted) {
			return nil, err
		}
	}
	// While a seat is being resumed, its count may lack moves that are about to be sent again.
	c.mu.Lock()
	move.Round, move.N = c.seat.round, c.seat.moves+1
	if last := len(c.seat.kept) - 1; last >= 0 {
		move.N = max(move.N, c.seat.kept[last].N+1)
	}
	move.Seen = c.seat.seen
	c.mu.Unlock()
	for {
		moved, err := call[*protocol.Moved](ctx, c, move)
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.Unavailable {
			time.Sleep(firstWait) // the socket is about to be closed
		} else if !errors.Is(err, ErrInterrupted) {
			c.unsure = ctx.Err() != nil
			return moved, err
		}
	}
}

// Do sends a request whose reply is [protocol.OK], such as [protocol.Chat] or [protocol.AddBot].
func (c *Client) Do(ctx context.Context, request protocol.Request) error {
	_, err := call[*protocol.OK](ctx, c, request)
	return err
}

// call sends a request as soon as there is a connection, and waits for its reply.
func call[T protocol.Message](ctx context.Context, c *Client, request protocol.Request) (T, error) {
	l, err := c.liveLink(ctx)
	if err != nil {
		return *new(T), err
	}
	reply, err := ask[T](ctx, l, request, nil)
	if err == nil {
		c.noteSeen(reply)
	}
	return reply, err
}

func ask[T protocol.Message](ctx context.Context, l *link, request protocol.Request, alsoNews func(protocol.Message) bool) (T, error) {
	reply, err := l.ask(ctx, request, alsoNews)
	wanted, ok := reply.(T)
	if refusal, refused := reply.(*protocol.Error); refused {
		err = refusal
	} else if err == nil && !ok {
		err = fmt.Errorf("the server answered %T with %T", request, reply)
	}
	return wanted, err
}
