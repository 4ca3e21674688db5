package record

import (
	"math/bits"
	"slices"
)

// Numbers are written in an Elias gamma code with an order k. First comes the count of
// the number's bits beyond the lowest k, as that many zeros and a one. Then come its
// bits, less the leading one if the count has told of it. A higher order suits larger numbers.

// codeLength is the bits that a number of that size in bits takes.
func codeLength(size, order int) int { return order + max(2*(size-order), 1) }

// sizeCounts counts numbers by their size in bits.
type sizeCounts [65]int

func (c *sizeCounts) add(number uint64) { c[bits.Len64(number)]++ }

// bestOrder also returns the bits that the numbers then take.
func (c *sizeCounts) bestOrder() (best uint8, least int) {
	const highestOrder = 16
	var lengths [highestOrder + 1]int
	for size, count := range c {
		for order := 0; order <= highestOrder && count > 0; order++ {
			lengths[order] += count * codeLength(size, order)
		}
	}
	least = slices.Min(lengths[:])
	return uint8(slices.Index(lengths[:], least)), least
}

type bitWriter struct {
	bytes []byte
	// pending has, in its lowest count bits, what does not fill a byte yet.
	pending uint64
	count   int
}

func (w *bitWriter) number(value uint64, order uint8) {
	beyond := bits.Len64(value >> order)
	w.write(1, beyond+1)
	w.write(value, int(order)+max(beyond-1, 0))
}

// write takes the lowest bits of a value, the highest of them first.
func (w *bitWriter) write(value uint64, count int) {
	const atOnce = 32
	for count > 0 {
		taken := min(count, atOnce)
		count -= taken
		w.pending, w.count = w.pending<<taken|value>>count&(1<<taken-1), w.count+taken
		for w.count >= 8 {
			w.count -= 8
			w.bytes = append(w.bytes, byte(w.pending>>w.count))
		}
	}
}

// finish fills the last byte with zeros.
func (w *bitWriter) finish() []byte {
	w.write(0, (8-w.count)%8)
	return w.bytes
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
