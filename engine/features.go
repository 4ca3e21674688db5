package engine

import (
	"encoding/json"
	"iter"
)

// Features are what a game offers beyond its rules. Each may be left out, and the server then does without it.
type Features struct {
	// Figures gives runs their speed and efficiency, and the game leaderboards by those.
	Figures Measurer
	// Doubts has runs that do not look human held for the operator to review.
	Doubts Doubter
	// Files reads and writes the files of other programs.
	Files Filer
	// Lessons teach the game itself.
	Lessons Tutor
	// Practice teaches the facts that the game asks for. A server takes it from the first game that has it.
	Practice Teacher
	// Pictures are files that the game's boards refer to.
	Pictures Gallery
}

// BoardFeatures are what a board offers beyond judging moves. Each may be left out.
type BoardFeatures struct {
	Hints Hinter
	// Ahead lets a client draw a safe move without waiting for its answer.
	Ahead Previewer
	// Crossing decides between teammates' moves. Without it, a move is ignored if the board has advanced since its sender saw it.
	Crossing Crosser
	// Steps, if progress is always a whole number divided by it, lets moves and progress go in the packed form. It is the same for all boards of a round.
	Steps int
}

// A Description is what a game tells the page and other programs about itself. "make generate" turns most of it into the page's types and constants, and into schemas.
type Description struct {
	// Options is the zero value of the "puzzle" object.
	Options any
	// Types has a zero value of each other type that the game sends as JSON: its view, its change, its solution, its review and any more.
	Types []any
	// Constants are the limits and lists that the page needs, by their names there.
	Constants map[string]any
	// Pages are the game's own screens. The server gives the page at /NAME and /NAME/ANYTHING for each.
	Pages []string
}

// A Measurer counts the [Figures] of runs.
type Measurer interface {
	// Measure returns a function for the runs of one puzzle, or nil if it cannot read the solution.
	// It is given the solution because to generate the puzzle again could be slow.
	Measure(solution json.RawMessage) func([]Move) Figures
}

// A Doubter knows how people play.
type Doubter interface {
	// Doubts names each way in which a run does not look human.
	Doubts(solution json.RawMessage, run Run) []string
}

// A Filer converts puzzles and runs to and from files.
type Filer interface {
	// Import reads the puzzle in a file of a board or of a replay.
	Import(file []byte) (Puzzle, error)
	// ImportRun reads a replay, and returns its puzzle with the start that its player chose. The puzzle is nil if the
	// file has only a board. The run's name is the file's own bytes, which need not be UTF-8.
	ImportRun(file []byte) (Puzzle, Run, error)
	// Export and ExportRun take a puzzle of the same game, and return a file with a name for it.
	Export(Puzzle) (name string, file []byte)
	// An empty format is the game's usual one.
	ExportRun(puzzle Puzzle, run Run, format string) (name string, file []byte, err error)
}

// A Tutor makes the exercises of lessons.
type Tutor interface {
	// Exercise returns a position with its answers. Unlike a puzzle, that of a seed may change between releases.
	Exercise(lesson string, seed Seed) (json.RawMessage, error)
}

// Answers are what a player's runs have shown that they know, oldest first: for each run its Unix
// millisecond, and the text that [Teacher.Mark] gave it. Only the game can read that text.
type Answers = iter.Seq2[int64, string]

// A Teacher follows what a player knows, and deals puzzles that teach them the rest.
type Teacher interface {
	// Mark returns a function that gives the answers in a run of one puzzle, or nil if it cannot read the solution.
	Mark(solution json.RawMessage) func([]Move) string
	// Atlas lists all the facts that there are to learn.
	Atlas() json.RawMessage
	// Memory lists the facts that a player has met, the weakest first.
	Memory(Answers) json.RawMessage
	// Practice deals a puzzle that asks what is due at the Unix millisecond now.
	Practice(options json.RawMessage, own Answers, now int64, seed Seed) (Puzzle, error)
	// Revision deals a puzzle that asks what a class has missed most.
	Revision(options json.RawMessage, class, own Answers, seed Seed) (Puzzle, error)
}

// A Gallery has the pictures of a game.
type Gallery interface {
	// Folder is the first part of their addresses.
	Folder() string
	// Picture returns what is at a path in that folder, or reports false.
	Picture(path string) (Picture, bool)
}

// A Picture is one file of a [Gallery].
type Picture struct {
	// Extension gives its media type, as ".svg" does.
	Extension string
	Body      []byte
	// Immutable says that its path changes whenever its body does.
	Immutable bool
}

// A Hinter is a board that can give hints.
type Hinter interface {
	// Hint copies what the player sees now. The function that it returns does
	// the slow work on that copy, so it may run while the board is played on.
	Hint() func() Hint
}

// A Previewer is a board that can add to its view and its changes what its player could find out at no risk.
type Previewer interface {
	ViewAhead() json.RawMessage
	ChangeAhead() json.RawMessage
}

// A Crosser is a board that knows when two teammates' moves get in each other's way.
type Crosser interface {
	// Crosses reports whether a move must be ignored because of an earlier one that its sender had not seen. hit says that the earlier one hit a mine.
	Crosses(move, unseen Move, hit bool) bool
	// Risky reports whether a move could do harm that its sender did not choose, on a board that is not as they think.
	Risky(move Move) bool
}
