package maze

import (
	"encoding/json"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/maze/atlas"
)

type puzzle struct {
	variant
	seed engine.Seed
	layout
}

// A layout is a square grid of places with a path through it.
type layout struct {
	size int
	grid []*atlas.Territory
	path []int
}

// borders names those that the path crosses, in order.
func (l layout) borders() (names []string) {
	for i, cell := range l.path[1:] {
		names = append(names, borderName(l.grid[l.path[i]].Code, l.grid[cell].Code))
	}
	return names
}

// beside lists the cells one step from a cell: up, left, right, down.
func beside(size, cell int) []int {
	cells := make([]int, 0, 4)
	if cell >= size {
		cells = append(cells, cell-size)
	}
	if cell%size > 0 {
		cells = append(cells, cell-1)
	}
	if cell%size < size-1 {
		cells = append(cells, cell+1)
	}
	if cell < size*(size-1) {
		cells = append(cells, cell+size)
	}
	return cells
}

func (v variant) Generate(seed engine.Seed, _ int) (engine.Puzzle, error) {
	var made layout
	var err error
	switch region, size := v.options.Region, v.options.Size; v.version {
	case firstVersion:
		made, _, err = generate(region, size, seed)
	case chosenVersion:
		made, err = generateChosen(v.chosen, size, seed)
	default:
		made, err = generateEvenly(region, size, weights()[region], seed)
	}
	if err == nil {
		err = made.check()
	}
	if err != nil {
		return nil, fmt.Errorf("no fair maze came of seed %s: %w", seed, err)
	}
	return &puzzle{v, seed, made}, nil
}

func (p *puzzle) NewBoard() engine.Board { return newBoard(p) }

func (*puzzle) Opening() (engine.Move, bool) { return engine.Move{}, false }

// Solution is a whole puzzle, as a result and "flagrace generate" give it.
type Solution struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Grid has an ISO 3166 alpha-2 code for each cell.
	Grid      []string `json:"grid"`
	Path      []int    `json:"path"`
	Seed      string   `json:"seed"`
	Challenge string   `json:"challenge"`
}

func (p *puzzle) Solution() json.RawMessage {
	codes := make([]string, len(p.grid))
	for cell, place := range p.grid {
		codes[cell] = place.Code
	}
	return wire.JSON(Solution{p.size, p.size, codes, p.path, p.seed.String(), p.Challenge()})
}
