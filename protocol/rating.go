package protocol

// A Rating is how strong a player is at one game, by Glicko-2.
type Rating struct {
	Game      string `json:"game"`
	Rating    int    `json:"rating"`
	Deviation int    `json:"deviation"`
	Duels     int    `json:"duels"`
	// Provisional marks a rating that is too unsure for the table.
	Provisional bool `json:"provisional"`
}

// A RatingRow is one line of a game's table of ratings.
type RatingRow struct {
	Rank   int    `json:"rank"`
	Player string `json:"player"`
	Name   string `json:"name"`
	Rating int    `json:"rating"`
	Duels  int    `json:"duels"`
}

// A DuelOutcome is how a duel has ended.
type DuelOutcome struct {
	// Winner is absent if nobody has won. Forfeit says that the other player left.
	Winner  string `json:"winner,omitempty"`
	Forfeit bool   `json:"forfeit,omitempty"`
	// Changes maps each player to what their rating has gained. It is absent until that is stored.
	Changes map[string]int `json:"changes,omitempty"`
	// Unrated says why no rating has moved: "undecided", "interrupted", "too_often" or "unsaved".
	Unrated string `json:"unrated,omitempty"`
	// LastToday says that the next duel of these two would be "too_often".
	LastToday bool `json:"lastToday,omitempty"`
}

// A Duel is one player's record of a duel that has moved their rating.
type Duel struct {
	At int64 `json:"at"`
	// Rival is absent once they have erased their data.
	Rival string `json:"rival,omitempty"`
	Won   bool   `json:"won"`
	// Change is what it did to the player's rating, and Rating what that came to.
	Change  int      `json:"change"`
	Rating  int      `json:"rating"`
	Results []string `json:"results"`
}

// A Rivalry is how a player has done against one other.
type Rivalry struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Won    int    `json:"won"`
	Lost   int    `json:"lost"`
}

// Duels are a player's latest at one game, newest first, and the rivals whom they met most in them.
type Duels struct {
	Duels  []Duel    `json:"duels"`
	Rivals []Rivalry `json:"rivals"`
}
