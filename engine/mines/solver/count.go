package solver

import "slices"

// A group is counted box by box. Partial layouts that leave every unfinished
// rule with the same need have the same future, so they merge into one state.
// A frontier is long and thin, which keeps the states few however many layouts
// there are.

// A state's key has a byte for each unfinished rule: the mines it still needs.
type state struct {
	key     string
	layouts tally
}

// A step puts that many mines in a box, between states of two layers.
type step struct{ from, to, mines int }

// A layer holds the states before a box, and the steps across it.
type layer struct {
	states []state
	steps  []step
}

// stepCost is the price of a step beside its arithmetic. It bounds the memory
// that a budget can buy.
const stepCost = 40

// count fills the layers, from the first box to the last.
func (g *group) count(work *budget) error {
	width := g.assignSlots()
	g.layers = make([]layer, len(g.boxes)+1)
	g.layers[0].states = []state{{string(make([]byte, width)), tally{0, []weight{one}}}}
	key := make([]byte, width)
	index := map[string]int{}
	for i, b := range g.boxes {
		here, next := &g.layers[i], &g.layers[i+1]
		clear(index)
		for from, s := range here.states {
			least, most := b.bounds(s.key)
			for mines := least; mines <= most; mines++ {
				if !work.spend(stepCost + width + 4*len(s.layouts.weights)) {
					return ErrBudget
				}
				b.advance(key, s.key, mines)
				to, known := index[string(key)]
				if !known {
					to = len(next.states)
					next.states = append(next.states, state{key: string(key)})
					index[next.states[to].key] = to
				}
				next.states[to].layouts.addShifted(s.layouts, mines, smallBinomials[len(b.cells)][mines])
				here.steps = append(here.steps, step{from, to, mines})
			}
		}
		if len(next.states) == 0 {
			return ErrContradiction
		}
		for _, r := range b.rules {
			r.cells -= len(b.cells)
			r.need = 0 // from here on, what it needs is in the key
		}
	}
	return nil
}

// assignSlots gives each rule a byte of the key that no other rule uses at the
// same time, and returns the length of a key.
func (g *group) assignSlots() int {
	var taken []bool
	for _, b := range g.boxes {
		for _, r := range b.rules {
			if r.slot >= 0 {
				continue
			}
			if r.slot = slices.Index(taken, false); r.slot < 0 {
				r.slot, taken = len(taken), append(taken, false)
			}
			taken[r.slot] = true
		}
		for _, r := range b.rules {
			if r.swept--; r.swept == 0 {
				taken[r.slot] = false
			}
		}
	}
	return len(taken)
}

// needs is what a rule still needs in a state. The slot of a rule that is not
// yet begun holds 0, since the rule that had it before was met.
func (r *rule) needs(key string) int { return r.need + int(key[r.slot]) }

// bounds returns the numbers of mines in b that leave all its rules possible.
func (b *box) bounds(key string) (least, most int) {
	most = len(b.cells)
	for _, r := range b.rules {
		need := r.needs(key)
		least, most = max(least, need-(r.cells-len(b.cells))), min(most, need)
	}
	return least, most
}

// advance writes the key that follows from putting that many mines in b.
func (b *box) advance(into []byte, key string, mines int) {
	copy(into, key)
	for _, r := range b.rules {
		into[r.slot] = byte(r.needs(key) - mines)
	}
}

// layouts counts the group's layouts by their number of mines. The last layer
// has one state, in which every rule is met.
func (g *group) layouts() tally { return g.layers[len(g.boxes)].states[0].layouts }

// weigh walks the layers backward, starting from the ways to lay out the rest of
// the board, and records a finding for each cell of the group.
func (g *group) weigh(outside tally, findings []finding) {
	after := []tally{outside}
	for i, b := range slices.Backward(g.boxes) {
		here := g.layers[i]
		from := make([]tally, len(here.states))
		for j, s := range here.states {
			from[j] = s.layouts.blank()
		}
		var found share
		for _, s := range here.steps {
			ways := smallBinomials[len(b.cells)][s.mines]
			earlier, finish := here.states[s.from].layouts, from[s.from].weights
			later := after[s.to].weights[earlier.least+s.mines-after[s.to].least:]
			var through weight
			for k, w := range earlier.weights {
				rest := ways.times(later[k])
				finish[k] = finish[k].plus(rest)
				through = through.plus(w.times(rest))
			}
			found.add(through, s.mines, len(b.cells))
		}
		found.assign(findings, b.cells)
		after = from
	}
}
