package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/alecthomas/kong"
)

// An act is one of the admin page's. docs/admin.md lists them.
type act struct {
	Kind    string `json:"kind"`
	Target  string `json:"target,omitempty"`
	Hours   int    `json:"hours,omitempty"`
	Minutes int    `json:"minutes,omitempty"`
	// Everyone confirms the removal of a race that several people were in.
	Everyone bool `json:"everyone,omitempty"`
}

func (a act) encode() []byte {
	raw, _ := json.Marshal(a) // it is strings and numbers
	return raw
}

func (a act) perform(ctx context.Context, dir string, out io.Writer) error {
	return operate(ctx, dir, "act/"+string(a.encode()), out)
}

type adminCommand struct {
	dataFlag
	URL    string `default:"http://localhost:8080" help:"The site's address, as you open it"`
	Revoke bool   `help:"End every sign-in and unused link, and make none"`
}

func (c *adminCommand) Run(ctx context.Context, con console) error {
	if c.Revoke {
		return sayDone(act{Kind: "revoke"}.perform(ctx, c.Data, con.out), "Everyone is signed out.", con)
	}
	var secret strings.Builder
	err := act{Kind: "link"}.perform(ctx, c.Data, &secret)
	return sayDone(err, "Open this within 15 minutes. It works once:\n"+strings.TrimRight(c.URL, "/")+"/admin#"+secret.String(), con)
}

// A moderateCommand acts on one thing. Its line in [commands] names that thing, the act, and what to print when it is done.
type moderateCommand struct {
	dataFlag
	Target string `arg:"" help:"say which ${what}"`
	hours  int
}

func (c *moderateCommand) Run(ctx context.Context, line *kong.Context, con console) error {
	tag := line.Selected().Tag
	return sayDone(act{Kind: tag.Get("act"), Target: c.Target, Hours: c.hours}.perform(ctx, c.Data, con.out), tag.Get("done"), con)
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
	return sayDone(act{Kind: "announce", Minutes: minutes}.perform(ctx, c.Data, con.out), done, con)
}

type reportsCommand struct{ dataFlag }

func (c *reportsCommand) Run(ctx context.Context, con console) error {
	return act{Kind: "list"}.perform(ctx, c.Data, con.out)
}

func sayDone(err error, done string, con console) error {
	if err == nil {
		_, err = fmt.Fprintln(con.out, done)
	}
	return err
}
