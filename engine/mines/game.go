// Package mines is Minesweeper: its options, generator, rules and views. It
// knows nothing of players, rooms or time.
package mines

import (
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/internal/wire"
	"github.com/flagrace/flagrace/engine/mines/internal/file"
	"github.com/flagrace/flagrace/engine/mines/internal/grid"
	"github.com/flagrace/flagrace/engine/mines/internal/noguess"
)

// Game is Minesweeper.
var Game engine.Game = game{}

type game struct{}

func (game) Name() string { return "mines" }

func (game) Daily() json.RawMessage { return wire.JSON(Options{Level: "intermediate", NoGuess: true}) }

func (g game) Quick() json.RawMessage { return g.Daily() }

func (game) Categories() (all []json.RawMessage) {
	for _, level := range levels {
		all = append(all, wire.JSON(Options{Level: level.Level}))
	}
	for _, grade := range gradeNames {
		for _, level := range levels {
			all = append(all, wire.JSON(Options{Level: level.Level, NoGuess: true, Grade: grade}))
		}
	}
	return all
}

func (game) Describe() engine.Description {
	var names []string
	for _, level := range levels {
		names = append(names, level.Level)
	}
	return engine.Description{
		Options: Options{}, Types: []any{View{}, Change{}, Solution{}, Review{}, exercise{}}, Pages: []string{"learn", "file"},
		Constants: map[string]any{
			"LEVELS": append(names, custom), "GRADES": gradeNames[noguess.Easy:], "LESSONS": lessons, "MAX_FILE_BYTES": file.MostBytes,
			"MIN_SIDE": minSide, "MAX_SIDE": maxSide, "START_AREA": startArea, "MAX_NO_GUESS_DENSITY": noguess.MostDensity,
			"MIN_GRADED_SIDE": minGradedSide, "MAX_GRADED_SIDE": maxGradedSide, "MIN_GRADED_DENSITY": leastGradedDensity, "MAX_GRADED_DENSITY": mostGradedDensity,
		},
	}
}

func (g game) Features() engine.Features {
	return engine.Features{Figures: g, Doubts: g, Files: g, Lessons: g}
}

// Options is the "puzzle" object of a room's settings.
type Options struct {
	// Level is beginner (the default), intermediate, expert or custom.
	Level string `json:"level,omitempty"`
	// Width, Height and Mines are needed for a custom board only.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	Mines  int `json:"mines,omitempty"`
	// NoGuess asks for a board that logic alone clears.
	NoGuess bool `json:"noGuess,omitempty"`
	// Grade is easy, medium or hard: how much logic that takes. It implies NoGuess.
	Grade string `json:"grade,omitempty"`
}

const (
	custom  = "custom"
	minSide = 5
	maxSide = 100
	// startArea is the start cell and its neighbours, which hold no mine.
	startArea = 9
)

var levels = []Options{
	{Level: "beginner", Width: 9, Height: 9, Mines: 10},
	{Level: "intermediate", Width: 16, Height: 16, Mines: 40},
	{Level: "expert", Width: 30, Height: 16, Mines: 99},
}

func (game) Variant(raw json.RawMessage) (engine.Variant, error) {
	var options Options
	if err := wire.ReadOptions(raw, &options); err != nil {
		return nil, err
	}
	return newVariant(options)
}

// A variant's options are checked and complete.
type variant struct{ options Options }

func newVariant(o Options) (variant, error) {
	o.NoGuess = o.NoGuess || o.Grade != ""
	sized := o.Width != 0 || o.Height != 0 || o.Mines != 0
	if o.Level == custom || o.Level == "" && sized {
		o.Level = custom
		return variant{o}, checkCustom(o)
	}
	for _, level := range levels {
		if level.Level != cmp.Or(o.Level, levels[0].Level) {
			continue
		}
		if sized && !sameSize(o, level) {
			return variant{}, fmt.Errorf("level %s is %d×%d with %d mines: choose level custom for another size",
				level.Level, level.Width, level.Height, level.Mines)
		}
		level.NoGuess, level.Grade = o.NoGuess, o.Grade
		return variant{level}, checkGrade(level)
	}
	return variant{}, fmt.Errorf("there is no level %.40q: choose beginner, intermediate, expert or custom", o.Level)
}

func sameSize(a, b Options) bool {
	return a.Width == b.Width && a.Height == b.Height && a.Mines == b.Mines
}

func checkCustom(o Options) error {
	if min(o.Width, o.Height) < minSide || max(o.Width, o.Height) > maxSide {
		return wire.Refuse("board_size", maxSide, "a board cannot be %d×%d: width and height must be from %d to %d", o.Width, o.Height, minSide, maxSide)
	}
	if o.Mines < 1 {
		return wire.Refuse("no_mines", 0, "a board needs at least 1 mine, not %d", o.Mines)
	}
	if err := checkGrade(o); err != nil {
		return err
	}
	if most := o.Width*o.Height - startArea; o.Mines > most {
		return wire.Refuse("too_many_mines", most, "%d mines do not fit: a %d×%d board holds at most %d", o.Mines, o.Width, o.Height, most)
	}
	if most := noguess.MostMines(grid.Grid{Width: o.Width, Height: o.Height}); o.NoGuess && o.Mines > most {
		return wire.Refuse("too_dense", most, "%d mines are too dense for a no-guess board: a %d×%d one takes at most %d", o.Mines, o.Width, o.Height, most)
	}
	return nil
}

func (v variant) grid() grid.Grid {
	return grid.Grid{Width: v.options.Width, Height: v.options.Height}
}

func (v variant) Options() json.RawMessage { return wire.JSON(v.options) }

func (v variant) Standard() bool { return v.options.Level != custom }

func (v variant) Category() string {
	category := v.options.Level
	if !v.Standard() {
		category = fmt.Sprintf("%dx%dx%d", v.options.Width, v.options.Height, v.options.Mines)
	}
	if v.options.NoGuess {
		category += "-" + cmp.Or(v.options.Grade, "noguess")
	}
	return category
}

func (v variant) Blank() engine.Board { return newBoard(v, nil) }

func (variant) Assists() bool { return false }

func (variant) Newer() engine.Variant { return nil }
