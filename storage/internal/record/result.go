package record

import (
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/flagrace/flagrace/protocol"
)

// A Result is a round without its move logs, which are stored beside it.
type Result struct {
	Game        string  `cbor:"1,keyasint,omitempty"`
	Category    string  `cbor:"2,keyasint,omitempty"`
	Challenge   string  `cbor:"3,keyasint,omitempty"`
	EndedAt     int64   `cbor:"4,keyasint,omitempty"`
	Racers      []Racer `cbor:"5,keyasint,omitempty"`
	Solo        bool    `cbor:"6,keyasint,omitempty"`
	Challenged  bool    `cbor:"7,keyasint,omitempty"`
	Interrupted bool    `cbor:"8,keyasint,omitempty"`
	Daily       *Daily  `cbor:"9,keyasint,omitempty"`
	Ghost       *Run    `cbor:"10,keyasint,omitempty"`
	// Unplaced lists players who have a log and no standing. Their logs are numbered after the racers'.
	Unplaced []ID `cbor:"11,keyasint,omitempty"`
	// Details is what only the result's own page needs, so a list of results leaves it packed.
	Details []byte `cbor:"12,keyasint,omitempty"`
	// Expired marks a result of which only what statistics count is left.
	Expired bool `cbor:"13,keyasint,omitempty"`
	// Readers is set where the result is open only to its room.
	Readers []ID `cbor:"14,keyasint,omitempty"`
	// Seal names what keeps the puzzle closed. It is not given back.
	Seal    string `cbor:"15,keyasint,omitempty"`
	Exposed bool   `cbor:"16,keyasint,omitempty"`
	Listed  bool   `cbor:"17,keyasint,omitempty"`
	Group   string `cbor:"18,keyasint,omitempty"`
	Period  string `cbor:"19,keyasint,omitempty"`
}

// A Racer is one standing. Its index in the result is the number of its log.
type Racer struct {
	Player   ID      `cbor:"1,keyasint,omitempty"`
	Name     string  `cbor:"2,keyasint,omitempty"`
	Seat     int     `cbor:"3,keyasint,omitempty"`
	Rank     int     `cbor:"4,keyasint,omitempty"`
	Status   string  `cbor:"5,keyasint,omitempty"`
	TimeMs   int64   `cbor:"6,keyasint,omitempty"`
	Progress float64 `cbor:"7,keyasint,omitempty"`
	Mines    int     `cbor:"8,keyasint,omitempty"`
	Hints    int     `cbor:"9,keyasint,omitempty"`
	Ranked   bool    `cbor:"10,keyasint,omitempty"`
	Unranked string  `cbor:"11,keyasint,omitempty"`
	Assisted bool    `cbor:"12,keyasint,omitempty"`
	Ghost    bool    `cbor:"13,keyasint,omitempty"`
	Bot      bool    `cbor:"14,keyasint,omitempty"`
	Erased   bool    `cbor:"15,keyasint,omitempty"`
	// Practice marks a daily run that was not the player's first try, as the store found when it was saved.
	Practice bool    `cbor:"16,keyasint,omitempty"`
	Removed  bool    `cbor:"17,keyasint,omitempty"`
	Team     int     `cbor:"18,keyasint,omitempty"`
	Share    float64 `cbor:"19,keyasint,omitempty"`
	Level    bool    `cbor:"20,keyasint,omitempty"`
	// Figures and Answers are added by the store, and are no part of the standing.
	Figures *Figures `cbor:"21,keyasint,omitempty"`
	Answers string   `cbor:"22,keyasint,omitempty"`
	// Alone marks a bot's solo run.
	Alone bool `cbor:"23,keyasint,omitempty"`
}

// Earns reports whether a run is of someone who has records. Ghosts have none, and bots only for what they play alone.
func (r Racer) Earns() bool { return (!r.Bot || r.Alone) && !r.Ghost && !r.Erased }

// Daily has the fields of [protocol.Daily].
type Daily struct {
	Date     string `cbor:"1,keyasint,omitempty"`
	OpensAt  int64  `cbor:"2,keyasint,omitempty"`
	Try      string `cbor:"3,keyasint,omitempty"`
	Practice bool   `cbor:"4,keyasint,omitempty"`
}

// A Run names a racer in another result.
type Run struct {
	Result ID `cbor:"1,keyasint,omitempty"`
	Player ID `cbor:"2,keyasint,omitempty"`
}

func runFrom(run *protocol.Run) *Run {
	if run == nil {
		return nil
	}
	return &Run{ID(run.Result), ID(run.Player)}
}

func (r *Run) wire() *protocol.Run {
	if r == nil {
		return nil
	}
	return &protocol.Run{Result: string(r.Result), Player: string(r.Player)}
}

