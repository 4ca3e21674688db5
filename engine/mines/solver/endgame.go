package solver

import (
	"math/bits"
	"slices"
)

// An endgame searches every line of play over a list of equally likely layouts. What a
// player knows at any point is the set of layouts that still fit, so that set is the state.
type endgame struct {
	// around has a bit for each neighbour of each cell.
	around []uint64
	// known has the wins of each set that has been searched, by its hash.
	known map[uint64]int
	work  budget
}

// search returns the guess that wins the most of a region's layouts. It may spend half of the budget that is left.
func (g *guesser) search(cells []int, layouts []uint64) (cell int, ok bool) {
	if len(layouts) < 2 {
		return 0, false
	}
	allowed := *g.work / 2
	e := endgame{around: make([]uint64, len(cells)), known: map[uint64]int{}, work: allowed}
	for i, a := range cells {
		for j, b := range cells {
			if g.grid.Distance(a, b) == 1 {
				e.around[i] |= 1 << j
			}
		}
	}
	best, _ := e.bestGuess(layouts)
	g.work.spend(int(allowed - e.work))
	return cells[best], e.work >= 0
}

// wins returns how many of the layouts the best play wins.
func (e *endgame) wins(layouts []uint64) int {
	if len(layouts) == 1 || !e.work.spend(8+len(layouts)) {
		return 1
	}
	var hash, mined uint64
	for _, layout := range layouts {
		hash, mined = hash+scramble(layout), mined|layout
	}
	wins, ok := e.known[hash]
	if ok {
		return wins
	}
	for cell, around := range e.around {
		if mined>>cell&1 == 0 && around&mined != 0 && e.tells(layouts, cell) {
			wins = e.open(layouts, cell, len(layouts), 0)
			break
		}
	}
	if wins == 0 {
		_, wins = e.bestGuess(layouts)
	}
	e.known[hash] = wins
	return wins
}

// scramble is the last step of SplitMix64, so that sums of layouts do not collide.
func scramble(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// tells reports whether a cell can show more than one number.
func (e *endgame) tells(layouts []uint64, cell int) bool {
	first := -1
	for i, layout := range layouts {
		if layout>>cell&1 != 0 {
			continue
		}
		number := bits.OnesCount64(layout & e.around[cell])
		if first >= 0 && number != first {
			e.work.spend(i)
			return true
		}
		first = number
	}
	e.work.spend(len(layouts))
	return false
}

// bestGuess tries the cells from the safest down. One that cannot tell anything is never better
// than one that can; and if none can, only one layout is won whatever is opened.
func (e *endgame) bestGuess(layouts []uint64) (best, wins int) {
	var mined [mostRegionCells]int
	for _, layout := range layouts {
		e.work.spend(bits.OnesCount64(layout) / 2)
		for ; layout != 0; layout &= layout - 1 {
			mined[bits.TrailingZeros64(layout)]++
		}
	}
	cells := make([]int, 0, mostRegionCells)
	for cell := range e.around {
		if 0 < mined[cell] && mined[cell] < len(layouts) {
			cells = append(cells, cell)
		}
	}
	slices.SortStableFunc(cells, func(a, b int) int { return mined[a] - mined[b] })
	best, wins = cells[0], 1
	for _, cell := range cells {
		survived := len(layouts) - mined[cell]
		if survived <= wins {
			break
		}
		if !e.tells(layouts, cell) {
			continue
		}
		if won := e.open(layouts, cell, survived, wins); won > wins {
			best, wins = cell, won
		}
	}
	return best, wins
}

// open returns the wins after opening a cell that is safe in that many layouts, or 0 as soon as they cannot be more than a rival's.
func (e *endgame) open(layouts []uint64, cell, survived, rival int) (wins int) {
	e.work.spend(2 * len(layouts))
	var sizes [9]int
	for _, layout := range layouts {
		if layout>>cell&1 == 0 {
			sizes[bits.OnesCount64(layout&e.around[cell])]++
		}
	}
	var byNumber [9][]uint64
	store := make([]uint64, survived)
	for number, size := range sizes {
		byNumber[number], store = store[:0:size], store[size:]
	}
	for _, layout := range layouts {
		if number := bits.OnesCount64(layout & e.around[cell]); layout>>cell&1 == 0 {
			byNumber[number] = append(byNumber[number], layout)
		}
	}
	for _, set := range byNumber {
		if wins+survived <= rival {
			return 0
		}
		if len(set) > 0 {
			wins, survived = wins+e.wins(set), survived-len(set)
		}
	}
	return wins
}
