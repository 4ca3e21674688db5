package mines

import (
	"cmp"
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
	run, start := p.runOf(replay)
	if p.start = start; start < 0 || p.under[start] == grid.Mine {
		p.start = p.bestStart()
	}
	return p, run, nil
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
		return cmp.Or(cmp.Compare(p.under[a], p.under[b]), g.Distance(a, g.Middle())-g.Distance(b, g.Middle()))
	})
	zeros := slices.DeleteFunc(slices.Clone(cells), func(cell int) bool { return p.under[cell] != '0' })
	if start, found := noguess.FindStart(g, p.mines(), zeros); found {
		return start
	}
	return cells[0]
}

// runOf turns a replay's clicks into moves, up to the end of the game. It also returns the first cell
// that was opened, or -1. The clock starts at that cell, as in the programs that record replays.
func (p *puzzle) runOf(replay *file.Replay) (run engine.Run, start int) {
	b, began := newBoard(p.variant, p.under), 0
	run.Name, start = replay.Name, -1
	for _, click := range replay.Clicks {
		move := engine.Move{Action: Reveal, Cell: click.Cell}
		switch face := b.faces[click.Cell]; {
		case click.BeginsChord && !grid.IsClosed(face):
			continue // it did nothing, and is part of the next click
		case click.Gesture == file.Mark:
			move.Action, move.Mark = Mark, "none"
			if face == grid.Closed {
				move.Mark = "flag"
			} else if face == grid.Flag && replay.QuestionMarks {
				move.Mark = "question"
			}
		case click.Gesture == file.Chord:
			move.Action = Chord
		case start < 0 && b.canOpen(click.Cell):
			start, began = click.Cell, click.At
		}
		if start >= 0 {
			run.TimeMs = int64(click.At - began)
		}
		mines, _ := b.Play(move) // its cell is on the board
		run.Moves, run.At = append(run.Moves, move), append(run.At, run.TimeMs)
		if mines > 0 || b.Progress() == 1 {
			break
		}
	}
	return run, start
}
