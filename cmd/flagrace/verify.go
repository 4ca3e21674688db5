package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

// asText reads UTF-8, or what a byte order mark announces: PowerShell saves UTF-16.
func asText(in io.Reader) io.Reader {
	return transform.NewReader(in, unicode.BOMOverride(transform.Nop))
}

// verify takes any number of results, one after another.
func verify(args []string, con console) error {
	flags := flag.NewFlagSet("verify", flag.ContinueOnError)
	if err := parse(flags, args, 1, con); err != nil {
		return err
	}
	in := con.in
	if name := flags.Arg(0); name != "" && name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	results := json.NewDecoder(asText(in))
	for first := true; ; first = false {
		var result protocol.Result
		if err := results.Decode(&result); errors.Is(err, io.EOF) && !first {
			return nil
		} else if err != nil {
			return fmt.Errorf("this is not a result's JSON, as /api/results/UUID gives it (%w)", err)
		}
		if err := room.Verify(games, &result); err != nil {
			return fmt.Errorf("result %.40q is not confirmed: %w", result.Result, err)
		}
		_, _ = fmt.Fprintf(con.out, "Result %.40q is confirmed: its seed matches the hash, and its moves give its standings.\n", result.Result)
	}
}
