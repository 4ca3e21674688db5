package protocol

import (
	"encoding/json"

	"github.com/flagrace/flagrace/engine"
)

// A Message is a message from the server: a pointer to one of this file's
// types, or an [*Error].
type Message interface{ messageType() string }

// Welcome gives the sender an identity.
type Welcome struct {
	Player string `json:"player"`
	// Token is a secret: whoever holds it is this player.
	Token string `json:"token"`
	// Name is the name from the hello, as others will see it.
	Name string `json:"name"`
	Now  int64  `json:"now"`
	// ErasedAt is when the player last erased their data. A name that a device has kept since before then is to be forgotten.
	ErasedAt int64 `json:"erasedAt,omitempty"`
	// LAN is the server's address on its network, told to a client on the same machine.
	LAN string `json:"lan,omitempty"`
	// Page is the version of the server's browser client.
	Page string `json:"page,omitempty"`
}

// OK is the reply to a request that has nothing to report.
type OK struct{}

// Pong tells the server's time.
type Pong struct {
	Now int64 `json:"now"`
}

// Room is a full snapshot for one viewer. It replaces all that came before.
type Room struct {
	Code  string `json:"code"`
	Solo  bool   `json:"solo"`
	Phase Phase  `json:"phase"`
	Roster
	// Started describes the latest round, and is zero before the first.
	Started
	// Chat is the latest of what the viewer may read.
	Chat []Line `json:"chat,omitempty"`
	// Cheers is as in [Cheered].
	Cheers map[string]int `json:"cheers,omitempty"`
	// Ended is there while the phase is [PhaseEnded].
	Ended *Ended `json:"ended,omitempty"`
}

// Roster is the part of a snapshot that has no boards. When only this part has
// changed, a large room sends it alone.
type Roster struct {
	// Owner is whose room it is, if anyone's. Host acts for them while they are away.
	Owner    string   `json:"owner,omitempty"`
	Host     string   `json:"host"`
	May      Powers   `json:"may"`
	Settings Settings `json:"settings"`
	// Challenged says that the next round plays a challenge.
	Challenged bool `json:"challenged,omitempty"`
	// Ghost is the recorded run that the next round is raced against, as it ended.
	Ghost *Racer `json:"ghost,omitempty"`
	// Members lists every player and the first hundred spectators.
	Members    []Member `json:"members"`
	Spectators int      `json:"spectators"`
	// Quick marks a room of strangers, whose rounds start by themselves.
	Quick  bool `json:"quick"`
	Listed bool `json:"listed"`
	Locked bool `json:"locked"`
	// Public says that anyone may find the room among the live games. Audience is as in [Access].
	Public   bool     `json:"public,omitempty"`
	Audience Audience `json:"audience,omitempty"`
	// Password says whether there is one.
	Password bool `json:"password"`
	// Admit, ChatOff, Classroom and Filter are as in [Access]. Knocks are those who wait to be let in.
	Admit     bool    `json:"admit,omitempty"`
	ChatOff   bool    `json:"chatOff,omitempty"`
	Classroom bool    `json:"classroom,omitempty"`
	Filter    bool    `json:"filter,omitempty"`
	Knocks    []Knock `json:"knocks,omitempty"`
	// Paused says that a series' next round waits for the host.
	Paused bool `json:"paused,omitempty"`
	// Scores are there from the first round of a series until the next, or until its length changes.
	Scores *Scores `json:"scores,omitempty"`
	// Tally has the wins and points of all races in this room, by player and with the most wins first.
	Tally []Score `json:"tally,omitempty"`
	// Match is there in a room that the server has arranged. Event is the one that it belongs to, or that keeps its series.
	Match *Match `json:"match,omitempty"`
	Event string `json:"event,omitempty"`
	// Group is the one in whose table the room's races count. Kept is its name, if it has been made from this room, whose players may then join it.
	Group string `json:"group,omitempty"`
	Kept  string `json:"kept,omitempty"`
	// Queue is the game at which this room's player waits for a rated duel.
	Queue string `json:"queue,omitempty"`
	// Next is what the next round plays, and NextAt when it starts by itself, or 0.
	Next   Pick  `json:"next"`
	NextAt int64 `json:"nextAt"`
}

// Started is sent at "go". Nothing of the puzzle is sent before it.
type Started struct {
	Round int `json:"round"`
	// Game, Category and Play are the round's own: the settings may since have moved on.
	Game     string `json:"game"`
	Category string `json:"category"`
	Play     Play   `json:"play,omitempty"`
	// Daily is the date of a daily puzzle.
	Daily string `json:"daily,omitempty"`
	// Practice marks a try at it after the first.
	Practice bool `json:"practice,omitempty"`
	// Commitment is the SHA-256 of the seed, in hex.
	Commitment string `json:"commitment"`
	// StartsAt is 0 while a solo board waits for its first click.
	StartsAt int64 `json:"startsAt"`
	// EndsAt is 0 where there is no time limit.
	EndsAt int64 `json:"endsAt"`
	// Interrupted says that the server was away for part of the round. The instants
	// have been put off by as long, and the round is not ranked.
	Interrupted bool `json:"interrupted,omitempty"`
	// CutShort says that the host has ended the round. Those who were still racing have the status [Timeout].
	CutShort bool    `json:"cutShort,omitempty"`
	Racers   []Racer `json:"racers"`
	// Boards maps a player to a board, and leaves out those that the viewer may not see. While
	// a round is on, another team's board is there once, under the first of its racers.
	Boards map[string]Board `json:"boards"`
}

