package protocol

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
)

// A Summary is one player's part in a result.
type Summary struct {
	Result   string `json:"result"`
	Game     string `json:"game"`
	Category string `json:"category"`
	Solo     bool   `json:"solo"`
	EndedAt  int64  `json:"endedAt"`
	Racers   int    `json:"racers"`
	// Challenge replays the puzzle. It is absent while the puzzle is closed.
	Challenge string `json:"challenge,omitempty"`
	// Challenged says that the puzzle was not a fresh one.
	Challenged bool `json:"challenged"`
	// CutOff says that the status is [Timeout] because the round ended when a rival stopped, as in a duel.
	CutOff bool `json:"cutOff,omitempty"`
	// Exposed is as in [Ended].
	Exposed bool `json:"exposed,omitempty"`
	// Interrupted says that the server was away for part of the round.
	Interrupted bool     `json:"interrupted,omitempty"`
	Daily       *Daily   `json:"daily,omitempty"`
	Standing    Standing `json:"standing"`
	// Private marks a classroom's result, which is listed only for a request with the player's token.
	Private bool `json:"private,omitempty"`
	// Figures are absent while the puzzle is closed, on a shared board, and in a game that has none.
	Figures *Figures `json:"figures,omitempty"`
}

// Figures are a run's [engine.Figures], with its speed and efficiency. docs/records.md defines them.
type Figures struct {
	ThreeBV    int     `json:"threeBV"`
	Cleared    int     `json:"cleared"`
	Clicks     int     `json:"clicks"`
	PerSecond  float64 `json:"perSecond"`
	Efficiency float64 `json:"efficiency"`
	NoFlags    bool    `json:"noFlags"`
}

// FiguresOf returns the figures of a run of that length.
func FiguresOf(f engine.Figures, timeMs int64) *Figures {
	return &Figures{f.Needed, f.Cleared, f.Clicks, f.Speed(timeMs).Float(), f.Efficiency().Float(), f.NoFlags}
}

// Stats are one player's figures in one category. Won counts the rounds whose
// puzzle they solved, whatever the rank.
type Stats struct {
	Game     string `json:"game"`
	Category string `json:"category"`
	Played   int    `json:"played"`
	Won      int    `json:"won"`
	// Restarts counts those of the played that were solo games, and were given up in their first five seconds.
	Restarts int `json:"restarts"`
	// Timed counts the wins that make up the times. The player of a challenge may
	// have seen its solution, that of an interrupted round could think for free, and
	// an assisted one had help.
	Timed   int   `json:"timed"`
	BestMs  int64 `json:"bestMs"`
	MeanMs  int64 `json:"meanMs"`
	TotalMs int64 `json:"totalMs"`
	// Streak counts the latest wins in a row, also on fresh puzzles only.
	Streak     int `json:"streak"`
	BestStreak int `json:"bestStreak"`
	// Races counts the rounds against another side, and RaceWins those in which the player's side came first.
	Races    int `json:"races"`
	RaceWins int `json:"raceWins"`
}

// A Profile is what the server keeps about one player.
type Profile struct {
	// Name is the one in the latest result.
	Name  string  `json:"name"`
	Stats []Stats `json:"stats"`
	// Recent lists the latest results, newest first.
	Recent []Summary `json:"recent"`
	// Ratings has one for each game.
	Ratings []Rating `json:"ratings,omitempty"`
}

// A History is a page of one player's results, newest first.
type History struct {
	Results []Summary `json:"results"`
	// Next asks for the following page, and is absent on the last.
	Next string `json:"next,omitempty"`
}

// A Table is a page of a ranking with one row for each player: a leaderboard, a
// daily puzzle's table, or the tries at a challenge.
type Table struct {
	Rows []Row `json:"rows"`
	// Next asks for the following page, and is absent on the last.
	Next string `json:"next,omitempty"`
	// Own is the row of the player who was asked about, wherever it stands.
	Own *Row `json:"own,omitempty"`
	// Tried says that this player has used a daily try, which has no row. It is told only to a request with their token.
	Tried bool `json:"tried,omitempty"`
	// Held says that this is because the try waits for review.
	Held bool `json:"held,omitempty"`
}

// A Row is one player's run in a table.
type Row struct {
	Rank   int    `json:"rank,omitempty"`
	Player string `json:"player"`
	Name   string `json:"name"`
	// Status is [Playing], and Result absent, for a daily try that has not ended.
	Status   Status  `json:"status"`
	TimeMs   int64   `json:"timeMs"`
	Progress float64 `json:"progress"`
	Result   string  `json:"result,omitempty"`
	At       int64   `json:"at"`
	// Assisted runs come after all others.
	Assisted    bool `json:"assisted,omitempty"`
	Interrupted bool `json:"interrupted,omitempty"`
	// Figures are absent in a daily puzzle's table.
	Figures *Figures `json:"figures,omitempty"`
}

// A DailyTable is one day's puzzle of one game, with its first tries.
type DailyTable struct {
	Date   string          `json:"date"`
	Game   string          `json:"game"`
	Puzzle json.RawMessage `json:"puzzle"`
	// OpensAt is when the day ends and its results are opened.
	OpensAt int64 `json:"opensAt"`
	Table
}

// Days are a player's part in the daily puzzles.
type Days struct {
	// Today maps a game to the player's try at today's puzzle, if they have begun it.
	Today map[string]Row `json:"today"`
	// Streak counts the days in a row, up to today or yesterday, on which they tried a daily puzzle. Days are UTC's.
	Streak int `json:"streak"`
}

// A Replay is a result with what each move did.
type Replay struct {
	Result Result `json:"result"`
	// Tracks maps a player to their board's story. A shared board is under the first of its racers in the standings.
	Tracks map[string]Track `json:"tracks"`
}

// A Track is a board's first view and then its changes.
type Track struct {
	View     json.RawMessage `json:"view"`
	Progress float64         `json:"progress"`
	Frames   []Frame         `json:"frames"`
	// Moves are all that were made on the board, also those that did nothing.
	Moves []TimedMove `json:"moves,omitempty"`
}

// A Frame is a move that changed a board.
type Frame struct {
	At       int64           `json:"at"`
	Progress float64         `json:"progress"`
	Change   json.RawMessage `json:"change"`
	// Mine says that it hit one.
	Mine bool `json:"mine,omitempty"`
	// Player made the move, on a shared board.
	Player string `json:"player,omitempty"`
}
