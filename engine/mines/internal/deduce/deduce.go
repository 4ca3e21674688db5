// Package deduce follows a board as it is opened, and proves cells safe from one
// visible number or two together. It is told only what a player sees, less their marks.
//
// Each rule stays true as more becomes known, so what has been proved depends on the
// position alone, and not on the order in which its cells were opened.
package deduce

import (
	"math/bits"

	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// margin is a rim around the board that spares every bounds check: numbers two cells apart can share a neighbour.
const margin = 2

type cell struct {
	// unknown has a bit for each neighbour that is not yet proved either way, at 8*(dy+1) + (dx+1).
	// With rows eight bits apart, a shift lines up the neighbours of two numbers.
	unknown uint32
	// need is the cell's number, or 0 before it is seen, less the mines proved around it.
	need  int8
	state uint8
}

// The bits of a cell's state.
const (
	isSafe = 1 << iota
	isMine
	isClue
	isQueued
)

var neighbours = [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// A Prover does work in proportion to the cells that change, whatever the size of the board.
type Prover struct {
	width, stride int
	cells         []cell
	// queue holds the numbers that have changed since the rules last saw them.
	queue []int
	found []int
}

// New returns a prover for a closed board.
func New(g grid.Grid) *Prover {
	p := &Prover{width: g.Width, stride: g.Width + 2*margin}
	p.cells = make([]cell, p.stride*(g.Height+2*margin))
	for y := range g.Height {
		for x := range g.Width {
			const all, top, bottom, left, right = 0x070507, 0x000007, 0x070000, 0x010101, 0x040404
			c := &p.cells[(y+margin)*p.stride+x+margin]
			c.unknown = all &^ (maskIf(y == 0, top) | maskIf(y == g.Height-1, bottom) | maskIf(x == 0, left) | maskIf(x == g.Width-1, right))
		}
	}
	return p
}

func maskIf(condition bool, mask uint32) uint32 {
	if condition {
		return mask
	}
	return 0
}

func (p *Prover) at(cell int) int { return (cell/p.width+margin)*p.stride + cell%p.width + margin }

// See takes note of a cell's face. A closed or marked cell says nothing, nor does one that has been seen before.
func (p *Prover) See(cell int, face byte) {
	switch at := p.at(cell); {
	case face == grid.Mine:
		p.settle(at, isMine)
	case grid.IsClue(face) && p.cells[at].state&isClue == 0:
		p.settle(at, isSafe)
		p.cells[at].state |= isClue
		p.cells[at].need += int8(face - '0')
		p.enqueue(at)
	}
}

// Safe reports whether a cell is open, or was proved safe by the last [Prover.Prove].
func (p *Prover) Safe(cell int) bool { return p.cells[p.at(cell)].state&isSafe != 0 }

// Prove applies the rules until none applies, and returns the closed cells that are
// newly proved safe. The list is good until the next call.
func (p *Prover) Prove() []int {
	p.found = p.found[:0]
	for len(p.queue) > 0 {
		at := p.queue[len(p.queue)-1]
		p.queue = p.queue[:len(p.queue)-1]
		c := &p.cells[at]
		switch c.state &^= isQueued; {
		case c.unknown == 0:
		case c.need == 0:
			p.settleAll(at-p.stride-1, uint64(c.unknown), isSafe)
		case int(c.need) == bits.OnesCount32(c.unknown):
			p.settleAll(at-p.stride-1, uint64(c.unknown), isMine)
		default:
			p.compare(at)
		}
	}
	return p.found
}

// compare tries a number with each one near it. If one needs as many more mines than the
// other as it has cells of its own, those cells are mines, and the other's own cells are safe.
func (p *Prover) compare(at int) {
	a := p.cells[at]
	own, corner := uint64(a.unknown)<<(8*margin+margin), at-(margin+1)*(p.stride+1)
	for dy := range 2*margin + 1 {
		for dx, b := range p.cells[at+(dy-margin)*p.stride-margin:][:2*margin+1] {
			other := uint64(b.unknown) << (8*dy + dx)
			if b.state&isClue == 0 || own&other == 0 || own == other {
				continue
			}
			mines, safe, more := own&^other, other&^own, int(a.need-b.need)
			if more != bits.OnesCount64(mines) {
				mines, safe, more = safe, mines, -more
			}
			if more == bits.OnesCount64(mines) {
				p.settleAll(corner, mines, isMine)
				p.settleAll(corner, safe, isSafe)
				p.enqueue(at) // its other pairs are still to be tried
				return
			}
		}
	}
}

// settleAll takes a mask whose bit 0 is the cell at corner.
func (p *Prover) settleAll(corner int, mask uint64, as uint8) {
	for ; mask != 0; mask &= mask - 1 {
		bit := bits.TrailingZeros64(mask)
		at := corner + bit/8*p.stride + bit%8
		if p.settle(at, as); as == isSafe {
			p.found = append(p.found, (at/p.stride-margin)*p.width+at%p.stride-margin)
		}
	}
}

func (p *Prover) settle(at int, as uint8) {
	if p.cells[at].state&(isSafe|isMine) != 0 {
		return
	}
	p.cells[at].state |= as
	for _, d := range neighbours {
		near := at + d[1]*p.stride + d[0]
		p.cells[near].unknown &^= 1 << (8*(1-d[1]) + 1 - d[0])
		if as == isMine {
			p.cells[near].need--
		}
		p.enqueue(near)
	}
}

func (p *Prover) enqueue(at int) {
	if c := &p.cells[at]; c.state&(isClue|isQueued) == isClue && c.unknown != 0 {
		c.state |= isQueued
		p.queue = append(p.queue, at)
	}
}
