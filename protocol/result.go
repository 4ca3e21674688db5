package protocol

import (
	"time"

	"github.com/flagrace/flagrace/engine"
)

// A Standing is how one racer did.
type Standing struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Seat   int    `json:"seat"`
	// Rank runs from 1, with no ties but among teammates.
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
	// Unranked says why a finished run does not. docs/records.md lists the reasons.
	Unranked string `json:"unranked,omitempty"`
	// Assisted marks a run with a hint, or with names shown.
	Assisted bool `json:"assisted,omitempty"`
	// Ghost marks a recorded run that was raced against.
	Ghost bool `json:"ghost,omitempty"`
	Bot   bool `json:"bot,omitempty"`
	// Erased marks a run whose player has erased their results. It has no name.
	Erased bool `json:"erased,omitempty"`
	// Level says that only the order of the seats puts this racer behind the one before.
	Level bool `json:"level,omitempty"`
	// Removed marks a racer whom the host has put out. They rank last.
	Removed bool `json:"removed,omitempty"`
	// Team is set where a board was shared. Progress is then the board's, and Share this racer's part of it.
	Team  int     `json:"team,omitempty"`
	Share float64 `json:"share,omitempty"`
}

// A Result is the stored record of a round. While its puzzle is closed it has no
// seed, challenge, solution, start or moves.
type Result struct {
	Ended
	Solo     bool     `json:"solo"`
	Settings Settings `json:"settings"`
	// Category groups the results of a game whose times can be compared.
	Category   string `json:"category"`
	Commitment string `json:"commitment"`
	StartsAt   int64  `json:"startsAt"`
	EndedAt    int64  `json:"endedAt"`
	// Challenged says that the puzzle was not a fresh one.
	Challenged bool   `json:"challenged"`
	Daily      *Daily `json:"daily,omitempty"`
	// Ghost is the run that the ghost among the standings was recorded in.
	Ghost *Run `json:"ghost,omitempty"`
	// Start is the move that the server made on every board at "go", if any.
	Start *engine.Move `json:"start,omitempty"`
	// Listed says that anyone could have found its room and joined it. Other races are only in their racers' own histories.
	Listed bool `json:"listed,omitempty"`
	// Group is the one in whose table it counts. Period is the month there, like 2027-01, or for the group's daily puzzle its date.
	Group  string `json:"group,omitempty"`
	Period string `json:"period,omitempty"`
	// Readers is set where a result is open only to its room. It has a hash for each of them, and is never sent to a client.
	Readers []string `json:"readers,omitempty" jsonschema:"-"`
	// Seal, if set, keeps the puzzle closed until its event lifts it. It is never sent to a client.
	Seal string `json:"seal,omitempty" jsonschema:"-"`
	// Moves maps a player to their accepted moves, in order.
	Moves map[string][]TimedMove `json:"moves,omitempty"`
}

// A TimedMove is an entry of a racer's move log.
type TimedMove struct {
	// At is counted from the start of the round. No two moves on a shared board have the same.
	At int64 `json:"at"`
	engine.Move
	// Frozen marks a move that came during a penalty, and so did nothing.
	Frozen bool `json:"frozen,omitempty"`
	// Crossed marks a move that did nothing because it crossed a teammate's on the way.
	Crossed bool `json:"crossed,omitempty"`
}

// StandingOf finds a racer's standing.
func (e *Ended) StandingOf(player string) (Standing, bool) {
	for _, standing := range e.Standings {
		if standing.Player == player {
			return standing, true
		}
	}
	return Standing{}, false
}

// A Run names one racer's part in a stored result.
type Run struct {
	Result string `json:"result"`
	Player string `json:"player"`
	// Recording may stand in for both as a ghost. It is the code that the import of a replay file gives.
	Recording string `json:"recording,omitempty"`
}

// Daily marks a try at a daily puzzle.
type Daily struct {
	// Date is a day in UTC, like 2027-01-31.
	Date string `json:"date"`
	// OpensAt is the day's end. Until then the puzzle and all moves stay closed.
	OpensAt int64 `json:"opensAt"`
	// Try tells one player's tries apart.
	Try string `json:"try,omitempty"`
	// Practice marks a try after the first, which counts for nothing.
	Practice bool `json:"practice,omitempty"`
}

// DailyOn returns the day that an instant falls in.
func DailyOn(at time.Time) Daily {
	const day = 24 * time.Hour
	return Daily{Date: at.UTC().Format(time.DateOnly), OpensAt: at.Truncate(day).Add(day).UnixMilli()}
}

// Closed reports whether the puzzle must stay hidden at an instant. Without a daily, none must.
func (d *Daily) Closed(now int64) bool { return d != nil && now < d.OpensAt }
