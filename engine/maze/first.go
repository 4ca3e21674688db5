package maze

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/rng"
)

const (
	// maxAttempts is never reached: most attempts succeed, in every region.
	maxAttempts = 1000
	// routeBudget bounds the countries tried from one start. It is small on
	// purpose: where borders are few, a long search ends on the same few routes.
	routeBudget = 25
)

// generate is the first generator. It draws a walk, then countries along it, then the mines beside it, and
// last the cells that cannot be reached. It also returns the attempts it took.
func generate(region string, size int, seed engine.Seed) (layout, int, error) {
	g := firstGeography()
	maker := &designer{geography: g, random: rng.New(firstVersion, seed), size: size, pool: g.pools[region]}
	for attempt := 1; attempt <= maxAttempts; attempt++ {
		d := maker.newDraft(drawTurns(maker.random, size))
		if !d.route(0) || !d.fill() {
			continue
		}
		if made := d.layout(); !made.guessable() {
			return made, attempt, nil
		}
	}
	return layout{}, maxAttempts, errNoMaze
}

// route puts countries on the path from step i onward, by backtracking.
func (d *draft) route(i int) bool {
	if i == len(d.path) {
		return true
	}
	cell, allowed := d.path[i], d.unused
	var earlier []int // walked cells beside this one, other than the last
	for _, n := range beside(d.size, cell) {
		switch place := d.cells[n]; {
		case place == empty:
		case n == d.path[i-1]:
			allowed = allowed.and(d.borders[place]).without(d.alike[place])
		default:
			allowed = allowed.without(d.unfair[place]).without(d.alike[place])
			earlier = append(earlier, place)
		}
	}
	candidates := allowed.list()
	for j := range candidates {
		place := rng.Pick(d.random, candidates[j:], 1)[0]
		if i == 0 {
			d.budget = routeBudget
		}
		if d.budget--; d.budget < 0 {
			break
		}
		if slices.ContainsFunc(earlier, d.unfair[place].has) {
			continue
		}
		d.cells[cell] = place
		d.unused.remove(place)
		if d.route(i + 1) {
			return true
		}
		d.cells[cell] = empty
		d.unused.add(place)
	}
	return false
}
