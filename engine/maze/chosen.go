package maze

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// A maze through chosen countries has its route among them. They are also the first to be taken as mines,
// or the route would stand out; the other mines are countries near by.

const (
	// chosenRoutes is how many routes are tried for one maze.
	chosenRoutes = 40
	// searchSteps bounds one search for a route, and adviceSteps one that only compares countries to add.
	searchSteps, adviceSteps = 4000, 400
	// spareCountries are advised beyond a route's length, so that some of the set are left to be mines.
	spareCountries = 4
)

// readCountries takes ISO codes in any case and order, with anything but letters between them.
func readCountries(text string) (chosen set, err error) {
	for code := range strings.FieldsFuncSeq(strings.ToUpper(text), func(r rune) bool { return !unicode.IsLetter(r) }) {
		place, known := secondGeography().index[code]
		if !known {
			return chosen, fmt.Errorf("there is no country %.40q: give ISO 3166 codes of two letters, like GB and FR", code)
		}
		chosen.add(place)
	}
	return chosen, nil
}

func (g *geography) codesOf(places set) string {
	var codes []string
	for place := range places.all {
		codes = append(codes, g.places[place].Code)
	}
	slices.Sort(codes)
	return strings.Join(codes, " ")
}

// generateChosen never fails for a set that [checkChosen] has passed: its last resort is the route that was found there.
func generateChosen(chosen set, size int, seed engine.Seed) (layout, error) {
	if made, err := tryChosen(chosen, size, seed); err == nil {
		return made, nil
	}
	return tryChosen(chosen, size, engine.Seed{})
}

func tryChosen(chosen set, size int, seed engine.Seed) (layout, error) {
	d := newDesigner(chosenVersion, seed, everywhere, size)
	d.preferred = chosen
	for range chosenRoutes {
		route := d.longestRoute(chosen, lengthOf(size, drawTurns(d.random, size)), searchSteps)
		if len(route) < lengthOf(size, 1) {
			continue
		}
		if made, fits := d.lay(route[:len(route)-1+len(route)%2], walksPerRoute); fits { // a walk's length is odd
			return made, nil
		}
	}
	return layout{}, errNoMaze
}

// longestRoute searches in a random order, until it has a route of that length or has taken so many steps.
func (d *designer) longestRoute(among set, length, steps int) (longest []int) {
	route := make([]int, 0, length)
	var grow func(choices set, until int)
	grow = func(choices set, until int) {
		if len(route) > len(longest) {
			longest = append(longest[:0], route...)
		}
		for choices != (set{}) && len(longest) < length && steps > until {
			next := d.pick(choices, func(int) int { return 1 })
			choices.remove(next)
			among.remove(next)
			route, steps = append(route, next), steps-1
			if len(route) == 1 { // one start must not use up the whole search
				grow(among.and(d.steps[next]), max(steps-20*length, 0))
			} else {
				grow(among.and(d.steps[next]), until)
			}
			among.add(next)
			route = route[:len(route)-1]
		}
	}
	grow(among, 0)
	return longest
}

// checkChosen refuses a set that gives no maze, and names countries with which it would.
func checkChosen(chosen set, size int) error {
	d, more := newDesigner(chosenVersion, engine.Seed{}, everywhere, size), chosen
	if givesMaze(chosen, size) {
		return nil
	}
	for more.count() < lengthOf(size, 1)+spareCountries || !givesMaze(more, size) {
		more.add(d.bestAddition(more, chosen))
	}
	var names []string
	for place := range more.without(chosen).all {
		names = append(names, fmt.Sprintf("%s (%s)", d.places[place].Name, d.places[place].Code))
	}
	return wire.RefuseFor("too_few_countries", d.codesOf(more.without(chosen)),
		"these countries give no fair route of %d, which a %d×%d maze needs: add %s", lengthOf(size, 1), size, size, strings.Join(names, ", "))
}

func givesMaze(chosen set, size int) bool {
	d := newDesigner(chosenVersion, engine.Seed{}, everywhere, size)
	if len(d.longestRoute(chosen, lengthOf(size, 1), searchSteps)) < lengthOf(size, 1) { // which is quicker to learn
		return false
	}
	_, err := tryChosen(chosen, size, engine.Seed{})
	return err == nil
}

// bestAddition is the neighbour of a set that gives the longest route, and then lies nearest to the countries
// that were chosen first. For a set with no neighbour to walk to, it is the nearest country that has some.
func (d *designer) bestAddition(soFar, first set) (best int) {
	var neighbours set
	for place := range soFar.all {
		neighbours = neighbours.or(d.steps[place])
	}
	bestScore := math.MinInt
	for place := range d.walkable.without(soFar).all {
		score := 0
		for other := range first.all {
			score -= d.distance[other][place]
		}
		if more := soFar; neighbours.has(place) {
			more.add(place)
			score += len(d.longestRoute(more, lengthOf(d.size, 1), adviceSteps)) << 16
		}
		if score > bestScore {
			best, bestScore = place, score
		}
	}
	return best
}
