package maze

import (
	"slices"

	"github.com/flagrace/flagrace/engine"
)

const (
	// practiceRoutes is how many routes are drawn, of which the one that is worth the most and fits is taken.
	practiceRoutes = 500
	// routesLaid is how many of the best are tried on a grid, before routes through more countries are.
	routesLaid = 100
)

// A syllabus says which borders a practice maze should go through.
type syllabus struct {
	// owed has borders in the order of their turns. The route goes through the first.
	owed []borderRecord
	// worth says what it is worth to have a border on the route.
	worth func(border string) int
	// dueBonus is added for each of the first few borders on a route that are due.
	dueBonus int
}

// deal makes a maze for a syllabus. Where no fair maze of the region has the border that is owed, the route may take any country.
func (v variant) deal(seed engine.Seed, s syllabus) (engine.Puzzle, error) {
	g := secondGeography()
	for _, r := range s.owed {
		for _, pool := range []string{v.options.Region, everywhere} {
			if p, fits := v.alongBest(seed, s, pool, []int{g.index[r.From], g.index[r.To]}); fits {
				return p, nil
			}
		}
	}
	if p, fits := v.alongBest(seed, s, v.options.Region, nil); fits {
		return p, nil
	}
	return v.Newer().Generate(seed, engine.AnyStart)
}

// alongBest lays out the route within a pool whose borders are worth the most. It goes through the two places of a border, if one is given.
func (v variant) alongBest(seed engine.Seed, s syllabus, pool string, border []int) (*puzzle, bool) {
	d := newDesigner(routeVersion, seed.Next(), pool, v.options.Size)
	among, worth := d.walkableAmong(d.pool), make([][]int, len(d.places))
	if border != nil && (!among.has(border[0]) || !among.and(d.steps[border[0]]).has(border[1])) {
		return nil, false
	}
	most := make([]int, len(d.places)) // of each place's borders
	for a := range among.all {
		worth[a] = make([]int, len(d.places))
		for b := range d.steps[a].and(among).all {
			worth[a][b] = s.worth(borderName(d.places[a].Code, d.places[b].Code))
			most[a] = max(most[a], worth[a][b])
		}
	}
	var routes [][]int
	for range practiceRoutes {
		middle := slices.Clone(border)
		if border == nil {
			middle = []int{d.pick(among, func(place int) int { return most[place] * most[place] })}
		}
		route := d.growAround(middle, among, lengthOf(d.size, 1), func(from, to int) int { return worth[from][to] * worth[from][to] })
		if route != nil {
			routes = append(routes, route)
		}
	}
	total := func(route []int) (sum int) {
		due := 0
		for i, to := range route[1:] {
			own := worth[route[i]][to]
			if sum += own; own == worthMissed || own == worthDue {
				due++
			}
		}
		return sum + s.dueBonus*min(due, firstDue)
	}
	slices.SortFunc(routes, func(a, b []int) int { return total(b) - total(a) })
	var tried [][]int
	for _, route := range routes {
		if len(tried) == routesLaid || slices.ContainsFunc(tried, func(other []int) bool { return slices.Equal(other, route) }) {
			continue
		}
		if p, fits := v.along(route, seed); fits {
			return p, true
		}
		tried = append(tried, route)
	}
	return nil, false
}

// growAround lengthens a route by weighted steps, each at either end, so that what
// it began with may lie anywhere on it. It returns nil if both ends are dead ends.
func (d *designer) growAround(route []int, among set, length int, weight func(from, to int) int) []int {
	for _, place := range route {
		among.remove(place)
	}
	for len(route) < length {
		if d.random.Below(2) == 0 {
			slices.Reverse(route)
		}
		if among.and(d.steps[route[len(route)-1]]) == (set{}) {
			slices.Reverse(route)
		}
		last := route[len(route)-1]
		next := d.pick(among.and(d.steps[last]), func(place int) int { return weight(last, place) })
		if next == empty {
			return nil
		}
		route = append(route, next)
		among.remove(next)
	}
	return route
}
