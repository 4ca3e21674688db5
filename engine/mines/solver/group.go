package solver

import "slices"

// A box is a set of cells that touch exactly the same clues, so only the number
// of mines in it matters.
type box struct {
	cells  []int
	rules  []*rule
	placed bool // in a group's order
	queued bool
}

// A rule is a clue in terms of boxes, with the marks that the sweeps leave on it.
type rule struct {
	need  int
	boxes []*box
	cells int // not yet counted
	swept int // boxes already placed
	slot  int // in a state's key, or -1 before its first box is counted
}

// A group is a set of boxes that clues tie together, in the order of counting.
type group struct {
	boxes  []*box
	layers []layer
}

// split sorts the unsettled cells into groups, and those that touch no clue.
func split(clues []clue, closed []int, findings []finding) (groups []*group, untouched []int) {
	rules := make([]rule, len(clues))
	touching := make(map[int][]*rule, 2*len(clues))
	for i, c := range clues {
		rules[i] = rule{need: c.need, cells: len(c.cells), slot: -1}
		for _, cell := range c.cells {
			touching[cell] = append(touching[cell], &rules[i])
		}
	}
	var boxes []*box
	for _, cell := range closed {
		if findings[cell].verdict != unknown {
			continue
		}
		own := touching[cell]
		if own == nil {
			untouched = append(untouched, cell)
			continue
		}
		if i := slices.IndexFunc(own[0].boxes, func(b *box) bool { return slices.Equal(b.rules, own) }); i >= 0 {
			own[0].boxes[i].cells = append(own[0].boxes[i].cells, cell)
			continue
		}
		b := &box{cells: []int{cell}, rules: own}
		boxes = append(boxes, b)
		for _, r := range own {
			r.boxes = append(r.boxes, b)
		}
	}
	for _, b := range boxes {
		if !b.placed {
			groups = append(groups, &group{boxes: sweep(b)})
		}
	}
	return groups, untouched
}

// sweep orders the boxes that are tied to first. Counting costs about two to the
// power of the rules that are begun and not finished, so each step takes the box
// that leaves the fewest of those.
func sweep(first *box) (order []*box) {
	first.queued = true
	for queue := []*box{first}; len(queue) > 0; {
		best, bestGrowth := 0, queue[0].growth()
		for i, b := range queue[1:] {
			if growth := b.growth(); growth < bestGrowth {
				best, bestGrowth = i+1, growth
			}
		}
		b := queue[best]
		queue = slices.Delete(queue, best, best+1)
		b.placed = true
		order = append(order, b)
		for _, r := range b.rules {
			r.swept++
			for _, next := range r.boxes {
				if !next.queued {
					next.queued = true
					queue = append(queue, next)
				}
			}
		}
	}
	return order
}

// growth is the rules that placing b would begin, less those it would finish.
func (b *box) growth() (growth int) {
	for _, r := range b.rules {
		if r.swept == 0 {
			growth++
		}
		if r.swept == len(r.boxes)-1 {
			growth--
		}
	}
	return growth
}
