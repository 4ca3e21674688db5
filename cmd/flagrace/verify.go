package main

import (
	"encoding/json"
	"errors"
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

// inputFile is embedded in each command that reads a file or standard input.
type inputFile struct {
	File string `arg:"" optional:"" help:"The file to read; without it, or with -, standard input"`
}

func (f inputFile) open(con console) (io.ReadCloser, error) {
	if f.File == "" || f.File == "-" {
		return io.NopCloser(con.in), nil
	}
	return os.Open(f.File)
}

// verifyCommand takes any number of results or players' exports, one after another.
type verifyCommand struct{ inputFile }

func (c *verifyCommand) Run(con console) error {
	in, err := c.open(con)
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	results := json.NewDecoder(asText(in))
	for first := true; ; first = false {
		var given struct {
			protocol.Result
			Results []protocol.Result `json:"results"`
		}
		err := results.Decode(&given)
		if errors.Is(err, io.EOF) && !first {
			return nil
		}
		if err == nil && given.Results == nil && given.Standings == nil {
			err = errors.New("it has no standings")
		}
		if err != nil {
			return fmt.Errorf("this is not a result's JSON, as /api/results/UUID or an export gives it (%w)", err)
		}
		if given.Results == nil {
			err = confirm(&given.Result, con)
		}
		for _, result := range given.Results {
			if result.Moves == nil {
				_, _ = fmt.Fprintf(con.out, "Result %.40q is skipped: it has no moves, being a closed daily puzzle or an old result.\n", result.Result)
			} else if err == nil {
				err = confirm(&result, con)
			}
		}
		if err != nil {
			return err
		}
	}
}

func confirm(result *protocol.Result, con console) error {
	if err := room.Verify(games, result); err != nil {
		return fmt.Errorf("result %.40q is not confirmed: %w", result.Result, err)
	}
	_, err := fmt.Fprintf(con.out, "Result %.40q is confirmed: its seed matches the hash, and its moves give its standings.\n", result.Result)
	return err
}
