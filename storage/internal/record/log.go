package record

import (
	"errors"
	"iter"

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
}

const (
	kindColumn = iota
	timeColumn
	cellColumn
	columns
)

// A kind is all of a move but its time and cell. A log has few.
type kind struct {
	Action string `cbor:"1,keyasint,omitempty"`
	Mark   string `cbor:"2,keyasint,omitempty"`
	Frozen bool   `cbor:"3,keyasint,omitempty"`
}

// PackLog returns the bytes of a move log, which can be read without its result.
func PackLog(moves []protocol.TimedMove) ([]byte, error) {
	l, kinds := log{Moves: len(moves)}, map[kind]int{}
	rows := make([][columns]uint64, len(moves))
	var sizes [columns]sizeCounts
	var before protocol.TimedMove
	for i, m := range moves {
		k := kind{m.Action, m.Mark, m.Frozen}
		number, known := kinds[k]
		if !known {
			number = len(l.Kinds)
			kinds[k], l.Kinds = number, append(l.Kinds, k)
		}
		rows[i] = [columns]uint64{kindColumn: uint64(number), timeColumn: uint64(m.At - before.At), cellColumn: zigzag(int64(m.Cell - before.Cell))}
		for column, value := range rows[i] {
			sizes[column].add(value)
		}
		before = m
	}
	for column := range columns {
		l.Orders[column] = sizes[column].bestOrder()
	}
	var out bitWriter
	for _, row := range rows {
		for column, value := range row {
			out.number(value, l.Orders[column])
		}
	}
	l.Bits = out.bytes
	return Encode(l)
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
		if !yield(protocol.TimedMove{At: at, Move: engine.Move{Action: k.Action, Cell: cell, Mark: k.Mark}, Frozen: k.Frozen}) {
			return false
		}
	}
	return true
}

// zigzag numbers 0, -1, 1, -2... as 0, 1, 2, 3...
func zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

func unzigzag(n uint64) int64 { return int64(n>>1) ^ -int64(n&1) }
