// Package engine says what a game is, and holds what all games share: seeds
// and challenge codes. It knows no particular game, and nothing of rooms,
// sockets or time.
//
// A [Game] turns settings into a [Variant], a variant and a seed into a
// [Puzzle], and a puzzle into one [Board] for each player. Those four are what a
// game must do. What it may do is in [Features] and [BoardFeatures].
package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// A Game is one kind of puzzle. It is safe for concurrent use.
type Game interface {
	// Name is the game's name in settings and challenge codes: lower-case letters.
	Name() string
	// Variant checks the "puzzle" object of a room's settings, which may be empty.
	Variant(options json.RawMessage) (Variant, error)
	// Recipe reads a payload that the game gave to [ChallengeCode]. Of the
	// options it takes only those that leave the puzzle as it is.
	Recipe(payload []byte, options json.RawMessage) (Recipe, error)
	// Daily returns the options of the game's daily puzzle.
	Daily() json.RawMessage
	// Quick returns the options that strangers race at.
	Quick() json.RawMessage
	// Categories returns the options of each category that has leaderboards.
	Categories() []json.RawMessage
	Describe() Description
	Features() Features
}

// A Variant is a game with its options chosen. It never changes.
type Variant interface {
	// Options is the "puzzle" object with its defaults filled in.
	Options() json.RawMessage
	// Category is the same for variants whose times can be compared.
	Category() string
	// Standard reports whether results at these options may be ranked.
	Standard() bool
	// Assists reports whether the options help the player, as a hint does.
	Assists() bool
	// Newer returns the same options with the game's newest generator, or nil if there is only one.
	// Rooms deal with the newest. Earlier ones stay, so that a seed keeps its meaning.
	Newer() Variant
	// Blank returns a board to show before there is a puzzle, or nil if the
	// puzzle does not depend on the player's first move.
	Blank() Board
	// Generate is a pure function of its arguments. It may be slow.
	Generate(seed Seed, start int) (Puzzle, error)
}

// AnyStart in place of a start cell lets the seed pick it.
const AnyStart = -1

// A Recipe is all that is needed to build one puzzle.
type Recipe struct {
	Game    string
	Variant Variant
	Seed    Seed
	Start   int
	// Given is the puzzle itself, for one that no generator made.
	Given Puzzle
}

// Generate builds the recipe's puzzle.
func (r Recipe) Generate() (Puzzle, error) {
	if r.Given != nil {
		return r.Given, nil
	}
	return r.Variant.Generate(r.Seed, r.Start)
}

// A Puzzle holds the secrets of one round. It never changes.
type Puzzle interface {
	// NewBoard returns a board on which no move has been made.
	NewBoard() Board
	// Opening is the move that is made for every racer at "go", if there is one.
	Opening() (Move, bool)
	// Challenge is the code that rebuilds this puzzle on any server.
	Challenge() string
	// Solution is the whole puzzle, with its seed and challenge code.
	Solution() json.RawMessage
	// Review says, in the game's own terms, how a run went. It may be slow.
	Review(Run) json.RawMessage
}

// A Run is one racer's accepted moves on a puzzle, with the opening if one was made for them.
type Run struct {
	Moves  []Move
	TimeMs int64
	// At has each move's time in milliseconds, or is nil if they are not known.
	At []int64
	// The rest is for replay files: who ran, from which Unix millisecond, and whether with help or on a puzzle that was not fresh.
	Name                 string
	StartsAt             int64
	Assisted, Challenged bool
}

// A Board is one player's copy of a puzzle. It is not safe for concurrent use.
type Board interface {
	// Play judges a move and returns how many mines it hit. A move that
	// returns an error has changed nothing. The board stays playable after a
	// mine: what a mine costs is for the room to say.
	Play(Move) (mines int, err error)
	// Progress runs from 0 to 1, and is exactly 1 once the puzzle is solved. It must never fall:
	// a teammate's share of a board is the sum of what their moves have added.
	Progress() float64
	// View is what the board's player may see, and nothing more.
	View() json.RawMessage
	// Change is how the view has changed since the last call, or nil if it has not.
	Change() json.RawMessage
	// Meet makes this the common board of some others of its puzzle, at least one: it shows what each of them shows.
	// Such a board takes no moves, and a later call has only boards that the earlier one had.
	Meet([]Board)
	// Holds reports whether a common board can point at a move that was made on another, and give nothing away.
	Holds(move Move, on Board) bool
	Features() BoardFeatures
}

// ErrNeedsPuzzle is a blank board's answer to the move that picks the start cell.
var ErrNeedsPuzzle = errors.New("this move needs the puzzle")

// A Move is one action on one cell, whose index is y*width + x.
type Move struct {
	Action string `json:"action"`
	Cell   int    `json:"cell"`
	Mark   string `json:"mark,omitempty"`
}

// OpenedBoard returns a board of p as racers get it at "go".
func OpenedBoard(p Puzzle) Board {
	board := p.NewBoard()
	if move, ok := p.Opening(); ok {
		_, _ = board.Play(move) // a puzzle's own opening is legal and safe
		board.Change()
	}
	return board
}

// Games is the list of games that a server offers.
type Games []Game

// Find returns the game of that name.
func (games Games) Find(name string) (Game, error) {
	names := make([]string, len(games))
	for i, game := range games {
		if game.Name() == name {
			return game, nil
		}
		names[i] = game.Name()
	}
	return nil, fmt.Errorf("there is no game %.40q: choose %s", name, strings.Join(names, " or "))
}

// Features returns those of the game of that name, or none if there is no such game.
func (games Games) Features(name string) Features {
	if game, err := games.Find(name); err == nil {
		return game.Features()
	}
	return Features{}
}
