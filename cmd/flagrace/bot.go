package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
)

// answerTimeout is how long the bot waits for a server when it joins and when it leaves.
const answerTimeout = 10 * time.Second

type botCommand struct {
	Link     string            `arg:"" help:"give the room's link, as in: flagrace bot http://localhost:8080/r/BCDFGH"`
	Name     string            `default:"Bot" help:"The bot's name"`
	Strength protocol.Strength `default:"medium" enum:"easy,medium,hard" help:"easy, medium or hard"`
	Password string            `help:"The room's password, if it has one"`
}

func (b *botCommand) Run(ctx context.Context, con console) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	joining, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	c, err := client.Dial(joining, b.Link, client.Options{Name: b.Name, Bot: true, Password: b.Password})
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }()
	room, err := c.Join(joining, b.Link, protocol.Player)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(con.out, "Joined room %s. Ctrl-C leaves it.\n", room.Code)
	for _, member := range room.Members {
		if member.Player == c.Player() && member.Name != b.Name {
			_, _ = fmt.Fprintf(con.out, "The room shows its name as %q.\n", member.Name)
		}
	}
	err = bot.Play(ctx, c, room, b.Strength, func(think func()) { think() })
	if lost, ok := errors.AsType[*protocol.Error](err); ok && lost.Code == protocol.Removed {
		_, _ = fmt.Fprintf(con.out, "Left the room: %s.\n", lost.Message)
		return nil
	}
	if ctx.Err() == nil {
		return err
	}
	leaving, cancel := context.WithTimeout(context.WithoutCancel(ctx), answerTimeout)
	defer cancel()
	return c.Leave(leaving)
}
