package noguess

import "math/bits"

// deduce applies the rules until none applies, and reports whether the board is
// cleared. The rules are those that people use at speed: one clue alone, two
// clues that overlap, and the last mine having been found.
func (f *field) deduce() bool {
	for !f.deduceSingly() {
		last := len(f.pairs) - 1
		if last < 0 {
			return false
		}
		at := f.pairs[last]
		f.pairs = f.pairs[:last]
		f.tryPairs(at)
	}
	return true
}

// deduceSingly is deduce without the rule for two clues.
func (f *field) deduceSingly() bool {
	for f.safe > 0 && f.mines > 0 {
		last := len(f.singles) - 1
		if last < 0 {
			return false
		}
		at := f.singles[last]
		f.singles = f.singles[:last]
		f.trySingle(at)
	}
	return true
}

func (f *field) settleAll(corner int, mask uint64) {
	for ; mask != 0; mask &= mask - 1 {
		f.settle(f.cellAt(corner, mask))
	}
}

// trySingle settles a clue whose hidden neighbours are all safe, or all mines.
func (f *field) trySingle(at int) {
	c := &f.cells[at]
	if c.need == 0 || int(c.need) == bits.OnesCount32(c.closed) {
		// It stays marked as queued meanwhile, so that its own cells do not queue it again.
		f.settleAll(at-f.stride-1, uint64(c.closed))
	} else if c.queued&inPairs == 0 {
		c.queued |= inPairs
		f.pairs = append(f.pairs, at)
	}
	c.queued &^= inSingles
}

// tryPairs compares a clue with those near it. If one needs as many more mines
// than the other as it has cells of its own, those cells are mines, and the
// other's own cells are safe.
func (f *field) tryPairs(at int) {
	a := &f.cells[at]
	a.queued &^= inPairs
	if a.closed == 0 {
		return
	}
	own := uint64(a.closed) << (8*margin + margin)
	for dy := range 2*margin + 1 {
		for dx := range 2*margin + 1 {
			b := &f.cells[at+(dy-margin)*f.stride+dx-margin]
			other := uint64(b.closed) << (8*dy + dx)
			if b.status != open || own&other == 0 || own == other {
				continue
			}
			if more := int(a.need - b.need); more == bits.OnesCount64(own&^other) || -more == bits.OnesCount64(other&^own) {
				f.settleAll(at-(margin+1)*(f.stride+1), own^other)
				f.enqueue(at) // its other pairs are still to be tried
				return
			}
		}
	}
}
