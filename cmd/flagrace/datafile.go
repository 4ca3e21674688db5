package main

import (
	"context"
	"fmt"
	"log/slog"

	"github.com/flagrace/flagrace/room/operator"
	"github.com/flagrace/flagrace/storage"
)

type checkCommand struct{ dataFlag }

func (c *checkCommand) Run(ctx context.Context, con console) error {
	return sayDone(c.send(ctx, operator.Order{Kind: "check"}, con.out), "The data file is sound.", con)
}

type compactCommand struct{ dataFlag }

func (c *compactCommand) Run(con console) error {
	before, after, err := storage.Compact(c.Data, slog.Default())
	return sayDone(err, fmt.Sprintf("The data file went from %d to %d bytes.", before, after), con)
}
