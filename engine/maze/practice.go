package maze

import (
	"cmp"
	"encoding/json"
	"errors"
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
	// After mostStaleRuns in a row with fewer than fewNew new borders each, practice looks for new ones.
	mostStaleRuns, fewNew = 2, 3
)

// Practice deals a maze through the borders that are due for a player, and through new ones before
// known ones. It takes each of their runs' instant and answers, oldest first, and the instant now.
func (game) Practice(options json.RawMessage, runs engine.Answers, now int64, seed engine.Seed) (engine.Puzzle, error) {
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

// practice goes through the border of the region that has been due the longest. Meeting a
// border sends it to the back of that line, so every one that is due has its turn.
//
// No route leads from one continent to another, so a learner who never catches up would never leave their first.
// Therefore, when more is due than a maze can hold and the latest runs have met little that is new, one maze goes to new borders.
func (v variant) practice(m *memory, now int64, seed engine.Seed) (engine.Puzzle, error) {
	due := slices.DeleteFunc(m.weakestFirst(), func(r borderRecord) bool { return r.DueAt > now || !v.covers(r.name()) })
	slices.SortStableFunc(due, func(a, b borderRecord) int { return cmp.Compare(a.DueAt, b.DueAt) })
	s := syllabus{owed: due, dueBonus: worthFirstDue, worth: func(border string) int {
		if !v.covers(border) {
			return worthKnown
		}
		return m.worth(border, now)
	}}
	if len(due) >= lengthOf(v.options.Size, 1) && m.staleRuns >= mostStaleRuns {
		p, fits := v.alongBest(seed, s, v.options.Region, nil)
		if fits && len(slices.DeleteFunc(p.borders(), m.hasMet)) >= fewNew {
			return p, nil
		}
	}
	return v.deal(seed, s)
}

// covers reports whether practice in the variant's region is about a border. World is about
// all of them, also those of the countries that its other mazes leave out.
func (v variant) covers(border string) bool {
	g := secondGeography()
	pool := g.pools[v.options.Region]
	return v.options.Region == world || pool.has(g.index[border[:2]]) && pool.has(g.index[border[2:]])
}

func (m *memory) worth(border string, now int64) int {
	switch r := m.borders[border]; {
	case !m.hasMet(border):
		return worthNew
	case r.DueAt > now:
		return worthKnown
	case r.Level == 0:
		return worthMissed
	}
	return worthDue
}
