package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/client/bot"
	"github.com/flagrace/flagrace/protocol"
)

// answerTimeout is how long the bot waits for a server when it joins and when it leaves.
const answerTimeout = 10 * time.Second

func runBot(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("bot", flag.ContinueOnError)
	name := flags.String("name", "Bot", "the bot's `name`")
	strength := flags.String("strength", "medium", "easy, medium or hard")
	password := flags.String("password", "", "the room's `password`, if it has one")
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	link := flags.Arg(0)
	if link == "" {
		return errors.New("give the room's link, as in: flagrace bot http://localhost:8080/r/BCDFGH")
	}
	if !protocol.Strength(*strength).Valid() {
		return fmt.Errorf("there is no strength %q: choose easy, medium or hard", *strength)
	}

	joining, cancel := context.WithTimeout(ctx, answerTimeout)
	defer cancel()
	c, err := client.Dial(joining, link, client.Options{Name: *name, Bot: true, Password: *password})
	if err != nil {
		return err
	}
	defer func() { _ = c.Close() }()
	room, err := c.Join(joining, link, protocol.Player)
	if err != nil {
		return err
	}
	_, _ = fmt.Fprintf(con.out, "Joined room %s. Ctrl-C leaves it.\n", room.Code)
	for _, member := range room.Members {
		if member.Player == c.Player() && member.Name != *name {
			_, _ = fmt.Fprintf(con.out, "The room shows its name as %q.\n", member.Name)
		}
	}
	err = bot.Play(ctx, c, room, protocol.Strength(*strength))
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
