package main

import (
	"cmp"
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

type backupDirFlag struct {
	BackupDir string `placeholder:"DIRECTORY" help:"Where backups are kept, if not in backups under the data directory"`
}

func (f backupDirFlag) in(data string) string {
	return cmp.Or(f.BackupDir, storage.BackupsIn(data).Dir)
}

type restoreCommand struct {
	dataFlag
	backupDirFlag
	File string `arg:"" optional:"" help:"The backup; the latest sound one if you give none"`
}

func (c *restoreCommand) Run(ctx context.Context, con console) error {
	return operator.Restore(ctx, c.Data, storage.Backups{Dir: c.in(c.Data)}, c.File, con.out)
}

type compactCommand struct{ dataFlag }

func (c *compactCommand) Run(con console) error {
	before, after, err := storage.Compact(c.Data, slog.Default())
	return sayDone(err, fmt.Sprintf("The data file went from %d to %d bytes.", before, after), con)
}
