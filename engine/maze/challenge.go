package maze

import (
	"encoding/binary"
	"encoding/json"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// The first byte of a challenge says how its maze is made. Links depend on every draw
// of a generator, and on its edition of the atlas: a change to one is a new version beside it.
const (
	firstVersion  = 1
	secondVersion = 2
	// After the header, chosenVersion has a bit for each place, and routeVersion a byte for each place on the route.
	chosenVersion = 3
	routeVersion  = 4
)

// header begins a challenge code, in this order.
type header struct {
	Version, Region, Size byte
	Seed                  engine.Seed
}

func (p *puzzle) Challenge() string {
	raw, _ := binary.Append(nil, binary.BigEndian, header{p.version, byte(p.region), byte(p.size), p.seed}) // fixed-size, so it cannot fail
	switch g := secondGeography; p.version {
	case chosenVersion:
		bitmap, _ := binary.Append(nil, binary.LittleEndian, p.chosen)
		raw = append(raw, bitmap[:(len(g().places)+7)/8]...)
	case routeVersion:
		for _, cell := range p.path {
			raw = append(raw, byte(g().index[p.grid[cell].Code]))
		}
	}
	return engine.ChallengeCode(Game.Name(), raw)
}

func (game) Recipe(raw []byte, options json.RawMessage) (engine.Recipe, error) {
	var given Options
	if err := wire.ReadOptions(options, &given); err != nil {
		return engine.Recipe{}, err
	}
	var head header
	body, err := wire.ReadHeader(raw, routeVersion, &head)
	if err != nil {
		return engine.Recipe{}, err
	}
	if int(head.Region) >= len(regions) || head.Size == 0 || head.Version < chosenVersion && len(body) > 0 {
		return engine.Recipe{}, wire.ErrPayload
	}
	o := Options{
		Region: regions[head.Region].name, Size: int(head.Size), Generator: min(int(head.Version), secondVersion),
		ShowNames: given.ShowNames, ShowMap: given.ShowMap,
	}
	if head.Version == chosenVersion {
		if o.Countries = countriesIn(body); o.Countries == "" {
			return engine.Recipe{}, wire.ErrPayload
		}
	}
	v, err := newVariant(o)
	if err != nil {
		return engine.Recipe{}, wire.ErrPayload
	}
	recipe := engine.Recipe{Game: Game.Name(), Variant: v, Seed: head.Seed, Start: engine.AnyStart}
	if head.Version == routeVersion {
		route := make([]int, len(body))
		for i, place := range body {
			route[i] = int(place)
		}
		given, fits := v.along(route, head.Seed)
		if !fits {
			return engine.Recipe{}, wire.ErrPayload
		}
		recipe.Given = given
	}
	return recipe, nil
}

// countriesIn returns "" for what is no bitmap of places.
func countriesIn(bitmap []byte) string {
	g := secondGeography()
	var chosen set
	_, _ = binary.Decode(slices.Concat(bitmap, make([]byte, binary.Size(chosen))), binary.LittleEndian, &chosen) // padded, so it cannot fail
	if len(bitmap) != (len(g.places)+7)/8 || chosen.without(g.pools[everywhere]) != (set{}) {
		return ""
	}
	return g.codesOf(chosen)
}

// walksPerGivenRoute is how many walks are tried for a route that is given.
const walksPerGivenRoute = 20

// along lays out a route, and reports whether it is one, and gives a fair maze with that seed. The mines
// of a route that keeps to the variant's region are of that region, and those of any other are from everywhere.
func (v variant) along(route []int, seed engine.Seed) (*puzzle, bool) {
	size := v.options.Size
	d := newDesigner(routeVersion, seed, v.options.Region, size)
	outside := func(place int) bool { return !d.pool.has(place) }
	if slices.ContainsFunc(route, outside) {
		d.pool = d.pools[everywhere]
	}
	if len(route)%2 == 0 || len(route) < lengthOf(size, 1) || len(route) > lengthOf(size, size/2) || slices.ContainsFunc(route, outside) {
		return nil, false
	}
	if d.pools[americas].has(route[0]) {
		d.preferred = d.pools[americas]
	}
	made, fits := d.lay(route, walksPerGivenRoute)
	v.version = routeVersion
	return &puzzle{v, seed, made}, fits && made.check() == nil
}
