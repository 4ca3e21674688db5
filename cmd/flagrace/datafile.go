package main

import (
	"context"
	"flag"
	"fmt"

	"github.com/flagrace/flagrace/storage"
)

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

func compact(args []string, con console) error {
	flags := flag.NewFlagSet("compact", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	before, after, err := storage.Compact(*data)
	if err == nil {
		_, err = fmt.Fprintf(con.out, "The data file went from %d to %d bytes.\n", before, after)
	}
	return err
}
