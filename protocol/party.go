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
	// Table is in rank order.
	Table []Score `json:"table"`
}

// A Score is one racer's line in a series.
type Score struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	Bot    bool   `json:"bot,omitempty"`
	// Rank is shared by racers who are level on both wins and points.
	Rank int `json:"rank"`
	Wins int `json:"wins"`
	// Points are one for each rival beaten in a round, and one for finishing it.
	Points int `json:"points"`
}

// A Line is something said in a room. Player and At together name it.
type Line struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	At     int64  `json:"at"`
	// Text is plain text.
	Text string `json:"text"`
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
