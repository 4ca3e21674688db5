package protocol

// A GroupSummary is a group as its member's list shows it.
type GroupSummary struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Room is a code that join takes from its members at any time.
	Room string `json:"room"`
	// Here counts the players who are in that room now.
	Here int `json:"here"`
	// Class marks a group with a roster, whose pupils' names and results only its owners see.
	Class bool `json:"class,omitempty"`
}

// A Group is as one of its members may see it.
type Group struct {
	GroupSummary
	// Invite lets anyone join. In a class, only an owner is told it.
	Invite string `json:"invite,omitempty"`
	// Zone is the IANA time zone in which its days and months end, and Game that of its daily puzzle.
	Zone    string        `json:"zone"`
	Game    string        `json:"game"`
	Members []GroupMember `json:"members"`
	// Table is that of this Month, which is like 2027-01.
	Month string      `json:"month"`
	Table []GroupLine `json:"table"`
	// Today is absent in a class. Yesterday is there if anyone played.
	Today     *GroupDay `json:"today,omitempty"`
	Yesterday *GroupDay `json:"yesterday,omitempty"`
}

// A GroupMember is someone in a group.
type GroupMember struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	Owner  bool   `json:"owner,omitempty"`
	// Here says that they are in the group's room.
	Here bool `json:"here,omitempty"`
	// Pupil marks a player whom the class has made. Card is the code that makes a device that pupil, and only an owner is told it.
	Pupil bool   `json:"pupil,omitempty"`
	Card  string `json:"card,omitempty"`
	// MoreTime doubles their time limit in the assignments that they enter. Only an owner is told it.
	MoreTime bool `json:"moreTime,omitempty"`
}

// A GroupLine is one member's in a table. Points are as in [Score].
type GroupLine struct {
	Player string `json:"player"`
	Name   string `json:"name"`
	// Rank is shared by members who are level on both points and wins.
	Rank   int `json:"rank"`
	Races  int `json:"races"`
	Wins   int `json:"wins"`
	Points int `json:"points"`
}

// A GroupDay is a group's own daily puzzle, with the tries at it in rank order.
type GroupDay struct {
	Date   string `json:"date"`
	EndsAt int64  `json:"endsAt"`
	Tries  []Row  `json:"tries"`
}

// GroupTables are those that go further back than the month.
type GroupTables struct {
	AllTime []GroupLine `json:"allTime"`
	// Champions are those of past months, the latest first.
	Champions []Champions `json:"champions"`
}

// Champions are those who came first in a month.
type Champions struct {
	Month string      `json:"month"`
	Lines []GroupLine `json:"lines"`
}

// A Season is a group's latest events, with the table of those that have ended since an instant. Each counts as one race.
type Season struct {
	Events []EventSummary `json:"events"`
	Since  int64          `json:"since"`
	Table  []GroupLine    `json:"table"`
}

// A ClassReport has each pupil's part in each of a class's assignments, the earliest first.
type ClassReport struct {
	Assignments []EventSummary `json:"assignments"`
	Pupils      []PupilReport  `json:"pupils"`
}

// A PupilReport is one pupil's line. For each assignment it has their marks as in [EventStanding], or "" if they have not begun.
type PupilReport struct {
	Player string   `json:"player"`
	Name   string   `json:"name"`
	Marks  []string `json:"marks"`
	Solved int      `json:"solved"`
}

// Versus counts the races in which one player has beaten another, and has been beaten by them.
type Versus struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
}

// Beckoned says that a member of a group calls the reader to its room, or challenges them to a duel.
type Beckoned struct {
	Group string `json:"group"`
	// Name is the group's. From is that of the member, who is Player.
	Player string `json:"player"`
	Name   string `json:"name"`
	From   string `json:"from"`
	Room   string `json:"room"`
	Duel   bool   `json:"duel,omitempty"`
	// Declined says instead that this member does not take up the reader's challenge.
	Declined bool `json:"declined,omitempty"`
	// Until is when the call lapses.
	Until int64 `json:"until"`
}

func (*Beckoned) messageType() string { return "beckoned" }

// A Pace is a run that has ended, with nothing of its puzzle.
type Pace struct {
	Name     string  `json:"name"`
	Status   Status  `json:"status"`
	TimeMs   int64   `json:"timeMs"`
	Progress float64 `json:"progress"`
	// Steps are the times at which it had come a twentieth of the way, two twentieths, and so on.
	Steps []int64 `json:"steps"`
}
