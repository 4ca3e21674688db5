package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/flagrace/flagrace/storage"
)

const dataFile = "flagrace.db"

func checkData(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("check", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	if err := operate(ctx, *data, "check", con.out); err != nil {
		return err
	}
	_, err := fmt.Fprintln(con.out, "The data file is sound.")
	return err
}

// compact puts a backup, which has no free pages, in the data file's place. The old
// file stays whole until the new one is on disk.
func compact(args []string, con console) error {
	flags := flag.NewFlagSet("compact", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	store, err := storage.OpenExisting(*data)
	if err != nil {
		return err
	}
	path := filepath.Join(*data, dataFile)
	before, statErr := os.Stat(path)
	next, err := os.OpenFile(path+".compacted", os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err = cmp.Or(statErr, err); err != nil {
		return errors.Join(err, store.Close())
	}
	defer func() { _ = os.Remove(next.Name()) }()
	if err := cmp.Or(store.Backup(next), sameOwner(next, before), next.Sync(), next.Close()); err != nil {
		return errors.Join(err, store.Close())
	}
	if err := replace(next.Name(), path, store); err != nil {
		return err
	}
	after, err := os.Stat(path)
	if err == nil {
		_, err = fmt.Fprintf(con.out, "The data file went from %d to %d bytes.\n", before.Size(), after.Size())
	}
	return err
}
