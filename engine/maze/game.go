// Package maze is the flag maze: its options, generator, rules and views. It
// knows nothing of players, rooms or time.
package maze

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
)

// Game is the flag maze.
var Game engine.Game = game{}

type game struct{}

func (game) Name() string { return "maze" }

func (game) Daily() json.RawMessage { return wire.JSON(Options{Region: "world", Size: 6}) }

func (game) Quick() json.RawMessage { return wire.JSON(Options{Region: "world", Size: defaultSize}) }

// Options is the "puzzle" object of a room's settings.
type Options struct {
	// Region is world (the default), europe, africa or asia.
	Region string `json:"region,omitempty"`
	// Size is the cells a side: 4, 5 (the default) or 6, and 7 in Africa and World.
	Size int `json:"size,omitempty"`
	// ShowNames shows every name from the start.
	ShowNames bool `json:"showNames,omitempty"`
}

const (
	minSize     = 4
	defaultSize = 5
)

type region struct {
	name    string
	maxSize int
}

// A challenge code names a region by its index here.
var regions = []region{{"world", 7}, {"europe", 6}, {"africa", 7}, {"asia", 6}}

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
}

func newVariant(o Options) (variant, error) {
	o.Region, o.Size = cmp.Or(o.Region, regions[0].name), cmp.Or(o.Size, defaultSize)
	i := slices.IndexFunc(regions, func(r region) bool { return r.name == o.Region })
	if i < 0 {
		return variant{}, fmt.Errorf("there is no region %.40q: choose world, europe, africa or asia", o.Region)
	}
	if o.Size < minSize || o.Size > regions[i].maxSize {
		return variant{}, wire.Refuse("maze_size", regions[i].maxSize, "a maze of %s cannot have size %d: choose %d to %d", o.Region, o.Size, minSize, regions[i].maxSize)
	}
	return variant{o, i}, nil
}

func (v variant) Options() json.RawMessage { return wire.JSON(v.options) }

func (v variant) Category() string { return fmt.Sprintf("%s-%d", v.options.Region, v.options.Size) }

func (v variant) Standard() bool { return !v.options.ShowNames }

// Assists reports whether the options help the player, as a hint does.
func (v variant) Assists() bool { return v.options.ShowNames }

func (variant) Blank() engine.Board { return nil }
