package maze

import (
	"encoding/json"
	"errors"
	"iter"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// What it is worth to put a border on a practice route. No link depends on these, as a link holds its route.
//
// A learner has more borders due than mazes to meet them in, so if those came first no new one would ever come.
// Instead a route goes first through a few that are due, and then through as many new ones as it can.
const (
	worthNew, worthMissed, worthDue, worthKnown = 40, 16, 12, 1
	// firstDue is how many borders that are due count for more than new ones, by worthFirstDue each.
	firstDue, worthFirstDue = 3, 40
	// practiceRoutes is how many routes are drawn, of which the one that is worth the most and fits is taken.
	practiceRoutes = 500
)

// Practice deals a maze through the borders that are due for a player, and through new ones before
// known ones. It takes each of their runs' instant and answers, oldest first, and the instant now.
func (game) Practice(options json.RawMessage, runs iter.Seq2[int64, string], now int64, seed engine.Seed) (engine.Puzzle, error) {
	var o Options
	if err := wire.ReadOptions(options, &o); err != nil {
		return nil, err
	}
	if o.Countries != "" || o.Region == chosenRegion {
		return nil, errors.New("practice is by region: leave out countries")
	}
	v, err := newVariant(o)
	if err != nil {
		return nil, err
	}
	return v.practice(remember(runs), now, seed)
}

// Revision deals a maze through the borders that were missed most in some runs, such as a class's. Chosen countries become their region.
func (game) Revision(options json.RawMessage, runs iter.Seq2[int64, string], seed engine.Seed) (engine.Puzzle, error) {
	var o Options
	if err := wire.ReadOptions(options, &o); err != nil {
		return nil, err
	}
	if o.Countries != "" {
		o.Region, o.Countries = regionOf(o.Countries, o.Size), ""
	}
	v, err := newVariant(o)
	if err != nil {
		return nil, err
	}
	m, most := remember(runs), 1
	for _, r := range m {
		most = max(most, r.Missed)
	}
	return v.alongBest(seed, 0, func(border string) int {
		if r := m[border]; r != nil {
			return worthKnown + worthNew*r.Missed/most
		}
		return worthKnown
	})
}

// regionOf returns the region that has the most of some countries, among those that have mazes of a size.
func regionOf(countries string, size int) string {
	chosen, _ := readCountries(countries) // they have been played
	best, pools := world, secondGeography().pools
	for _, r := range regions {
		if r.maxSize >= size && pools[r.name].and(chosen).count() >= pools[best].and(chosen).count() {
			best = r.name
		}
	}
	return best
}

func (v variant) practice(m memory, now int64, seed engine.Seed) (engine.Puzzle, error) {
	return v.alongBest(seed, worthFirstDue, func(border string) int { return m.worth(border, now) })
}

// alongBest deals a maze on the route whose borders are worth the most, with a bonus for each of the first few that are due.
func (v variant) alongBest(seed engine.Seed, dueBonus int, worthOf func(border string) int) (engine.Puzzle, error) {
	d := newDesigner(routeVersion, seed.Next(), v.options.Region, v.options.Size)
	among, worth := d.walkableAmong(d.pool), make([][]int, len(d.places))
	most := make([]int, len(d.places)) // of each place's borders
	for a := range among.all {
		worth[a] = make([]int, len(d.places))
		for b := range d.steps[a].and(among).all {
			worth[a][b] = worthOf(borderName(d.places[a].Code, d.places[b].Code))
			most[a] = max(most[a], worth[a][b])
		}
	}
	var routes [][]int
	for range practiceRoutes {
		route := d.growRoute(among, lengthOf(d.size, 1), func(from, to int) int {
			if from == empty {
				return most[to] * most[to]
			}
			return worth[from][to] * worth[from][to]
		})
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
		return sum + dueBonus*min(due, firstDue)
	}
	slices.SortFunc(routes, func(a, b []int) int { return total(b) - total(a) })
	for _, route := range routes {
		if p, fits := v.along(route, seed); fits {
			return p, nil
		}
	}
	return v.Latest().Generate(seed, engine.AnyStart)
}

func (m memory) worth(border string, now int64) int {
	switch r := m[border]; {
	case r == nil:
		return worthNew
	case r.DueAt > now:
		return worthKnown
	case r.Level == 0:
		return worthMissed
	}
	return worthDue
}
