package mines

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/rng"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/noguess"
)

// The first byte of a challenge says how its board is made. Links depend on
// every draw of a generator: a change to one is a new version beside it.
const (
	classicVersion = 1
	noGuessVersion = 2
	// layoutVersion has no generator: the code holds the mines themselves.
	layoutVersion = 3
	gradedVersion = 4
)

type puzzle struct {
	variant
	version byte
	seed    engine.Seed
	start   int
	// under holds the face that each cell shows once it is open.
	under []byte
}

func (v variant) Generate(seed engine.Seed, start int) (engine.Puzzle, error) {
	g := v.grid()
	p := &puzzle{variant: v, version: classicVersion, seed: seed}
	if v.options.Grade != "" {
		p.version = gradedVersion
	} else if v.options.NoGuess {
		p.version = noGuessVersion
	}
	random := rng.New(p.version, seed)
	// The start is drawn even when it is given, so that naming the cell that the
	// seed would have picked gives the same layout.
	if picked := random.Below(g.Cells()); start == engine.AnyStart {
		start = picked
	}
	if start < 0 || start >= g.Cells() {
		return nil, fmt.Errorf("start cell %d is off the board: cells are 0 to %d", start, g.Cells()-1)
	}
	mines, ok := awayFrom(g, start), true
	switch p.version {
	case gradedVersion:
		mines, ok = noguess.LayGraded(random, g, start, mines, v.options.Mines, v.options.grade())
	case noGuessVersion:
		mines, ok = noguess.Lay(random, g, start, mines, v.options.Mines)
	default:
		mines = rng.Pick(random, mines, v.options.Mines)
	}
	if !ok {
		fewer := v.options.Mines * 9 / 10
		return nil, wire.Refuse("no_board", fewer, "this seed gives no no-guess board with %d mines: try again, or with %d", v.options.Mines, fewer)
	}
	p.start, p.under = start, lay(g, mines)
	return p, nil
}

// awayFrom lists the cells that may hold a mine.
func awayFrom(g grid.Grid, start int) []int {
	cells := make([]int, 0, g.Cells())
	startX, startY := start%g.Width, start/g.Width
	for y := range g.Height {
		for x := range g.Width {
			if max(x-startX, startX-x, y-startY, startY-y) > 1 {
				cells = append(cells, y*g.Width+x)
			}
		}
	}
	return cells
}

// lay returns the faces of a board with those mines and every cell open.
func lay(g grid.Grid, mines []int) []byte {
	under := bytes.Repeat([]byte{'0'}, g.Cells())
	for _, mine := range mines {
		for n := range g.Around(mine) {
			under[n]++
		}
	}
	for _, mine := range mines {
		under[mine] = grid.Mine
	}
	return under
}

func (p *puzzle) NewBoard() engine.Board { return newBoard(p.variant, p.under) }

func (p *puzzle) Opening() (engine.Move, bool) {
	return engine.Move{Action: Reveal, Cell: p.start}, true
}

// Solution is a whole puzzle, as a result and "flagrace generate" give it.
type Solution struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	Start  int `json:"start"`
	// Layout has one character a cell: '*' for a mine, else '.'.
	Layout    string `json:"layout"`
	Seed      string `json:"seed"`
	Challenge string `json:"challenge"`
}

func (p *puzzle) Solution() json.RawMessage {
	layout := bytes.Repeat([]byte{'.'}, len(p.under))
	for cell, face := range p.under {
		if face == grid.Mine {
			layout[cell] = '*'
		}
	}
	return wire.JSON(Solution{
		Width: p.options.Width, Height: p.options.Height, Start: p.start,
		Layout: string(layout), Seed: p.seed.String(), Challenge: p.Challenge(),
	})
}
