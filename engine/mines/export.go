package mines

import (
	"cmp"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/mines/internal/file"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/measure"
)

func (p *puzzle) mines() (cells []int) {
	for cell, face := range p.under {
		if face == grid.Mine {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (p *puzzle) fileName(format string) string {
	return fmt.Sprintf("%dx%d-%d-%.8s.%s", p.options.Width, p.options.Height, p.options.Mines, p.seed, format)
}

func (game) Export(of engine.Puzzle) (string, []byte) {
	p := of.(*puzzle)
	return p.fileName("mbf"), file.Board{Grid: p.grid(), Mines: p.mines()}.MBF()
}

// ExportRun writes a run as EVF, which has no question marks and no play after a mine.
func (game) ExportRun(of engine.Puzzle, run engine.Run, format string) (name string, data []byte, err error) {
	p := of.(*puzzle)
	if format = cmp.Or(format, "evf"); format != "evf" {
		return "", nil, fmt.Errorf("format cannot be %.20q: choose evf", format)
	}
	b, replay := newBoard(p.variant, p.under), &file.Replay{Name: run.Name}
	about := file.Summary{
		NoFlags: true, NoGuess: p.options.NoGuess, Aided: run.Assisted, Known: run.Challenged, StartsAt: run.StartsAt, TimeMs: run.TimeMs,
	}
	for i, move := range run.Moves {
		click, wasFlag := file.Click{Gesture: file.Open, Cell: move.Cell, At: int(run.At[i])}, b.faces[move.Cell] == grid.Flag
		mines, _ := b.Play(move) // it was accepted once
		switch move.Action {
		case Chord:
			click.Gesture = file.Chord
		case Mark:
			if wasFlag == (b.faces[move.Cell] == grid.Flag) {
				continue
			}
			click.Gesture, about.NoFlags = file.Mark, false
		}
		if replay.Clicks = append(replay.Clicks, click); mines > 0 {
			about.TimeMs = run.At[i]
			break
		}
		about.Won = b.Progress() == 1
	}
	about.ThreeBV = measure.Of(p.grid(), p.under).ThreeBV()
	return p.fileName(format), file.Game{Board: file.Board{Grid: p.grid(), Mines: p.mines()}, Replay: replay}.EVF(about), nil
}
