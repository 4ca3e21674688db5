package maze

import (
	"slices"

	"github.com/flagrace/flagrace/engine/maze/atlas"
)

// guessable reports whether a player who knows no border could win by keeping
// to the subregion and then preferring right or down.
func (l layout) guessable() bool {
	return l.wonBy(func(here, there *atlas.Territory) bool { return here.Subregion == there.Subregion })
}

// wonBy reports whether a player could win by keeping to places that seem near, and then preferring right or down.
func (l layout) wonBy(seemsNear func(here, there *atlas.Territory) bool) bool {
	for i, cell := range l.path[:len(l.path)-1] {
		appeal := func(n int) (score int) {
			if seemsNear(l.grid[cell], l.grid[n]) {
				score += 2
			}
			if n > cell {
				score++
			}
			return score
		}
		for _, n := range beside(l.size, cell) {
			if !slices.Contains(l.path[:i], n) && appeal(n) > appeal(l.path[i+1]) {
				return false
			}
		}
	}
	return true
}

// leastOdds is how unlikely a win must be for a player who knows only which flags are American, and picks among those at random.
const leastOdds = 32

// givenAway reports whether the mines are so unlike the route that it stands out. The World list has
// only 24 American countries, so an American route could otherwise be ringed with flags from overseas.
func (l layout) givenAway() bool {
	sameSide := func(a, b *atlas.Territory) bool {
		return slices.Contains(a.Regions, americas) == slices.Contains(b.Regions, americas)
	}
	odds := 1
	for i, cell := range l.path[:len(l.path)-1] {
		odds *= len(slices.DeleteFunc(beside(l.size, cell), func(n int) bool {
			return slices.Contains(l.path[:i], n) || !sameSide(l.grid[cell], l.grid[n])
		}))
	}
	return odds < leastOdds || l.wonBy(sameSide)
}
