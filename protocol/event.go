package protocol

// An EventFormat is how an event is played.
type EventFormat string

// The formats. A series is played in a room, and only kept as an event.
const (
	FormatSwiss      EventFormat = "swiss"
	FormatKnockout   EventFormat = "knockout"
	FormatRoundRobin EventFormat = "roundRobin"
	FormatOpen       EventFormat = "open"
	FormatSeries     EventFormat = "series"
)

// An EventState is where an event stands.
type EventState string

// The states of an event.
const (
	EventWaiting EventState = "waiting"
	EventRunning EventState = "running"
	EventOver    EventState = "over"
)

// An EventPlan is what an organiser asks for. The server sends it back with the defaults filled in.
type EventPlan struct {
	Name     string      `json:"name"`
	About    string      `json:"about,omitempty"`
	Format   EventFormat `json:"format"`
	Settings Settings    `json:"settings"`
	// Rounds is the number of puzzles in an open event. Left out of a Swiss, it follows from the number of entrants.
	Rounds int `json:"rounds,omitempty"`
	// HeatSize is the most who race in one heat of a knockout.
	HeatSize int `json:"heatSize,omitempty"`
	// BreakMs is the time between rounds, and WaitMs how long a round waits for those who have not come.
	BreakMs *int64 `json:"breakMs,omitempty"`
	WaitMs  *int64 `json:"waitMs,omitempty"`
	// Deadline is the instant at which an open event ends.
	Deadline int64 `json:"deadline,omitempty"`
	// Tries is how often an open event lets a puzzle be tried until it is solved, if more than once.
	Tries int `json:"tries,omitempty"`
	// StartsAt is an instant at which it starts by itself.
	StartsAt int64 `json:"startsAt,omitempty"`
	// Group is one whose members alone may enter. With Weekly, the event comes again each week at the same time in Zone, which is the group's unless it is given.
	Group  string `json:"group,omitempty"`
	Weekly bool   `json:"weekly,omitempty"`
	Zone   string `json:"zone,omitempty"`
	// Listed lets anyone find the event. Otherwise it takes its link.
	Listed bool `json:"listed,omitempty"`
	// Classroom shows the entrants' names, and in an open event their results, to the organiser alone.
	Classroom bool `json:"classroom,omitempty"`
}

// An EventSummary is an event as a list shows it.
type EventSummary struct {
	ID string `json:"id"`
	EventPlan
	State     EventState `json:"state"`
	CreatedAt int64      `json:"createdAt"`
	Entrants  int        `json:"entrants"`
}

// An EventHead is the part of an event that does not grow with it.
type EventHead struct {
	EventSummary
	// Round is the latest that has been paired, and NextAt when the next one is due, or 0.
	Round  int   `json:"round"`
	NextAt int64 `json:"nextAt"`
	Paused bool  `json:"paused,omitempty"`
	// Unpaired says that the next round is due, and cannot be paired until one of those who are absent checks in.
	Unpaired bool `json:"unpaired,omitempty"`
	// Closed says that the organiser takes no more entrants.
	Closed bool `json:"closed,omitempty"`
}

// An Event is a tournament, an assignment or a series, as one viewer may see it.
type Event struct {
	EventHead
	Standings []EventStanding `json:"standings"`
	Pairings  []Pairing       `json:"pairings"`
	// Acts are what the organiser has done, oldest first.
	Acts []EventAct `json:"acts"`
	// Key is sent to an organiser alone, and makes its holder one.
	Key string `json:"key,omitempty"`
	// Own is the pairing that the viewer has to play next, if any.
	Own *Pairing `json:"own,omitempty"`
	// May lists what the viewer can do now: "enter", "checkIn" or "withdraw", and for an organiser the kinds of [EventAct].
	May []string `json:"may,omitempty"`
}

