package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/alecthomas/kong"

	"github.com/flagrace/flagrace/engine"
)

type generateCommand struct {
	Game      string      `arg:"" optional:"" help:"The game, such as mines or maze"`
	Options   string      `default:"{}" placeholder:"JSON" help:"Any game's options, as in the puzzle object of a room's settings"`
	Seed      *string     `placeholder:"HEX" help:"32 hex digits, from which later seeds follow (default: random)"`
	Count     int         `default:"1" least:"1" rule:"print at least 1" help:"How many to print"`
	Challenge string      `placeholder:"CODE" help:"A challenge's code or link, in place of a game"`
	Flags     optionFlags `embed:""`
}

// optionFlags are short ways to write --options, each for the game that its group names. A new game needs none.
type optionFlags struct {
	Level     string `group:"mines" json:"level,omitempty" help:"beginner (the default), intermediate or expert"`
	Width     int    `group:"mines" json:"width,omitempty" help:"The width of a custom board, 5 to 100"`
	Height    int    `group:"mines" json:"height,omitempty" help:"The height of a custom board, 5 to 100"`
	Mines     int    `group:"mines" json:"mines,omitempty" help:"The mines on a custom board"`
	NoGuess   bool   `group:"mines" json:"noGuess,omitempty" help:"Make boards that logic alone clears"`
	Grade     string `group:"mines" json:"grade,omitempty" help:"Make no-guess boards that are easy, medium or hard"`
	Start     int    `group:"mines" json:"-" least:"0" rule:"a cell is a whole number from 0" placeholder:"CELL" help:"The start cell, y*width + x (default: the seed picks it)"`
	Region    string `group:"maze" json:"region,omitempty" help:"world (the default), europe, africa, asia or americas"`
	Countries string `group:"maze" json:"countries,omitempty" help:"ISO 3166 codes of those that the route may go through, in place of a region"`
	Generator int    `group:"maze" json:"generator,omitempty" help:"1 (the default where it has the region), or 2 as in rooms"`
	Size      int    `group:"maze" json:"size,omitempty" least:"1" rule:"a size is a whole number from 4 to 7" help:"Cells a side: 4 or 5 (the default); 6 outside the americas; 7 for africa, world and countries"`
}

func (c *generateCommand) Run(line *kong.Context, con console) error {
	if c.Challenge != "" {
		if len(line.Path) > 3 { // flagrace, generate and --challenge
			return errors.New("--challenge goes with no game and no other flag: its code has all that is needed")
		}
		puzzle, err := games.Puzzle(c.Challenge)
		if err != nil {
			return err
		}
		return printPuzzle(con.out, puzzle)
	}
	recipe, err := c.recipe(line)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(con.out)
	for left := c.Count; left > 0 && err == nil; left-- {
		var puzzle engine.Puzzle
		if puzzle, err = recipe.Generate(); err == nil {
			err = printPuzzle(out, puzzle)
		}
		if recipe.Seed = recipe.Seed.Next(); c.Seed == nil {
			recipe.Seed = engine.NewSeed()
		}
	}
	return errors.Join(err, out.Flush())
}

// recipe checks the flags, and returns the recipe of the first puzzle.
func (c *generateCommand) recipe(line *kong.Context) (engine.Recipe, error) {
	recipe, options := engine.Recipe{Seed: engine.NewSeed(), Start: c.Flags.Start}, map[string]json.RawMessage{}
	game, err := games.Find(c.Game)
	switch {
	case c.Game == "":
		return recipe, errors.New("say what to generate: a game, such as mines, or --challenge CODE")
	case err != nil:
		return recipe, err
	case json.Unmarshal([]byte(c.Options), &options) != nil:
		return recipe, errors.New(`--options must be a JSON object, like {"level":"expert"}`)
	}
	for _, given := range line.Path {
		if flag := given.Flag; flag != nil && flag.Group != nil && flag.Group.Key != game.Name() {
			return recipe, fmt.Errorf("--%s is a flag for %s, not for %s", flag.Name, flag.Group.Key, game.Name())
		}
	}
	if c.Seed != nil {
		if recipe.Seed, err = engine.ParseSeed(*c.Seed); err != nil {
			return recipe, err
		}
	}
	// The flags are laid over --options. None of this can fail: it is all strings, numbers and JSON that has been read.
	raw, _ := json.Marshal(c.Flags)
	_ = json.Unmarshal(raw, &options)
	raw, _ = json.Marshal(options)
	recipe.Variant, err = game.Variant(raw)
	return recipe, err
}

func printPuzzle(out io.Writer, puzzle engine.Puzzle) error {
	_, err := fmt.Fprintf(out, "%s\n", puzzle.Solution())
	return err
}
