package main

import (
	"context"
	"fmt"

	"github.com/flagrace/flagrace/storage"
)

type checkCommand struct{ dataFlag }

func (c *checkCommand) Run(ctx context.Context, con console) error {
	return sayDone(operate(ctx, c.Data, "check", con.out), "The data file is sound.", con)
}

type compactCommand struct{ dataFlag }

func (c *compactCommand) Run(con console) error {
	before, after, err := storage.Compact(c.Data)
	return sayDone(err, fmt.Sprintf("The data file went from %d to %d bytes.", before, after), con)
}
