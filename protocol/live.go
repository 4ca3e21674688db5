package protocol

// Live is what the caller may watch now.
type Live struct {
	// Playing counts the people who have a player's seat in any room, whether or not it can be watched.
	Playing int `json:"playing"`
	// Games has the best first.
	Games []LiveGame `json:"games"`
}

// A LiveGame is a room that can be watched.
type LiveGame struct {
	// Watch is a code that join takes, and that lets nobody play.
	Watch    string   `json:"watch"`
	Kind     LiveKind `json:"kind"`
	Game     string   `json:"game"`
	Category string   `json:"category"`
	Phase    Phase    `json:"phase"`
	// Racers has the first few of Count.
	Racers     []LiveRacer `json:"racers"`
	Count      int         `json:"count"`
	Spectators int         `json:"spectators"`
	// Event and Title are set for an event's race.
	Event string `json:"event,omitempty"`
	Title string `json:"title,omitempty"`
	// Private says that it is shown to the caller as a member of a group, and that joining it needs their token.
	Private bool `json:"private,omitempty"`
	// Interest runs from 0, for a room in which no round is on or due, to 5 for a final or a match point.
	Interest int `json:"interest"`
}

// A LiveRacer is someone in a [LiveGame].
type LiveRacer struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Bot    bool   `json:"bot,omitempty"`
}

// A LiveKind says what sort of room a [LiveGame] is.
type LiveKind string

// The kinds.
const (
	LiveRoom  LiveKind = "room"
	LiveQuick LiveKind = "quick"
	LiveDuel  LiveKind = "duel"
	LiveEvent LiveKind = "event"
	LiveGroup LiveKind = "group"
	LiveSolo  LiveKind = "solo"
)

// An Audience is who is shown a solo game.
type Audience string

// The audiences. Until a player chooses one, their game is shown to nobody, and whoever has its code can watch.
const (
	Nobody    Audience = "nobody"
	OwnGroups Audience = "groups"
	Anyone    Audience = "anyone"
)

// Highlights are public results that are worth watching, for when nothing is on.
type Highlights struct {
	// Closest has recent races, and Best the fastest solo runs of the week or else of all time.
	Closest []string `json:"closest"`
	Best    []string `json:"best"`
}

// Reactions are those that chat offers, and that a [Cheer] can be.
var Reactions = []string{"👏", "🔥", "😂", "😱", "💥", "❤️"}

// Cheer adds one to the round's count of a reaction. It is for those who are not racing.
type Cheer struct {
	Reaction string `json:"reaction"`
}

func (*Cheer) requestType() string { return "cheer" }

// Cheered has the round's counts by reaction. Racers are sent none until it has ended.
type Cheered struct {
	Cheers map[string]int `json:"cheers"`
}

func (*Cheered) messageType() string { return "cheered" }
