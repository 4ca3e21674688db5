package mines

import (
	"encoding/binary"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// MBF is the community's board file: a byte each for width and height, the mine
// count in two bytes big-endian, then a byte each for x and y of every mine.
const mbfHeader = 4

func (p *puzzle) Export() (string, []byte) {
	o := p.options
	file := binary.BigEndian.AppendUint16([]byte{byte(o.Width), byte(o.Height)}, uint16(o.Mines))
	for cell, face := range p.under {
		if face == grid.Mine {
			file = append(file, byte(cell%o.Width), byte(cell/o.Width))
		}
	}
	return fmt.Sprintf("%dx%d-%d-%.8s.mbf", o.Width, o.Height, o.Mines, p.seed), file
}

func (game) Import(file []byte) (engine.Puzzle, error) {
	if len(file) < mbfHeader {
		return nil, wire.Refuse("file_length", 0, "the file has %d bytes, and an MBF board has at least %d", len(file), mbfHeader)
	}
	width, height, count := int(file[0]), int(file[1]), int(binary.BigEndian.Uint16(file[2:]))
	if want := mbfHeader + 2*count; len(file) != want {
		return nil, wire.Refuse("file_length", 0, "the file has %d bytes, but an MBF board with the %d mines that it announces has %d", len(file), count, want)
	}
	v, err := sized(width, height, count, false)
	if err != nil {
		return nil, err
	}
	mines, taken := make([]int, count), make([]bool, width*height)
	for i := range mines {
		x, y := int(file[mbfHeader+2*i]), int(file[mbfHeader+2*i+1])
		if x >= width || y >= height {
			return nil, wire.Refuse("mine_off_board", 0, "mine %d is at %d,%d, off the %d×%d board (x and y count from 0)", i+1, x, y, width, height)
		}
		if mines[i] = y*width + x; taken[mines[i]] {
			return nil, wire.Refuse("mine_twice", 0, "mine %d is at %d,%d, where there is a mine already", i+1, x, y)
		}
		taken[mines[i]] = true
	}
	p := givenPuzzle(v, mines)
	p.start = p.safeStart()
	return p, nil
}

// safeStart is the 0 nearest the middle or, on a board with none, the lowest number.
func (p *puzzle) safeStart() int {
	g, best := p.grid(), -1
	for cell, face := range p.under {
		if face == grid.Mine {
			continue
		}
		if best < 0 || face < p.under[best] || face == p.under[best] && g.Distance(cell, g.Middle()) < g.Distance(best, g.Middle()) {
			best = cell
		}
	}
	return best
}
