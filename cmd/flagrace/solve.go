package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/position"
)

const (
	// maxPositionBytes is many times the largest board.
	maxPositionBytes = 1 << 20
	// maxDocumentBytes bounds input that is not JSON lines, and so is read whole.
	maxDocumentBytes = 16 << 20
)

func solve(args []string, con console) error {
	flags := flag.NewFlagSet("solve", flag.ContinueOnError)
	mines := flags.Int("mines", position.Unknown, "the `number` of mines on the whole board, for a position that does not say")
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	if *mines < position.Unknown {
		return fmt.Errorf("--mines cannot be %d", *mines)
	}
	file, err := openInput(flags.Arg(0), con)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	in, out := bufio.NewReaderSize(asText(file), maxPositionBytes), json.NewEncoder(con.out)

	// The first line decides, so that a program which talks line by line is not kept waiting.
	var head []byte
	for err == nil && strings.TrimSpace(string(head)) == "" && len(head) < maxPositionBytes {
		var line []byte
		line, err = in.ReadSlice('\n')
		head = append(head, line...)
	}
	all := io.MultiReader(strings.NewReader(string(head)), in)
	if isJSONLine(string(head)) {
		return solveLines(all, *mines, out)
	}
	text, err := io.ReadAll(io.LimitReader(all, maxDocumentBytes+1))
	if err != nil || strings.TrimSpace(string(text)) == "" {
		return err
	} else if len(text) > maxDocumentBytes {
		return fmt.Errorf("the input has more than %d bytes: give one JSON position a line, which has no such limit", maxDocumentBytes)
	}
	return solveDocument(string(text), *mines, out)
}

func isJSONLine(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "{") && strings.HasSuffix(line, "}")
}

func solveDocument(text string, mines int, out *json.Encoder) error {
	positions, err := position.Read(text, mines)
	if err != nil && !strings.HasPrefix(strings.TrimSpace(text), "[") && slices.ContainsFunc(strings.Split(text, "\n"), isJSONLine) {
		return solveLines(strings.NewReader(text), mines, out) // they are JSON lines of which the first is broken
	} else if err != nil {
		return err
	}
	for i, p := range positions {
		analysis, err := p.Solve()
		if err != nil && len(positions) > 1 {
			err = fmt.Errorf("position %d: %w", i+1, err)
		}
		if err != nil {
			return err
		}
		if err := out.Encode(analysis); err != nil {
			return err
		}
	}
	return nil
}

// solveLines answers each line as it comes. A position that cannot be solved gets a line of its own and stops nothing.
func solveLines(in io.Reader, mines int, out *json.Encoder) error {
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, maxPositionBytes)
	for number := 1; lines.Scan(); number++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		p, unread := position.FromJSON(lines.Bytes(), mines)
		analysis, unsolved := p.Solve()
		var answer any = analysis
		if err := cmp.Or(unread, unsolved); err != nil {
			answer = map[string]string{"error": fmt.Sprintf("line %d: %v", number, err)}
		}
		if err := out.Encode(answer); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("a line is longer than %d bytes: give one position a line", maxPositionBytes)
	}
	return lines.Err()
}
