package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"slices"

	"github.com/flagrace/flagrace/room/operator"
)

// dataFlag is embedded in each command that works on the data file.
type dataFlag struct {
	Data string `default:"flagrace-data" help:"The directory of the data file"`
}

func (d dataFlag) send(ctx context.Context, order operator.Order, out io.Writer) error {
	return operator.Send(ctx, d.Data, games, order, out)
}

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"say where to write the backup: a new file, or - for standard output"`
}

func (c *backupCommand) Run(ctx context.Context, con console) error {
	if c.File == "-" {
		return c.send(ctx, operator.Order{Kind: "backup"}, con.out)
	}
	file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%w: a backup needs a new file in a writable directory", err)
	}
	if err := cmp.Or(c.send(ctx, operator.Order{Kind: "backup"}, file), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(c.File) // half a backup is worse than none
		return err
	}
	return nil
}

type removeCommand struct {
	dataFlag
	Result   string `placeholder:"UUID" help:"A result to delete"`
	Player   string `placeholder:"UUID" help:"With --result, the one racer whose run to remove"`
	Everyone bool   `help:"With --result, delete a race for all who were in it"`
	Name     string `placeholder:"UUID" help:"A player whose stored name to blank"`
	Event    string `placeholder:"ID" help:"An event to delete"`
	Room     string `placeholder:"CODE" help:"A room to close and delete"`
	Job      string `placeholder:"NAME" help:"A job that has been set aside, to drop it"`
}

func (c *removeCommand) Run(ctx context.Context, con console) error {
	var order operator.Order
	switch given := slices.DeleteFunc([]string{c.Result, c.Name, c.Event, c.Room, c.Job}, func(id string) bool { return id == "" }); {
	case len(given) != 1:
		return errors.New("say what to remove: either --result UUID or --name UUID, or else --event ID, --room CODE or --job NAME")
	case c.Player != "" && c.Everyone || c.Result == "" && (c.Player != "" || c.Everyone):
		return errors.New("--player and --everyone go with --result, and not with each other")
	case c.Player != "":
		order = operator.Order{Kind: "removeRun", Target: path.Base(c.Result) + "/" + path.Base(c.Player)}
	case c.Result != "":
		order = operator.Order{Kind: "removeResult", Target: c.Result, Everyone: c.Everyone}
	default:
		order = operator.Order{Kind: map[string]string{c.Name: "blankName", c.Event: "removeEvent", c.Room: "closeRoom", c.Job: "removeJob"}[given[0]], Target: given[0]}
	}
	return sayDone(c.send(ctx, order, con.out), "Removed.", con)
}
