package engine

// The kinds of hint.
const (
	HintSafe = "safe"
	HintMine = "mine"
	HintNone = "none"
)

// A Hint is something that the player could have proved.
type Hint struct {
	// Kind is "safe", "mine" or "none".
	Kind string `json:"kind"`
	// Cell is absent when Kind is "none".
	Cell *int `json:"cell,omitempty"`
	// Because lists clues that are enough for the proof.
	Because []int `json:"because"`
	// UsesTotal says that the proof also needs the total number of mines.
	UsesTotal bool `json:"usesTotal,omitempty"`
	// Exhausted says that the work budget ran out, so a proof may have been missed.
	Exhausted bool `json:"exhausted,omitempty"`
	// Guess is the best cell to try when none is safe for sure, which is not always the safest.
	Guess *Guess `json:"guess,omitempty"`
}

// A Guess is a cell with its chance of holding a mine.
type Guess struct {
	Cell   int     `json:"cell"`
	Chance float64 `json:"chance"`
}