// From returns the record of a result, and its packed logs by number. A racer who has no log has nil there.
func From(result *protocol.Result) (*Result, [][]byte, error) {
	details, err := packDetails(result)
	r := &Result{
		Game: result.Settings.Game, Category: result.Category, Challenge: result.Challenge, EndedAt: result.EndedAt,
		Solo: result.Solo, Challenged: result.Challenged, Interrupted: result.Interrupted, Exposed: result.Exposed, Listed: result.Listed,
		Ghost: runFrom(result.Ghost), Details: details, Seal: result.Seal, Group: result.Group, Period: result.Period,
	}
	if result.Daily != nil {
		r.Daily = new(Daily(*result.Daily))
	}
	for _, reader := range result.Readers {
		r.Readers = append(r.Readers, ID(reader))
	}
	unplaced := maps.Clone(result.Moves)
	for _, s := range result.Standings {
		if math.IsNaN(s.Progress) || math.IsInf(s.Progress, 0) {
			return nil, nil, errors.New("a racer's progress is not a number")
		}
		r.Racers = append(r.Racers, Racer{
			Player: ID(s.Player), Name: s.Name, Seat: s.Seat, Rank: s.Rank, Status: string(s.Status), TimeMs: s.TimeMs,
			Progress: s.Progress, Mines: s.Mines, Hints: s.Hints, Ranked: s.Ranked, Unranked: s.Unranked,
			Assisted: s.Assisted, Ghost: s.Ghost, Bot: s.Bot, Erased: s.Erased, Removed: s.Removed, Team: s.Team, Share: s.Share, Level: s.Level,
			Alone: s.Bot && result.Solo,
		})
		delete(unplaced, s.Player)
	}
	for _, player := range slices.Sorted(maps.Keys(unplaced)) {
		r.Unplaced = append(r.Unplaced, ID(player))
	}
	logs := make([][]byte, len(r.Racers)+len(r.Unplaced))
	for number := range logs {
		if moves, logged := result.Moves[r.PlayerOfLog(number)]; logged && err == nil {
			logs[number], err = PackLog(moves)
		}
	}
	return r, logs, err
}

// PlayerOfLog returns whose log has a number, or "" if nobody's.
func (r *Result) PlayerOfLog(number int) string {
	if number < len(r.Racers) {
		return string(r.Racers[number].Player)
	}
	if number -= len(r.Racers); number < len(r.Unplaced) {
		return string(r.Unplaced[number])
	}
	return ""
}

// Wire returns the result as players get it, but for its moves.
func (r *Result) Wire(id string) (*protocol.Result, error) {
	result := &protocol.Result{
		Ended:  protocol.Ended{Result: id, Interrupted: r.Interrupted, Exposed: r.Exposed, Challenge: r.Challenge},
		Listed: r.Listed, Solo: r.Solo, Category: r.Category, EndedAt: r.EndedAt, Challenged: r.Challenged, Ghost: r.Ghost.wire(), Daily: (*protocol.Daily)(r.Daily),
		Group: r.Group, Period: r.Period,
	}
	for _, racer := range r.Racers {
		result.Standings = append(result.Standings, racer.standing())
	}
	for _, reader := range r.Readers {
		result.Readers = append(result.Readers, string(reader))
	}
	return result, r.unpackDetails(result)
}

func (r Racer) standing() protocol.Standing {
	return protocol.Standing{
		Player: string(r.Player), Name: r.Name, Seat: r.Seat, Rank: r.Rank, Status: protocol.Status(r.Status), TimeMs: r.TimeMs,
		Progress: r.Progress, Mines: r.Mines, Hints: r.Hints, Ranked: r.Ranked, Unranked: r.Unranked,
		Assisted: r.Assisted, Ghost: r.Ghost, Bot: r.Bot, Erased: r.Erased, Removed: r.Removed, Team: r.Team, Share: r.Share, Level: r.Level,
	}
}

// Summary returns one racer's part in the result.
func (r *Result) Summary(id string, racer int) protocol.Summary {
	summary := protocol.Summary{
		Result: id, Game: r.Game, Category: r.Category, Solo: r.Solo, EndedAt: r.EndedAt, Racers: len(r.Racers),
		Challenge: r.Challenge, Challenged: r.Challenged, Interrupted: r.Interrupted, Exposed: r.Exposed, Standing: r.Racers[racer].standing(),
		Private: r.Readers != nil, Figures: r.Racers[racer].figures(),
	}
	summary.CutOff = summary.Standing.Status == protocol.Timeout && slices.ContainsFunc(r.Racers, func(other Racer) bool {
		return other.TimeMs == summary.Standing.TimeMs && protocol.Status(other.Status) != protocol.Timeout
	})
	if r.Daily != nil {
		summary.Daily = new(protocol.Daily(*r.Daily))
		summary.Daily.Practice = r.Racers[racer].Practice
	}
	return summary
}

// Row returns one racer's run as a table shows it.
func (r *Result) Row(id string, racer int) protocol.Row {
	run := r.Racers[racer]
	return protocol.Row{
		Player: string(run.Player), Name: run.Name, Status: protocol.Status(run.Status), TimeMs: run.TimeMs, Progress: run.Progress,
		Result: id, At: r.EndedAt, Assisted: run.Assisted, Interrupted: r.Interrupted, Figures: run.figures(),
	}
}

// Expire returns as much of the result as says what its racers' statistics are, what they knew, and that they have tried its puzzle.
func (r *Result) Expire() *Result {
	left := &Result{Game: r.Game, Category: r.Category, Challenge: r.Challenge, Challenged: r.Challenged, Interrupted: r.Interrupted, Exposed: r.Exposed, Expired: true, Seal: r.Seal}
	left.Group, left.Period = r.Group, r.Period
	left.Readers = r.Readers[:min(len(r.Readers), 1)] // which keeps it out of tables
	for _, run := range r.Racers {
		kept := Racer{Erased: true}
		if run.Earns() {
			kept = Racer{Player: run.Player, Status: run.Status, TimeMs: run.TimeMs, Assisted: run.Assisted, Practice: run.Practice, Answers: run.Answers, Bot: run.Bot, Alone: run.Alone}
		}
		kept.Rank, kept.Level, kept.Removed, kept.Team = run.Rank, run.Level, run.Removed, run.Team
		if r.Group != "" { // its table rests on these too
			kept.Bot, kept.Ghost, kept.Progress = run.Bot, run.Ghost, run.Progress
			kept.Status = run.Status
		}
		if kept.Answers != "" {
			left.EndedAt = r.EndedAt
		}
		left.Racers = append(left.Racers, kept)
	}
	return left
}

// IsUnlistedRace reports whether the result is of a room that strangers could not find.
func (r *Result) IsUnlistedRace() bool { return !r.Solo && !r.Listed }
