package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
)

func generate(args []string, con console) error {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return generateChallenge(args, con)
	}
	game, err := games.Find(args[0])
	if err != nil {
		return err
	}
	flags := flag.NewFlagSet("generate "+game.Name(), flag.ContinueOnError)
	recipe := engine.Recipe{Seed: engine.NewSeed(), Start: engine.AnyStart}
	next := func(engine.Seed) engine.Seed { return engine.NewSeed() }
	flags.Func("seed", "32 `hex` digits, from which later seeds follow (default: random)", func(text string) (err error) {
		recipe.Seed, err = engine.ParseSeed(text)
		next = engine.Seed.Next
		return err
	})
	count := flags.Int("count", 1, "how many to print")
	options := optionFlags(flags, game, &recipe)
	if err := parse(flags, args[1:], 0, con); err != nil {
		return err
	}
	if *count < 1 {
		return fmt.Errorf("--count must be at least 1, not %d", *count)
	}
	raw, err := json.Marshal(options)
	if err != nil {
		return err
	}
	if recipe.Variant, err = game.Variant(raw); err != nil {
		return err
	}
	out := bufio.NewWriter(con.out)
	for ; *count > 0 && err == nil; *count-- {
		var puzzle engine.Puzzle
		if puzzle, err = recipe.Generate(); err == nil {
			err = printPuzzle(out, puzzle)
		}
		recipe.Seed = next(recipe.Seed)
	}
	return errors.Join(err, out.Flush())
}

// optionFlags declares a game's own flags, and returns the options that they fill.
func optionFlags(flags *flag.FlagSet, game engine.Game, recipe *engine.Recipe) any {
	switch game {
	case mines.Game:
		var o mines.Options
		flags.StringVar(&o.Level, "level", "", "beginner (the default), intermediate or expert")
		flags.IntVar(&o.Width, "width", 0, "of a custom board, 5 to 100")
		flags.IntVar(&o.Height, "height", 0, "of a custom board, 5 to 100")
		flags.IntVar(&o.Mines, "mines", 0, "on a custom board")
		flags.BoolVar(&o.NoGuess, "no-guess", false, "make boards that logic alone clears")
		flags.StringVar(&o.Grade, "grade", "", "make no-guess boards that are easy, medium or hard")
		flags.Func("start", "the start `cell`, y*width + x (default: the seed picks it)", func(text string) (err error) {
			if recipe.Start, err = strconv.Atoi(text); err != nil || recipe.Start < 0 {
				return errors.New("a cell is a whole number from 0")
			}
			return nil
		})
		return &o
	case maze.Game:
		var o maze.Options
		flags.StringVar(&o.Region, "region", "", "world (the default), europe, africa, asia or americas")
		flags.StringVar(&o.Countries, "countries", "", "ISO 3166 `codes` of those that the route may go through, in place of a region")
		flags.IntVar(&o.Generator, "generator", 0, "1 (the default where it has the region), or 2 as in rooms")
		flags.Func("size", "`cells` a side: 4 or 5 (the default); 6 outside the americas; 7 for africa, world and countries", func(text string) (err error) {
			if o.Size, err = strconv.Atoi(text); err != nil || o.Size == 0 {
				return errors.New("a size is a whole number from 4 to 7")
			}
			return nil
		})
		return &o
	}
	return struct{}{}
}

func generateChallenge(args []string, con console) error {
	flags := flag.NewFlagSet("generate", flag.ContinueOnError)
	code := flags.String("challenge", "", "a challenge's `code` or link")
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	if *code == "" {
		return errors.New("say what to generate: mines, maze or --challenge CODE")
	}
	puzzle, err := games.Puzzle(*code)
	if err != nil {
		return err
	}
	return printPuzzle(con.out, puzzle)
}

func printPuzzle(out io.Writer, puzzle engine.Puzzle) error {
	_, err := fmt.Fprintf(out, "%s\n", puzzle.Solution())
	return err
}
