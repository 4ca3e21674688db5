package noguess

import "math/bits"

type status uint8

const (
	outside status = iota
	hidden
	open
	proved // to be a mine
	sealed // proved safe, and its number not yet seen
)

// margin is the rim of outside cells that spares every bounds check: clues two
// cells apart can share a neighbour.
const margin = 2

type cell struct {
	// closed has a bit for each hidden neighbour, at 8*(dy+1) + (dx+1). With rows
	// eight bits apart, a shift lines up the neighbours of two clues.
	closed uint32
	// need is how many of them are mines.
	need   int8
	status status
	mine   bool
	queued uint8
}

const (
	inSingles = 1 << iota
	inPairs
)

// A field is a layout together with what a player has deduced of it so far.
type field struct {
	stride int
	cells  []cell
	// blank is every cell's state with nothing deduced.
	blank  []cell
	inside []int
	around [8]neighbour
	// singles and pairs hold the clues that have changed since each rule saw them.
	singles, pairs []int
	// safe and mines count what is still hidden.
	safe, mines int
	// While sealing, a cell that is proved safe is listed in sealed and not opened.
	sealing bool
	sealed  []int
}

type neighbour struct {
	offset int
	// bit is the one that the neighbour has for the cell in the middle.
	bit uint32
}

func newField(width, height int) *field {
	f := &field{stride: width + 2*margin, inside: make([]int, 0, width*height)}
	size := f.stride * (height + 2*margin)
	both := make([]cell, 2*size)
	f.cells, f.blank = both[:size], both[size:]
	for i, d := range [8][2]int{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}} {
		f.around[i] = neighbour{d[1]*f.stride + d[0], 1 << (8*(1-d[1]) + 1 - d[0])}
	}
	for y := range height {
		for x := range width {
			at := (y+margin)*f.stride + x + margin
			f.inside = append(f.inside, at)
			f.blank[at].status = hidden
			for _, n := range f.around {
				f.blank[at+n.offset].closed |= n.bit
			}
		}
	}
	return f
}

// setMine puts a mine on a hidden cell, or takes it off.
func (f *field) setMine(at int, mine bool) {
	if f.blank[at].mine == mine {
		return
	}
	change := int8(-1)
	if mine {
		change = 1
	}
	f.cells[at].mine, f.blank[at].mine = mine, mine
	for _, n := range f.around {
		f.blank[at+n.offset].need += change
		f.cells[at+n.offset].need += change
		f.enqueue(at + n.offset)
	}
}

// restart forgets all deductions and opens the start cell.
func (f *field) restart(start, mines int) {
	copy(f.cells, f.blank)
	f.singles, f.pairs = f.singles[:0], f.pairs[:0]
	f.safe, f.mines = len(f.inside)-mines, mines
	f.settle(start)
}

func (f *field) enqueue(at int) {
	if c := &f.cells[at]; c.status == open && c.closed != 0 && c.queued&inSingles == 0 {
		c.queued |= inSingles
		f.singles = append(f.singles, at)
	}
}

// settle records that a hidden cell has been proved to be what it is.
func (f *field) settle(at int) {
	var mine int8
	switch c := &f.cells[at]; {
	case c.mine:
		c.status, mine = proved, 1
		f.mines--
	case f.sealing:
		c.status, f.sealed = sealed, append(f.sealed, at)
		f.safe--
	default:
		c.status = open
		f.safe--
		f.enqueue(at)
	}
	for _, n := range f.around {
		c := &f.cells[at+n.offset]
		c.closed &^= n.bit
		c.need -= mine
		f.enqueue(at + n.offset)
	}
}

// unsettle hides a proved mine again, so that it can be moved.
func (f *field) unsettle(at int) {
	f.cells[at].status = hidden
	f.mines++
	for _, n := range f.around {
		f.cells[at+n.offset].closed |= n.bit
		f.cells[at+n.offset].need++
	}
}

// cellAt returns the cell of a mask's lowest bit, where bit 0 is at corner.
func (f *field) cellAt(corner int, mask uint64) int {
	bit := bits.TrailingZeros64(mask)
	return corner + bit/8*f.stride + bit%8
}
