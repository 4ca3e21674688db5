package record

import (
	"errors"
	"iter"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A log is one racer's moves, in about two and a half bytes each. A move is three
// numbers: its kind, the time since the move before, and the distance from that one's cell.
// Each of the three is written in the code of bits.go that makes its column shortest.
type log struct {
	Moves  int            `cbor:"1,keyasint,omitempty"`
	Kinds  []kind         `cbor:"2,keyasint,omitempty"`
	Orders [columns]uint8 `cbor:"3,keyasint"`
	Bits   []byte         `cbor:"4,keyasint,omitempty"`
	// numbers is for packing alone.
	numbers map[kind]int
}

const (
	kindColumn = iota
	timeColumn
	cellColumn
	columns
)

// A kind is all of a move but its time and cell. A log has few.
type kind struct {
	Action  string `cbor:"1,keyasint,omitempty"`
	Mark    string `cbor:"2,keyasint,omitempty"`
	Frozen  bool   `cbor:"3,keyasint,omitempty"`
	Crossed bool   `cbor:"4,keyasint,omitempty"`
}

// PackLog returns the bytes of a move log, which can be read without its result.
func PackLog(moves []protocol.TimedMove) ([]byte, error) {
	l := log{Moves: len(moves), numbers: map[kind]int{}}
	var sizes [columns]sizeCounts
	for row := range l.rows(moves) {
		for column, value := range row {
			sizes[column].add(value)
		}
	}
	length := 0
	for column := range columns {
		order, bits := sizes[column].bestOrder()
		l.Orders[column], length = order, length+bits
	}
	out := bitWriter{bytes: make([]byte, 0, length/8+1)}
	for row := range l.rows(moves) {
		for column, value := range row {
			out.number(value, l.Orders[column])
		}
	}
	l.Bits = out.finish()
	return Encode(l)
}

// rows goes through the numbers of each move.
func (l *log) rows(moves []protocol.TimedMove) iter.Seq[[columns]uint64] {
	return func(yield func([columns]uint64) bool) {
		var at int64
		var cell int
		for i := range moves {
			m := &moves[i]
			number := l.numberOf(kind{m.Action, m.Mark, m.Frozen, m.Crossed})
			if !yield([columns]uint64{kindColumn: uint64(number), timeColumn: uint64(m.At - at), cellColumn: zigzag(int64(m.Cell - cell))}) {
				return
			}
			at, cell = m.At, m.Cell
		}
	}
}

// numberOf lists a kind that is new. Searching is faster than a map for the few kinds of real play,
// but a move during a penalty is logged unread, and so each could be a kind of its own.
func (l *log) numberOf(k kind) int {
	const few = 8
	if number := slices.Index(l.Kinds[:min(len(l.Kinds), few)], k); number >= 0 {
		return number
	}
	number, known := l.numbers[k]
	if !known {
		number, l.Kinds = len(l.Kinds), append(l.Kinds, k)
		l.numbers[k] = number
	}
	return number
}

// ReadLog returns the moves of a packed log. They are unpacked one at a time, from memory of their own.
func ReadLog(packed []byte) (iter.Seq[protocol.TimedMove], error) {
	l, err := Decode[log](packed)
	if err == nil && !l.each(func(protocol.TimedMove) bool { return true }) {
		err = errors.New("a move log is cut short")
	}
	return func(yield func(protocol.TimedMove) bool) { l.each(yield) }, err
}

// each reports whether it came to the last move.
func (l log) each(yield func(protocol.TimedMove) bool) bool {
	in := bitReader{bytes: l.Bits}
	var at int64
	var cell int
	for range l.Moves {
		number := in.number(l.Orders[kindColumn])
		at += int64(in.number(l.Orders[timeColumn]))
		cell += int(unzigzag(in.number(l.Orders[cellColumn])))
		if in.overrun || number >= uint64(len(l.Kinds)) {
			return false
		}
		k := l.Kinds[number]
		if !yield(protocol.TimedMove{At: at, Move: engine.Move{Action: k.Action, Cell: cell, Mark: k.Mark}, Frozen: k.Frozen, Crossed: k.Crossed}) {
			return false
		}
	}
	return true
}

// zigzag numbers 0, -1, 1, -2... as 0, 1, 2, 3...
func zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

func unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }
