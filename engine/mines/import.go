package mines

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/file"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/noguess"
)

// Import reads the board of an MBF, AVF, RMV or EVF file. A board gives the same puzzle in any of them.
func (game) Import(data []byte) (engine.Puzzle, error) {
	p, _, err := readFile(data)
	if err != nil {
		return nil, err
	}
	p.start = p.bestStart()
	return p, nil
}

func (game) ImportRun(data []byte) (engine.Puzzle, engine.Run, error) {
	p, replay, err := readFile(data)
	if err != nil || replay == nil {
		return nil, engine.Run{}, err
	}
	player := clickPlayer{board: newBoard(p.variant, p.under), start: -1, questionMarks: replay.QuestionMarks}
	player.run.Name = replay.Name
	for _, click := range replay.Clicks {
		if player.take(click); player.over {
			break
		}
	}
	if p.start = player.start; p.start < 0 || p.under[p.start] == grid.Mine {
		p.start = p.bestStart()
	}
	return p, player.run, nil
}

func readFile(data []byte) (*puzzle, *file.Replay, error) {
	read, err := file.Read(data)
	if err != nil {
		return nil, nil, err
	}
	v, err := sized(read.Width, read.Height, len(read.Mines), false)
	if err != nil {
		return nil, nil, err
	}
	return givenPuzzle(v, read.Mines), read.Replay, nil
}

// bestStart is the 0 nearest the middle from which no guess is needed. Failing that it is the 0 nearest the middle, or else the lowest number.
func (p *puzzle) bestStart() int {
	g := p.grid()
	var cells []int
	for cell, face := range p.under {
		if face != grid.Mine {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b int) int {
		if p.under[a] != p.under[b] {
			return int(p.under[a]) - int(p.under[b])
		}
		return g.Distance(a, g.Middle()) - g.Distance(b, g.Middle())
	})
	zeros := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return p.under[cell] != '0' })
	if start, found := noguess.FindStart(g, p.mines(), zeros); found {
		return start
	}
	return cells[0]
}

// A clickPlayer turns a replay's clicks into moves. The clock starts at the first cell that is opened, as in the programs that record them.
type clickPlayer struct {
	board         *board
	questionMarks bool
	// start is the first cell that was opened, or -1, and began is when.
	start, began int
	run          engine.Run
	over         bool
}

func (c *clickPlayer) take(click file.Click) {
	move := engine.Move{Action: Reveal, Cell: click.Cell}
	switch face := c.board.faces[click.Cell]; {
	case click.BeginsChord && !grid.IsClosed(face):
		return // it did nothing, and is part of the next click
	case click.Gesture == file.Mark:
		move.Action, move.Mark = Mark, "none"
		if face == grid.Closed {
			move.Mark = "flag"
		} else if face == grid.Flag && c.questionMarks {
			move.Mark = "question"
		}
	case click.Gesture == file.Chord:
		move.Action = Chord
	case c.start < 0 && c.board.canOpen(click.Cell):
		c.start, c.began = click.Cell, click.At
	}
	if c.start >= 0 {
		c.run.TimeMs = int64(click.At - c.began)
	}
	mines, _ := c.board.Play(move) // its cell is on the board
	c.run.Moves, c.run.At = append(c.run.Moves, move), append(c.run.At, c.run.TimeMs)
	c.over = mines > 0 || c.board.Progress() == 1
}
