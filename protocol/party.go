package protocol

import "encoding/json"

// A Series is several rounds with one table. It needs Wins or Rounds.
type Series struct {
	// Wins makes it first to that many.
	Wins int `json:"wins,omitempty"`
	// Rounds makes it that many, on points.
	Rounds int `json:"rounds,omitempty"`
	// Alternate is played in every second round.
	Alternate *Pick `json:"alternate,omitempty"`
	// BreakMs is the wait before the next round starts by itself.
	BreakMs *int64 `json:"breakMs,omitempty"`
}

// A Pick is a game with its options.
type Pick struct {
	Game   string          `json:"game"`
	Puzzle json.RawMessage `json:"puzzle,omitempty"`
}

// Scores are how a series stands.
type Scores struct {
	Played int  `json:"played"`
	Over   bool `json:"over"`
	// PlayOff says that the rounds are played, and those who share the first rank race on for it.
	PlayOff bool `json:"playOff,omitempty"`
	// Series and Play are those of its settings, which may since have moved on.
	Series *Series `json:"series,omitempty"`
	Play   Play    `json:"play,omitempty"`
	// Table is in rank order.
	Table []Score `json:"table"`
}

// A Score is one racer's line in a series or a room's tally, or one team's in a series.
type Score struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	Bot    bool   `json:"bot,omitempty"`
	// Team is set on a team's line, whose Player is like "team-1".
	Team int `json:"team,omitempty"`
	// Rank is shared by racers who are level on both wins and points.
	Rank int `json:"rank"`
	Wins int `json:"wins"`
	// Points are one for each rival beaten in a round, and one for finishing it.
	Points int `json:"points"`
	// Races counts those that they have been in. Only a tally has it.
	Races int `json:"races,omitempty"`
}

// A Line is something said in a room. Player and At together name it.
type Line struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	At     int64  `json:"at"`
	// Text is plain text.
	Text string `json:"text"`
	// Team is set on a line that only that team is sent.
	Team int `json:"team,omitempty"`
}

// A Pointer is where a teammate is looking.
type Pointer struct {
	Player string `json:"player"`
	// Cell is -1 while the pointer is off the board.
	Cell int `json:"cell"`
	// Ping asks the others to look there.
	Ping bool `json:"ping,omitempty"`
}

// A Knock is someone who waits to be let in.
type Knock struct {
	Player string `json:"player"`
	Name   string `json:"name"`
}

// Powers list the types of the requests that not every member may send.
type Powers struct {
	Host    []string `json:"host"`
	Players []string `json:"players"`
}

// A Listing is a room that anyone may find.
type Listing struct {
	Code       string `json:"code"`
	Game       string `json:"game"`
	Category   string `json:"category"`
	Phase      Phase  `json:"phase"`
	Host       string `json:"host"`
	Players    int    `json:"players"`
	Spectators int    `json:"spectators"`
	Password   bool   `json:"password"`
}

// A Strength is how well a bot plays.
type Strength string

// The strengths.
const (
	Easy   Strength = "easy"
	Medium Strength = "medium"
	Hard   Strength = "hard"
)

// Valid reports whether the strength is one of the three.
func (s Strength) Valid() bool { return s == Easy || s == Medium || s == Hard }
