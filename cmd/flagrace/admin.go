package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/flagrace/flagrace/room/operator"
)

type adminCommand struct {
	dataFlag
	URL    string `help:"The site's address, if you do not open the one that the server has printed"`
	Revoke bool   `help:"End every sign-in and unused link, and make none"`
}

func (c *adminCommand) Run(ctx context.Context, con console) error {
	if c.Revoke {
		return sayDone(c.send(ctx, operator.Order{Kind: "revoke"}, con.out), "Everyone is signed out.", con)
	}
	var link strings.Builder
	err := c.send(ctx, operator.Order{Kind: "link", Site: strings.TrimRight(c.URL, "/")}, &link)
	return sayDone(err, "Open this within 15 minutes. It works once:\n"+link.String(), con)
}

// A moderateCommand acts on one thing. Its line in [commands] names that thing, the act, and what to print when it is done.
type moderateCommand struct {
	dataFlag
	Target string `arg:"" help:"say which ${what}"`
	hours  int
}

func (c *moderateCommand) Run(ctx context.Context, line *kong.Context, con console) error {
	tag := line.Selected().Tag
	return sayDone(c.send(ctx, operator.Order{Kind: tag.Get("act"), Target: c.Target, Hours: c.hours}, con.out), tag.Get("done"), con)
}

type banCommand struct {
	moderateCommand
	AddressHours int `placeholder:"HOURS" help:"Also take no new players from their address for this long"`
}

func (c *banCommand) Run(ctx context.Context, line *kong.Context, con console) error {
	c.hours = c.AddressHours
	return c.moderateCommand.Run(ctx, line, con)
}

type announceCommand struct {
	dataFlag
	Minutes string `arg:"" help:"say in how many minutes the restart is, as a whole number, or 0 to call it off"`
}

func (c *announceCommand) Run(ctx context.Context, line *kong.Context, con console) error {
	minutes, err := strconv.Atoi(c.Minutes)
	if err != nil {
		return errors.New(line.Selected().Positional[0].Help)
	}
	done := "Announced."
	if minutes == 0 {
		done = "The restart is called off."
	}
	return sayDone(c.send(ctx, operator.Order{Kind: "announce", Minutes: minutes}, con.out), done, con)
}

type reportsCommand struct{ dataFlag }

func (c *reportsCommand) Run(ctx context.Context, con console) error {
	return c.send(ctx, operator.Order{Kind: "list"}, con.out)
}

func sayDone(err error, done string, con console) error {
	if err == nil {
		_, err = fmt.Fprintln(con.out, done)
	}
	return err
}
