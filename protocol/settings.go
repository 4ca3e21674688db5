package protocol

import "encoding/json"

// Settings are a room's rules. A client may leave out all but Game or
// Challenge; the server sends them back with the defaults filled in.
type Settings struct {
	Game string `json:"game,omitempty"`
	// Puzzle holds the game's own options.
	Puzzle json.RawMessage `json:"puzzle,omitempty"`
	// Challenge is a code to play in the next round. It is never sent back.
	Challenge string `json:"challenge,omitempty"`
	// Ghost is a recorded run to race in the next round, on its own puzzle.
	Ghost *Run `json:"ghost,omitempty"`
	// Daily, in a solo [Create], plays the game's puzzle of the day by fixed rules.
	Daily bool `json:"daily,omitempty"`
	// Date may go with Daily. If it is not today's in UTC, no try is used and the answer is [DayOver].
	Date string `json:"date,omitempty"`
	// Play says who shares a board. The server leaves out [PlayRace].
	Play Play `json:"play,omitempty"`
	// Teams is how many there are under [PlayTeams].
	Teams int `json:"teams,omitempty"`
	// Lives is how many mines put a shared board out, under [OnMineOut].
	Lives  int    `json:"lives,omitempty"`
	OnMine OnMine `json:"onMine,omitempty"`
	Watch  Watch  `json:"watch,omitempty"`
	// DelayMs is how far boards run behind under [WatchDelayed].
	DelayMs *int64 `json:"delayMs,omitempty"`
	// Ahead, when false, has no faces sent ahead, whatever a [Hello] asks. The server leaves out true.
	Ahead *bool `json:"ahead,omitempty"`
	// Hints are on by default in solo, and off in a race.
	Hints       *bool   `json:"hints,omitempty"`
	CountdownMs *int64  `json:"countdownMs,omitempty"`
	Series      *Series `json:"series,omitempty"`
	// TimeLimitMs ends a race. Solo has no limit.
	TimeLimitMs *int64 `json:"timeLimitMs,omitempty"`
}

// Play says who shares a board.
type Play string

// The ways to play: a board each, one for everyone, or one for each team.
const (
	PlayRace  Play = "race"
	PlayCoop  Play = "coop"
	PlayTeams Play = "teams"
)

// Shared reports whether several may play on one board.
func (p Play) Shared() bool { return p == PlayCoop || p == PlayTeams }

// OnMine says what a mine costs.
type OnMine string

// The costs of a mine.
const (
	OnMineOut     OnMine = "out"
	OnMinePenalty OnMine = "penalty"
)

// Watch says what those who are not racing see of the racers' boards.
type Watch string

// The ways to watch.
const (
	// WatchFair shows one board, under the player [Common]: what every side that still races has itself uncovered.
	WatchFair     Watch = "fair"
	WatchLive     Watch = "live"
	WatchDelayed  Watch = "delayed"
	WatchProgress Watch = "progress"
)
