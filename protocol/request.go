// Package protocol is what clients and the server say to each other: the
// messages, their limits and their JSON codec. docs/protocol.md is the
// reference. The package carries a game's puzzles, views and changes unread.
//
// Times are milliseconds, and instants are milliseconds since 1970 on the
// server's clock.
package protocol

import "encoding/json"

const (
	// Subprotocol is the WebSocket subprotocol. Asking for it is optional.
	Subprotocol = "flagrace.v1"
	// MaxRequestBytes is the size of the largest frame that a client may send.
	MaxRequestBytes = 16 << 10
	// CloseReplaced closes a socket whose seat another has taken over. A client
	// must not reconnect by itself after it, or the two would fight.
	CloseReplaced = 4001
	// CloseRemoved closes a socket whose member was removed from the room.
	CloseRemoved = 4002
)

// A Request is a message from a client: a pointer to one of this file's types.
type Request interface{ requestType() string }

// Hello comes first on a socket. Its reply is [Welcome].
type Hello struct {
	Name string `json:"name,omitempty"`
	// Token is from an earlier welcome, to come back as the same player.
	Token string `json:"token,omitempty"`
	// Bot says that a program is playing. It is shown as one, meets only bots in a quick race, and has leaderboards apart.
	Bot bool `json:"bot,omitempty"`
	// Ahead asks for the faces of cells that the visible numbers have already proved safe.
	Ahead bool `json:"ahead,omitempty"`
	// Language, such as "fr", is that of the name that a classroom gives the player.
	Language string `json:"language,omitempty"`
}

// Create makes a room and seats the sender as its host. Its reply is [Room].
type Create struct {
	Settings Settings `json:"settings"`
	// Solo starts a game for one at once: the reply holds the board.
	Solo bool `json:"solo,omitempty"`
}

// Join takes a seat, resumes one, or changes its role. Its reply is [Room].
type Join struct {
	// Code may be in any case or spacing, or a whole link.
	Code string `json:"code"`
	// Role, when empty, keeps the role of a seat already held, or else is [Player].
	Role Role `json:"role,omitempty"`
	// Anonymous has a spectator be counted and not named. They cannot chat. It holds only in a room that is among the live games.
	Anonymous bool `json:"anonymous,omitempty"`
	// Password is needed once, if the room has one.
	Password string `json:"password,omitempty"`
}

// Ready tells the host whether the sender is ready. It binds nobody.
type Ready struct {
	Ready bool `json:"ready"`
}

// Configure replaces the room's settings. It is for the host, between rounds.
type Configure struct {
	Settings Settings `json:"settings"`
}

// Start begins a round. It is for the host, between rounds; in solo, at any time.
type Start struct{}

// Move plays on the sender's board. Its reply is [Moved].
type Move struct {
	Round int `json:"round"`
	// N counts the sender's accepted moves in the round, from 1.
	N      int    `json:"n"`
	Action string `json:"action"`
	Cell   int    `json:"cell"`
	Mark   string `json:"mark,omitempty"`
	// Seen is that of the shared board as the sender had it. Without it, they are taken to have seen all that was sent.
	Seen *int `json:"seen,omitempty"`
}

// AskHint asks for a [Hint].
type AskHint struct{}

// Resign gives up the round and keeps the seat.
type Resign struct{}

// Leave gives up the seat, and with it the round.
type Leave struct{}

// Rename changes the name given in [Hello].
type Rename struct {
	Name string `json:"name"`
}

// Ping asks for a [Pong]. A browser cannot see the WebSocket's own pings.
type Ping struct{}

// Quick seats the sender with strangers who want the same game. Its reply is [Room].
type Quick struct {
	Game string `json:"game"`
	// Puzzle is played if nobody is waiting already, and if it has a leaderboard. A duel takes none.
	Puzzle json.RawMessage `json:"puzzle,omitempty"`
	// Rated queues for a duel. The reply is then a room to wait in, and a further [Room] follows once there is a rival.
	Rated bool `json:"rated,omitempty"`
}

// Chat says something to the room.
type Chat struct {
	Text string `json:"text"`
	// Team keeps the line to those who share the sender's board.
	Team bool `json:"team,omitempty"`
}

// Loading asks that "go" wait a little for the sender's pictures, or says that they have come.
type Loading struct {
	Loading bool `json:"loading"`
}

// AddBot seats a bot. It is for the host, or for any player in a quick race.
type AddBot struct {
	Strength Strength `json:"strength"`
}

// Remove puts a member out, and keeps them out for a while. It is for the host.
type Remove struct {
	Player string `json:"player"`
}

