package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/flagrace/flagrace/cmd/flagrace/internal/position"
	"github.com/flagrace/flagrace/engine/mines/solver"
)

const (
	// maxPositionBytes is many times the largest board.
	maxPositionBytes = 1 << 20
	// maxDocumentBytes bounds input that is not JSON lines, and so is read whole.
	maxDocumentBytes = 16 << 20
)

var errNoPosition = errors.New("the input is empty: it has no position to solve")

type solveCommand struct {
	inputFile
	Mines int `least:"0" placeholder:"N" help:"The number of mines on the whole board, for a position that does not say"`
}

func (c *solveCommand) Run(con console) error {
	file, err := c.open(con)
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
	if first := strings.TrimSpace(string(head)); strings.HasPrefix(first, "{") && !goesOn(first) {
		return solveLines(all, c.Mines, out)
	}
	text, err := io.ReadAll(io.LimitReader(all, maxDocumentBytes+1))
	switch {
	case err != nil:
		return err
	case strings.TrimSpace(string(text)) == "":
		return errNoPosition
	case len(text) > maxDocumentBytes:
		return fmt.Errorf("the input has more than %d bytes: give one JSON position a line, which has no such limit", maxDocumentBytes)
	}
	return solveDocument(string(text), c.Mines, out)
}

// goesOn reports whether a line ends as one of indented JSON does.
func goesOn(line string) bool { return strings.TrimRight(line, "{[,:") != line }

func isJSONLine(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "{") && strings.HasSuffix(line, "}")
}

func solveDocument(text string, mines int, out *json.Encoder) error {
	positions, err := position.Read(text, mines)
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if err != nil && !goesOn(strings.TrimSpace(lines[0])) && slices.ContainsFunc(lines, isJSONLine) {
		return solveLines(strings.NewReader(text), mines, out) // they are JSON lines of which the first is broken
	} else if err != nil {
		return err
	}
	if len(positions) == 0 {
		return errNoPosition
	}
	for i, p := range positions {
		analysis, err := analyse(p, mines)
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

// analyse solves a position, and names --mines if the number that it gave is what does not fit.
func analyse(p solver.Position, mines int) (solver.Analysis, error) {
	analysis, err := p.Solve()
	if _, wrongTotal := errors.AsType[*solver.TotalError](err); wrongTotal && p.Mines == mines {
		err = fmt.Errorf("--mines: %w", err)
	}
	return analysis, err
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
		analysis, unsolved := analyse(p, mines)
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
