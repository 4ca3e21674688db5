package maze

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// mostMissed is how many borders the report of a class lists.
const mostMissed = 8

// Revision deals a maze through the borders that were missed most in a class's runs. Chosen countries become their region.
// Of those that the class's report lists, it always goes through the one that the player's own
// runs have not come to for the longest, so that each of them has its turn.
func (game) Revision(options json.RawMessage, class, own engine.Answers, seed engine.Seed) (engine.Puzzle, error) {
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
	m, player, most := remember(class), remember(own).borders, 1
	for _, r := range m.borders {
		most = max(most, r.Missed)
	}
	listed := slices.DeleteFunc(m.weakestFirst(), func(r borderRecord) bool { return r.Missed == 0 })
	slices.SortStableFunc(listed, func(a, b borderRecord) int { return b.Missed - a.Missed })
	listed = listed[:min(len(listed), mostMissed)]
	slices.SortStableFunc(listed, func(a, b borderRecord) int { return cmp.Compare(player[a.name()].lastAt, player[b.name()].lastAt) })
	return v.deal(seed, syllabus{owed: listed, worth: func(border string) int {
		return worthKnown + worthNew*m.borders[border].Missed/most
	}})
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