// An EventStanding is one entrant's line.
type EventStanding struct {
	// Number is their place in the order of entry, from 1.
	Number int `json:"number"`
	// Player is like "entrant-3" in a classroom, to all but that entrant and the organiser.
	Player string `json:"player"`
	Name   string `json:"name"`
	// Alias is for a classroom's organiser: the name that everyone else sees.
	Alias string `json:"alias,omitempty"`
	// Status is "in", "absent" (not checked in), "withdrawn" or "disqualified".
	Status string `json:"status"`
	// Rank is shared by entrants who are level.
	Rank   int     `json:"rank"`
	Points float64 `json:"points"`
	// Buchholz is the sum of the points of those whom they have been paired with in a Swiss. A bye or a forfeit adds their own.
	Buchholz float64 `json:"buchholz,omitempty"`
	// TimeMs is the sum for the puzzles that they have solved in an open event.
	TimeMs int64 `json:"timeMs,omitempty"`
	// Marks has a character for each puzzle of an open event: "1" if they have solved it, "0" if they have tried it, and otherwise "-".
	Marks string `json:"marks,omitempty"`
	// MoreTime says that the organiser has doubled their time limit.
	MoreTime bool `json:"moreTime,omitempty"`
	// Seed is their place at the start of a knockout. Wins and Team are as in [Score].
	Seed int `json:"seed,omitempty"`
	Wins int `json:"wins,omitempty"`
	Team int `json:"team,omitempty"`
}

// A Pairing is one race of an event. A bye has one player and no room.
type Pairing struct {
	// Number names it among all of its event's, and Slot is its place in its round, from 0.
	Number  int      `json:"number"`
	Round   int      `json:"round"`
	Slot    int      `json:"slot"`
	Players []string `json:"players"`
	Room    string   `json:"room,omitempty"`
	// Until is when those who have not joined the room forfeit. It is absent once the race has begun.
	Until int64 `json:"until,omitempty"`
	// Places are there once it is over, the best first, and Result if it was raced.
	Places []Place `json:"places,omitempty"`
	Result string  `json:"result,omitempty"`
	// Corrected says that the organiser has set the ranks, and Replayed that it has been called a second time.
	Corrected bool `json:"corrected,omitempty"`
	Replayed  bool `json:"replayed,omitempty"`
	// Sealed says that its result's replay is closed, since others have yet to finish that puzzle.
	Sealed bool `json:"sealed,omitempty"`
	// May lists what an organiser can do to it now: "correct" or "replay".
	May []string `json:"may,omitempty"`
}

// A Place is how one entrant did in a pairing.
type Place struct {
	Player string `json:"player"`
	// Rank is shared in a dead heat, and is 0 for someone who has forfeited or, in an open event, not solved the puzzle.
	Rank int `json:"rank"`
	// Status is a racer's, or else "absent", "walkover" or "bye".
	Status   Status  `json:"status"`
	TimeMs   int64   `json:"timeMs,omitempty"`
	Progress float64 `json:"progress"`
	// Through marks someone who goes on to the next round of a knockout.
	Through bool `json:"through,omitempty"`
}

// An EventAct is something that an organiser asks for, or has done. docs/events.md lists the kinds.
type EventAct struct {
	Kind string `json:"kind"`
	At   int64  `json:"at,omitempty"`
	// Pairing is the number of one, and Round its round.
	Pairing int    `json:"pairing,omitempty"`
	Round   int    `json:"round,omitempty"`
	Player  string `json:"player,omitempty"`
	// Ranks maps a pairing's players to their ranks. One who is left out has forfeited.
	Ranks    map[string]int `json:"ranks,omitempty"`
	Deadline int64          `json:"deadline,omitempty"`
	// Name is the player's new one.
	Name string `json:"name,omitempty"`
}

// A Call tells an entrant that their race is ready.
type Call struct {
	Event string `json:"event"`
	Name  string `json:"name"`
	Round int    `json:"round"`
	Room  string `json:"room"`
	// Until is as in [Pairing].
	Until int64 `json:"until"`
}

// A Match is what a room has been arranged for: a duel, or a pairing of an event.
type Match struct {
	// Title and Round are the event's.
	Title string `json:"title,omitempty"`
	Round int    `json:"round,omitempty"`
	// Through is how many go on from a knockout's heat, and Final marks its last.
	Through int  `json:"through,omitempty"`
	Final   bool `json:"final,omitempty"`
	// Rated marks a duel.
	Rated bool `json:"rated,omitempty"`
	// Day is the date of a group's daily puzzle, and Ghosts are the best tries at it so far.
	Day    string `json:"day,omitempty"`
	Ghosts []Pace `json:"ghosts,omitempty"`
	// Guests are the only ones who may play.
	Guests []Guest `json:"guests"`
	// Until is how long they are waited for, or 0. Off says that no round will start.
	Until   int64        `json:"until"`
	Off     bool         `json:"off,omitempty"`
	Outcome *DuelOutcome `json:"outcome,omitempty"`
}

// A Guest is someone for whom a room keeps a seat.
type Guest struct {
	Player string  `json:"player"`
	Name   string  `json:"name"`
	Rating *Rating `json:"rating,omitempty"`
}
