package maze

import (
	"math/bits"
	"slices"
)

// A set holds places by their index in the atlas.
type set [4]uint64

func (s set) has(i int) bool { return s[i/64]>>(i%64)&1 == 1 }

func (s *set) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s *set) remove(i int) { s[i/64] &^= 1 << (i % 64) }

func (s set) or(t set) set { return set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

func (s set) and(t set) set { return set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }

func (s set) without(t set) set { return set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

func (s set) count() (n int) {
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

func (s set) list() []int {
	return slices.AppendSeq(make([]int, 0, s.count()), s.all)
}

func (s set) all(yield func(int) bool) {
	for i, word := range s {
		for ; word != 0; word &= word - 1 {
			if !yield(i*64 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}
