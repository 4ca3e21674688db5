package protocol

import "github.com/flagrace/flagrace/engine"

// A Standing is how one racer did.
type Standing struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	// Rank runs from 1, with no ties.
	Rank   int    `json:"rank"`
	Status Status `json:"status"`
	// TimeMs is when the racer stopped, counted from the start.
	TimeMs   int64   `json:"timeMs"`
	Progress float64 `json:"progress"`
	// Mines and Hints count the mines hit and the hints asked for.
	Mines int `json:"mines"`
	Hints int `json:"hints"`
	// Ranked says that the run meets the conditions of a leaderboard.
	Ranked bool `json:"ranked"`
}

// A Result is the stored record of a round.
type Result struct {
	Ended
	Solo     bool     `json:"solo"`
	Settings Settings `json:"settings"`
	// Category groups the results of a game whose times can be compared.
	Category   string `json:"category"`
	Commitment string `json:"commitment"`
	StartsAt   int64  `json:"startsAt"`
	EndedAt    int64  `json:"endedAt"`
	// Start is the move that the server made on every board at "go", if any.
	Start *engine.Move `json:"start,omitempty"`
	// Moves maps a player to their accepted moves, in order.
	Moves map[string][]TimedMove `json:"moves,omitempty"`
}

// A TimedMove is an entry of a racer's move log.
type TimedMove struct {
	// At is counted from the start of the round.
	At int64 `json:"at"`
	engine.Move
	// Frozen marks a move that came during a penalty, and so did nothing.
	Frozen bool `json:"frozen,omitempty"`
}

// A Summary is one player's part in a result.
type Summary struct {
	Result   string `json:"result"`
	Game     string `json:"game"`
	Category string `json:"category"`
	Solo     bool   `json:"solo"`
	EndedAt  int64  `json:"endedAt"`
	Racers   int    `json:"racers"`
	// Challenge replays the puzzle.
	Challenge string   `json:"challenge,omitempty"`
	Standing  Standing `json:"standing"`
}

// Stats are one player's figures in one category. A round is won by solving its
// puzzle, whatever the rank.
type Stats struct {
	Game     string `json:"game"`
	Category string `json:"category"`
	Played   int    `json:"played"`
	Won      int    `json:"won"`
	// BestMs, MeanMs and TotalMs cover the rounds that were won.
	BestMs  int64 `json:"bestMs"`
	MeanMs  int64 `json:"meanMs"`
	TotalMs int64 `json:"totalMs"`
	// Streak counts the latest wins in a row.
	Streak     int `json:"streak"`
	BestStreak int `json:"bestStreak"`
}

// A Profile is what the server keeps about one player.
type Profile struct {
	Stats []Stats `json:"stats"`
	// Recent lists the latest results, newest first.
	Recent []Summary `json:"recent"`
}
