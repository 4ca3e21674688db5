package protocol

import "encoding/json"

// A Phase is where a room stands. Expect values that are not listed.
type Phase string

// The phases of a room. After the first round, PhaseEnded serves as the lobby.
const (
	PhaseLobby     Phase = "lobby"
	PhaseCountdown Phase = "countdown"
	PhasePlaying   Phase = "playing"
	PhaseEnded     Phase = "ended"
)

// A Role is what a member came for.
type Role string

// The roles. A player who arrives mid-round watches it, and races the next.
const (
	Player    Role = "player"
	Spectator Role = "spectator"
)

// A Status is where a racer stands in a round. Expect values that are not listed.
type Status string

// The statuses. Leaving counts as resigning.
const (
	Playing  Status = "playing"
	Finished Status = "finished"
	Out      Status = "out"
	Resigned Status = "resigned"
	Timeout  Status = "timeout"
)

// A Member is someone in a room.
type Member struct {
	Player string `json:"player"`
	// Name is plain text. The second "Sam" in a room is "Sam (2)".
	Name  string `json:"name"`
	Role  Role   `json:"role"`
	Away  bool   `json:"away"`
	Ready bool   `json:"ready"`
	// Seat numbers the players from 1, and is 0 for a spectator.
	Seat int `json:"seat"`
	// Team numbers the teams from 1, under [PlayTeams].
	Team  int  `json:"team,omitempty"`
	Muted bool `json:"muted,omitempty"`
	Bot   bool `json:"bot,omitempty"`
	// Strength is known for the bots that the server runs.
	Strength Strength `json:"strength,omitempty"`
}

// A Racer is what everyone may know of someone in a round.
type Racer struct {
	Player string `json:"player"`
	// Name, Seat and Team are left out of [Progress]. Racers with one Team share a board.
	Team     int     `json:"team,omitempty"`
	Name     string  `json:"name,omitempty"`
	Seat     int     `json:"seat,omitempty"`
	Status   Status  `json:"status"`
	Progress float64 `json:"progress"`
	// TimeMs is when the racer stopped, counted from the start.
	TimeMs int64 `json:"timeMs,omitempty"`
	// Ghost marks a recorded run.
	Ghost bool `json:"ghost,omitempty"`
	Bot   bool `json:"bot,omitempty"`
	// Assisted is as in [Standing].
	Assisted bool `json:"assisted,omitempty"`
	// Removed is as in [Standing].
	Removed bool `json:"removed,omitempty"`
}

// Common stands for a player where a [Board] or a [Moved] is that of [WatchFair].
const Common = "common"

// A Board is a racer's copy of the puzzle, as far as the viewer may see it.
type Board struct {
	Status      Status  `json:"status"`
	N           int     `json:"n"`
	Progress    float64 `json:"progress"`
	FrozenUntil int64   `json:"frozenUntil"`
	// Lives and Seen are as in [Moved].
	Lives int `json:"lives,omitempty"`
	Seen  int `json:"seen,omitempty"`
	// Last is as in [Moved].
	Last []int `json:"last,omitempty"`
	// View belongs to the game.
	View json.RawMessage `json:"view"`
}