// Mute stops a member from chatting, or lets them again. It is for the host.
type Mute struct {
	Player string `json:"player"`
	Muted  bool   `json:"muted"`
}

// HandOver makes another member the host. From the owner, it gives them the room.
type HandOver struct {
	Player string `json:"player"`
}

// Access changes who can find and enter the room. It is for the host. What it
// leaves out stays as it is, and an empty password removes the password.
type Access struct {
	Listed   *bool   `json:"listed,omitempty"`
	Locked   *bool   `json:"locked,omitempty"`
	Password *string `json:"password,omitempty"`
	// Audience is for a solo room. A smaller one puts the spectators out.
	Audience Audience `json:"audience,omitempty"`
	// Admit has each newcomer wait until the host lets them in.
	Admit *bool `json:"admit,omitempty"`
	// ChatOff lets only the host speak.
	ChatOff *bool `json:"chatOff,omitempty"`
	// Filter has names pass the blocklist, as they must in a listed room.
	Filter *bool `json:"filter,omitempty"`
	// Classroom gives everyone a made-up name, turns chat off, unlists the room, and keeps its results to its members.
	Classroom *bool `json:"classroom,omitempty"`
}

// Admit lets in someone who is waiting, or turns them away for a while. It is for the host.
type Admit struct {
	Player   string `json:"player"`
	Admitted bool   `json:"admitted"`
}

// AskKeys asks for the room's [Keys]. It is for the host.
type AskKeys struct{}

// EndRound ends the round as if its time had run out. It is for the host.
type EndRound struct{}

// Pause keeps a series' next round from starting by itself, or lets it again. It is for the host.
type Pause struct {
	Paused bool `json:"paused"`
}

// RenameMember gives a member a name that they cannot change. It is for the host.
type RenameMember struct {
	Player string `json:"player"`
	Name   string `json:"name"`
}

// Assign puts a player in a team from the next round on. It is for the host.
type Assign struct {
	Player string `json:"player"`
	Team   int    `json:"team"`
}

// Shuffle deals the players into even teams at random. It is for the host.
type Shuffle struct{}

// Point tells the sender's teammates where they are looking. Without an id it is answered only if it is refused.
type Point struct {
	// Cell is -1 for nowhere.
	Cell int  `json:"cell"`
	Ping bool `json:"ping,omitempty"`
}

func (*Hello) requestType() string        { return "hello" }
func (*Create) requestType() string       { return "create" }
func (*Join) requestType() string         { return "join" }
func (*Ready) requestType() string        { return "ready" }
func (*Configure) requestType() string    { return "configure" }
func (*Start) requestType() string        { return "start" }
func (*Move) requestType() string         { return "move" }
func (*AskHint) requestType() string      { return "hint" }
func (*Resign) requestType() string       { return "resign" }
func (*Leave) requestType() string        { return "leave" }
func (*Rename) requestType() string       { return "rename" }
func (*Ping) requestType() string         { return "ping" }
func (*Quick) requestType() string        { return "quick" }
func (*Chat) requestType() string         { return "chat" }
func (*Loading) requestType() string      { return "loading" }
func (*AddBot) requestType() string       { return "addBot" }
func (*Remove) requestType() string       { return "remove" }
func (*Mute) requestType() string         { return "mute" }
func (*HandOver) requestType() string     { return "handOver" }
func (*Access) requestType() string       { return "access" }
func (*Admit) requestType() string        { return "admit" }
func (*AskKeys) requestType() string      { return "keys" }
func (*EndRound) requestType() string     { return "endRound" }
func (*Pause) requestType() string        { return "pause" }
func (*RenameMember) requestType() string { return "renameMember" }
func (*Assign) requestType() string       { return "assign" }
func (*Shuffle) requestType() string      { return "shuffle" }
func (*Point) requestType() string        { return "point" }
func (*Follow) requestType() string       { return "follow" }

var requestKinds = kindsOf[Request](Request.requestType,
	&Hello{}, &Create{}, &Join{}, &Ready{}, &Configure{}, &Start{},
	&Move{}, &AskHint{}, &Resign{}, &Leave{}, &Rename{}, &Ping{},
	&Quick{}, &Chat{}, &Loading{}, &AddBot{}, &Remove{}, &Mute{}, &HandOver{}, &Access{},
	&Admit{}, &AskKeys{}, &EndRound{}, &Pause{}, &RenameMember{}, &Assign{}, &Shuffle{}, &Point{}, &Follow{}, &Cheer{},
)
