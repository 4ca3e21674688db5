package file

import (
	"bytes"

	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
)

// A reader keeps its first error, and from then on reads zeros. So a parser need only check at its end, and in loops.
type reader struct {
	format string
	rest   []byte
	// part names what is being read, for errors.
	part string
	err  error
}

func (r *reader) fail(reason, format string, args ...any) {
	if r.err == nil {
		r.rest, r.err = nil, wire.Refuse(reason, 0, "this %s file "+format, append([]any{r.format}, args...)...)
	}
}

func (r *reader) cut() { r.fail("file_cut", "is cut short in its %s", r.part) }

func (r *reader) corrupt(format string, args ...any) {
	r.fail("file_corrupt", "is damaged: "+format, args...)
}

// bytes returns nil after an error.
func (r *reader) bytes(n int) []byte {
	if n < 0 || n > len(r.rest) {
		r.cut()
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

// uint reads a big-endian number of at most four bytes.
func (r *reader) uint(size int) (n int) {
	for _, b := range r.bytes(size) {
		n = n<<8 | int(b)
	}
	return n
}

func (r *reader) int16() int { return int(int16(r.uint(2))) }

// upTo reads up to a separator and past it.
func (r *reader) upTo(separator string) []byte {
	taken := r.bytes(bytes.Index(r.rest, []byte(separator)))
	r.bytes(len(separator))
	return taken
}

// places reads that many pairs of a byte for x and one for y.
func (r *reader) places(count int) (places [][2]int) {
	for pairs := r.bytes(2 * count); len(pairs) > 0; pairs = pairs[2:] {
		places = append(places, [2]int{int(pairs[0]), int(pairs[1])})
	}
	return places
}

// board checks the mines' places, which are given as x and y from 0.
func (r *reader) board(width, height int, places [][2]int) Board {
	board, taken := Board{Grid: grid.Grid{Width: width, Height: height}}, make([]bool, width*height)
	for i, place := range places {
		switch x, y := place[0], place[1]; {
		case r.err != nil:
		case x < 0 || y < 0 || x >= width || y >= height:
			r.err = wire.Refuse("mine_off_board", 0, "mine %d is at %d,%d, off the %d×%d board (x and y count from 0)", i+1, x, y, width, height)
		case taken[y*width+x]:
			r.err = wire.Refuse("mine_twice", 0, "mine %d is at %d,%d, where there is a mine already", i+1, x, y)
		default:
			board.Mines, taken[y*width+x] = append(board.Mines, y*width+x), true
		}
	}
	return board
}
