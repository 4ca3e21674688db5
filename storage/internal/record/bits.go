package record

import (
	"math"
	"math/bits"
)

// Numbers are written in an Elias gamma code with an order k. First comes the count of
// the number's bits beyond the lowest k, as that many zeros and a one. Then come its
// bits, less the leading one if the count has told of it. A higher order suits larger numbers.

// codeLength is the bits that a number of that size in bits takes.
func codeLength(size, order int) int { return order + max(2*(size-order), 1) }

// sizeCounts counts numbers by their size in bits.
type sizeCounts [65]int

func (c *sizeCounts) add(number uint64) { c[bits.Len64(number)]++ }

func (c *sizeCounts) bestOrder() (best uint8) {
	const highestOrder = 16
	least := math.MaxInt
	for order := range highestOrder + 1 {
		length := 0
		for size, count := range c {
			length += count * codeLength(size, order)
		}
		if length < least {
			best, least = uint8(order), length
		}
	}
	return best
}

type bitWriter struct {
	bytes []byte
	// free is how many bits of the last byte are unused.
	free int
}

func (w *bitWriter) number(value uint64, order uint8) {
	beyond := bits.Len64(value >> order)
	w.write(0, beyond)
	w.write(1, 1)
	w.write(value, int(order)+max(beyond-1, 0))
}

// write takes the lowest bits of a value, the highest of them first.
func (w *bitWriter) write(value uint64, count int) {
	for count > 0 {
		if w.free == 0 {
			w.bytes, w.free = append(w.bytes, 0), 8
		}
		taken := min(count, w.free)
		count, w.free = count-taken, w.free-taken
		w.bytes[len(w.bytes)-1] |= byte(value>>count) & (1<<taken - 1) << w.free
	}
}

type bitReader struct {
	bytes []byte
	at    uint
	// overrun says that more was read than there is.
	overrun bool
}

func (r *bitReader) number(order uint8) (value uint64) {
	beyond := 0
	for r.bit() == 0 && !r.overrun {
		beyond, value = beyond+1, 1
	}
	for range int(order) + max(beyond-1, 0) {
		value = value<<1 | r.bit()
	}
	return value
}

func (r *bitReader) bit() uint64 {
	if r.at/8 >= uint(len(r.bytes)) {
		r.overrun = true
		return 0
	}
	bit := r.bytes[r.at/8] >> (7 - r.at%8) & 1
	r.at++
	return uint64(bit)
}