// Moved answers a move. Those who may see the board get it too, on their next tick, with
// moves that are too close to be told apart merged. On a shared board a racer also gets their teammates' moves so, under their own id.
type Moved struct {
	Player      string  `json:"player"`
	N           int     `json:"n"`
	Status      Status  `json:"status"`
	Progress    float64 `json:"progress"`
	FrozenUntil int64   `json:"frozenUntil"`
	// Change belongs to the game, and is absent when nothing changed.
	Change json.RawMessage `json:"change,omitempty"`
	// Durable is for the mover only: the last N that is on disk.
	Durable *int `json:"durable,omitempty"`
	// StartsAt is there on the move that starts a solo clock.
	StartsAt int64 `json:"startsAt,omitempty"`
	// On a shared board, Lives is how many are left, and Seen how many moves have been made on it by anyone.
	Lives int `json:"lives,omitempty"`
	Seen  int `json:"seen,omitempty"`
	// Last is for the common board, when it has changed: the cell of each racer's latest move, in
	// the order of [Started.Racers], or -1 where that is not on this board.
	Last []int `json:"last,omitempty"`
	// At is for watchers: when the move was made, counted from the start.
	At int64 `json:"at,omitempty"`

	// Racer and Steps are for [AppendPacked]: the player's place in [Started.Racers], from 1 and with 0 for [Common],
	// and the number of equal steps that progress comes in.
	Racer int `json:"-"`
	Steps int `json:"-"`
}

// Pointed carries those of a racer's teammates' pointers that have changed.
type Pointed struct {
	Pointers []Pointer `json:"pointers"`
}

// Keys answers [AskKeys].
type Keys struct {
	Password string `json:"password"`
	// Screen, as the password of a [Join], lets a spectator in whatever else the room asks for.
	Screen string `json:"screen"`
}

// Progress goes to everyone, on a tick, when something in it has changed.
type Progress struct {
	Racers   []Racer `json:"racers"`
	StartsAt int64   `json:"startsAt"`
	// EndsAt comes nearer when the first racer finishes.
	EndsAt int64 `json:"endsAt"`

	// Known and Steps are for [AppendPacked]: an earlier one that the reader has had, if any, and the steps as in [Moved].
	Known *Progress `json:"-"`
	Steps int       `json:"-"`
}

// Crowd gives the number of spectators when only unlisted ones have come or gone.
type Crowd struct {
	Spectators int `json:"spectators"`
}

// Said carries new lines of chat. A snapshot may already have held some of them.
type Said struct {
	Lines []Line `json:"lines"`
}

// Service says that a node has lost the rest of its cluster, or has it again.
type Service struct {
	Available bool `json:"available"`
}

// Called lists the races that wait for the player, in or out of a room. It replaces the one before.
type Called struct {
	Calls []Call `json:"calls"`
}

// Site is what the operator has to say. It follows a [Welcome] unless all of it is zero, and comes again when it changes.
type Site struct {
	// Name is the site's own, if it has one. Notice says that it has a page for contact and privacy.
	Name   string `json:"name,omitempty"`
	Notice bool   `json:"notice,omitempty"`
	// RestartAt is when the server is to be restarted.
	RestartAt int64 `json:"restartAt,omitempty"`
	// NameHidden says that public pages and rooms do not show the name that this socket has given.
	NameHidden bool `json:"nameHidden,omitempty"`
	// ErasedAt is as in [Welcome], for an erasure since then. It has taken away the socket's name.
	ErasedAt int64 `json:"erasedAt,omitempty"`
}

// Hint answers [AskHint].
type Hint engine.Hint

// Ended announces a result, once it is on disk or Saved says that it is not.
type Ended struct {
	Round int `json:"round"`
	// Result is the UUID under which the result is stored.
	Result    string     `json:"result"`
	Saved     bool       `json:"saved"`
	Standings []Standing `json:"standings"`
	// Interrupted is as in [Started].
	Interrupted bool `json:"interrupted,omitempty"`
	// Exposed says that rivals' boards could be watched, so the round sets no best time.
	Exposed bool `json:"exposed,omitempty"`
	// Seed, Challenge and Solution are absent while the puzzle must stay closed.
	Seed      string `json:"seed,omitempty"`
	Challenge string `json:"challenge,omitempty"`
	// Solution belongs to the game.
	Solution json.RawMessage `json:"solution,omitempty"`
}

func (*Welcome) messageType() string   { return "welcome" }
func (*OK) messageType() string        { return "ok" }
func (*Pong) messageType() string      { return "pong" }
func (*Room) messageType() string      { return "room" }
func (*Roster) messageType() string    { return "roster" }
func (*Started) messageType() string   { return "started" }
func (*Moved) messageType() string     { return "moved" }
func (*Progress) messageType() string  { return "progress" }
func (*Crowd) messageType() string     { return "crowd" }
func (*Said) messageType() string      { return "said" }
func (*Service) messageType() string   { return "service" }
func (*Hint) messageType() string      { return "hint" }
func (*Ended) messageType() string     { return "ended" }
func (*Pointed) messageType() string   { return "pointed" }
func (*Keys) messageType() string      { return "keys" }
func (*Called) messageType() string    { return "called" }
func (*Site) messageType() string      { return "site" }
func (*EventNews) messageType() string { return "event" }
func (*Entry) messageType() string     { return "entry" }
func (*Error) messageType() string     { return "error" }

var messageKinds = kindsOf[Message](Message.messageType,
	&Welcome{}, &OK{}, &Pong{}, &Room{}, &Roster{}, &Started{}, &Moved{},
	&Progress{}, &Crowd{}, &Cheered{}, &Said{}, &Service{}, &Hint{}, &Ended{}, &Pointed{}, &Keys{}, &Called{}, &Site{},
	&EventNews{}, &Entry{}, &Beckoned{}, &Error{},
)
