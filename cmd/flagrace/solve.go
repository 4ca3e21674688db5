package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"strings"

	"github.com/flagrace/flagrace/engine/mines/solver"
)

// maxPositionBytes is many times the largest board.
const maxPositionBytes = 1 << 20

// solve answers each line as it comes, so that a program can talk with it. A
// position that cannot be solved gets a line of its own and stops nothing.
func solve(args []string, con console) error {
	if err := parse(flag.NewFlagSet("solve", flag.ContinueOnError), args, 0, con); err != nil {
		return err
	}
	lines, out := bufio.NewScanner(asText(con.in)), json.NewEncoder(con.out)
	lines.Buffer(nil, maxPositionBytes)
	for number := 1; lines.Scan(); number++ {
		if strings.TrimSpace(lines.Text()) == "" {
			continue
		}
		var answer any
		answer, err := solveLine(lines.Bytes())
		if err != nil {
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

func solveLine(line []byte) (solver.Analysis, error) {
	position := solver.Position{Mines: -1}
	if err := json.Unmarshal(line, &position); err != nil {
		return solver.Analysis{}, fmt.Errorf("a position is one JSON object with width, height, mines and faces: %w", err)
	}
	if position.Mines < 0 {
		return solver.Analysis{}, errors.New("a position needs mines, the number of them on the whole board")
	}
	return position.Solve()
}
