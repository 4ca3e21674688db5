package solver

// propagate settles what single clues prove, again and again, and returns the
// clues that are left over the cells that are left. That is most of the work in
// real games, and it cuts long frontiers into short ones. It reports false on
// a contradiction.
func propagate(clues []clue, findings []finding) ([]clue, bool) {
	left := make([]clue, len(clues))
	store := make([]int, 0, 8*len(clues))
	for i, c := range clues {
		from := len(store)
		store = append(store, c.cells...)
		left[i] = clue{at: c.at, need: c.need, cells: store[from:]}
	}
	for again := true; again; {
		again = false
		kept := left[:0]
		for _, c := range left {
			c.dropSettled(findings)
			if c.need < 0 || c.need > len(c.cells) {
				return nil, false
			}
			if 0 < c.need && c.need < len(c.cells) {
				kept = append(kept, c)
				continue
			}
			for _, cell := range c.cells {
				findings[cell] = finding{safe, 0}
				if c.need > 0 {
					findings[cell] = finding{mine, 1}
				}
				again = true
			}
		}
		left = kept
	}
	return left, true
}

func (c *clue) dropSettled(findings []finding) {
	kept := c.cells[:0]
	for _, cell := range c.cells {
		switch findings[cell].verdict {
		case unknown:
			kept = append(kept, cell)
		case mine:
			c.need--
		case safe:
		}
	}
	c.cells = kept
}
