// Package maze is the flag maze: its options, generators, rules and views. It
// knows nothing of players or rooms, and has no clock.
package maze

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// Game is the flag maze.
var Game engine.Game = game{}

type game struct{}

func (game) Name() string { return "maze" }

func (game) Daily() json.RawMessage { return wire.JSON(Options{Region: world, Size: 6}) }

func (game) Quick() json.RawMessage { return wire.JSON(Options{Region: world, Size: defaultSize}) }

func (game) Categories() (all []json.RawMessage) {
	for _, r := range regions {
		for size := minSize; size <= r.maxSize && r.name != chosenRegion; size++ {
			all = append(all, wire.JSON(Options{Region: r.name, Size: size}))
		}
	}
	return all
}

func (game) Describe() engine.Description {
	var names []string
	largest := map[string]int{}
	for _, r := range regions {
		largest[r.name] = r.maxSize
		if r.name != chosenRegion {
			names = append(names, r.name)
		}
	}
	return engine.Description{
		Options: Options{}, Types: []any{View{}, Change{}, Solution{}, Review{}, borderRecord{}, atlasEntry{}}, Pages: []string{"atlas"},
		Constants: map[string]any{"REGIONS": names, "MAX_SIZES": largest, "MIN_SIZE": minSize, "DEFAULT_SIZE": defaultSize, "MOST_MISSED": mostMissed},
	}
}

func (g game) Features() engine.Features { return engine.Features{Doubts: g, Practice: g, Pictures: g} }

// Options is the "puzzle" object of a room's settings.
type Options struct {
	// Region is world (the default), europe, africa, asia or americas; or chosen, which goes with Countries.
	Region string `json:"region,omitempty"`
	// Size is the cells a side: 4 or 5 (the default), 6 outside the Americas, and 7 in Africa, World and among chosen countries.
	Size int `json:"size,omitempty"`
	// ShowNames shows every name from the start.
	ShowNames bool `json:"showNames,omitempty"`
	// ShowMap has a page show the countries that have been walked on a map. A view says so, and tells no more.
	ShowMap bool `json:"showMap,omitempty"`
	// Countries has the ISO 3166 codes of those that the route may go through, with spaces between them.
	Countries string `json:"countries,omitempty"`
	// Generator is 1 or 2. Without it a seed gives the maze that it always gave. Rooms deal with 2, and never send it back.
	Generator int `json:"generator,omitempty"`
}

const (
	minSize     = 4
	defaultSize = 5

	world, americas, chosenRegion = "world", "americas", "chosen"
)

type region struct {
	name    string
	maxSize int
}

// A challenge code names a region by its index here. The first generator knows the first firstRegions.
var regions = []region{{world, 7}, {"europe", 6}, {"africa", 7}, {"asia", 6}, {americas, 5}, {chosenRegion, 7}}

const firstRegions = 4

func (game) Variant(raw json.RawMessage) (engine.Variant, error) {
	var options Options
	if err := wire.ReadOptions(raw, &options); err != nil {
		return nil, err
	}
	return newVariant(options)
}

// A variant's options are checked and complete.
type variant struct {
	options Options
	region  int
	version byte
	chosen  set
}

func newVariant(o Options) (variant, error) {
	if o.Countries != "" {
		o.Region = cmp.Or(o.Region, chosenRegion)
	}
	o.Region, o.Size = cmp.Or(o.Region, world), cmp.Or(o.Size, defaultSize)
	v := variant{options: o, region: slices.IndexFunc(regions, func(r region) bool { return r.name == o.Region }), version: firstVersion}
	switch {
	case v.region < 0:
		return v, fmt.Errorf("there is no region %.40q: choose world, europe, africa, asia or americas", o.Region)
	case o.Size < minSize || o.Size > regions[v.region].maxSize:
		most := regions[v.region].maxSize
		return v, wire.Refuse("maze_size", most, "a maze of %s cannot have size %d: choose %d to %d", o.Region, o.Size, minSize, most)
	case o.Generator < 0 || o.Generator > secondVersion:
		return v, fmt.Errorf("there is no generator %d: choose 1 or 2", o.Generator)
	case o.Generator == firstVersion && v.region >= firstRegions:
		return v, fmt.Errorf("generator 1 has no region %s: choose generator 2", o.Region)
	case o.Countries != "" && o.Region != chosenRegion:
		return v, fmt.Errorf("a maze has a region or countries, not both: leave out %s", o.Region)
	}
	if v.options.Generator = 0; o.Generator == secondVersion || v.region >= firstRegions {
		v.version = secondVersion
	}
	if o.Region == chosenRegion {
		return v.through(o.Countries)
	}
	return v, nil
}

func (v variant) through(countries string) (_ variant, err error) {
	if v.chosen, err = readCountries(countries); err != nil {
		return v, err
	} else if v.chosen == (set{}) {
		return v, errors.New("a maze of chosen countries needs countries: give their ISO 3166 codes")
	}
	v.version, v.options.Countries = chosenVersion, secondGeography().codesOf(v.chosen)
	return v, checkChosen(v.chosen, v.options.Size)
}

func (v variant) Newer() engine.Variant {
	if v.version != chosenVersion {
		v.version = secondVersion
	}
	return v
}

func (v variant) Options() json.RawMessage { return wire.JSON(v.options) }

func (v variant) Category() string { return fmt.Sprintf("%s-%d", v.options.Region, v.options.Size) }

func (v variant) Standard() bool { return !v.Assists() && v.version != chosenVersion }

func (v variant) Assists() bool { return v.options.ShowNames || v.options.ShowMap }

func (variant) Blank() engine.Board { return nil }
