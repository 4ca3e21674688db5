package room

import (
	"slices"

	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A Spec says what kind of room this is. The room asks it what is allowed, and never
// which kind it is. It is stored, so its fields keep their names and meanings.
type Spec struct {
	// Seats is how many may play. With CreatorOnly, nobody but the room's maker may.
	Seats       int  `json:"seats"`
	CreatorOnly bool `json:"creatorOnly,omitempty"`
	// Owned has the room belong to its first host, who gets the role back whenever they return.
	Owned bool `json:"owned,omitempty"`
	// Listed is how the room begins. Unlisted keeps it from ever being listed.
	Listed   bool `json:"listed,omitempty"`
	Unlisted bool `json:"unlisted,omitempty"`
	// GraceMs is how long a seat waits for a player who is away. With NoGraceInLobby, it does not before the first round.
	GraceMs        int64 `json:"graceMs"`
	NoGraceInLobby bool  `json:"noGraceInLobby,omitempty"`
	// LingerMs keeps a room whose last seat has timed out: its host may be in another app, sending the invitation.
	LingerMs int64   `json:"lingerMs,omitempty"`
	Start    Trigger `json:"start"`
	// Host lists what the host may do, and Players what any player may.
	Host    []Power `json:"host,omitempty"`
	Players []Power `json:"players,omitempty"`
	// Solo has rounds count as played alone: they can be ranked, and have no countdown, time limit or series.
	Solo bool `json:"solo,omitempty"`
	// ForBots has the bots that come from outside count as people do: they can host, and keep the room open.
	ForBots bool `json:"forBots,omitempty"`
	// Duel has the room judge a duel between the two guests of its [Order].
	Duel bool `json:"duel,omitempty"`
	// Queue is the game at which the room's maker waits for a duel, if they do.
	Queue string `json:"queue,omitempty"`
	// Group is the one whose own room this is. Only its members, and its host's big screen, come in.
	Group string `json:"group,omitempty"`
}

// A Trigger is what starts a round, beside the breaks of a series.
type Trigger string

// The triggers.
const (
	// ByHost is the host's start, between rounds.
	ByHost Trigger = "host"
	// AtOnce is the room's making, and then the host's start at any moment.
	AtOnce Trigger = "at once"
	// WhenMet is a few seconds after two players have met.
	WhenMet Trigger = "met"
	// WhenGathered is the moment at which all guests of the room's [Order] are there.
	WhenGathered Trigger = "gathered"
	// ByOrder is the instant that the room's [Order] gives.
	ByOrder Trigger = "order"
)

// A Power is something that not every member may do. It has the name of its chief request.
type Power = string

// The powers.
const (
	mayStart        Power = "start"
	mayConfigure    Power = "configure"
	mayAccess       Power = "access"
	mayAddBot       Power = "addBot"
	mayRemove       Power = "remove"
	mayMute         Power = "mute"
	mayHandOver     Power = "handOver"
	mayEndRound     Power = "endRound"
	mayPause        Power = "pause"
	mayRenameMember Power = "renameMember"
)

var allPowers = []Power{mayStart, mayConfigure, mayAccess, mayAddBot, mayRemove, mayMute, mayHandOver, mayEndRound, mayPause, mayRenameMember}

// The kinds of room. They must not be changed.
var (
	// Party is a room that someone makes for their friends.
	Party = Spec{Seats: maxPlayers, Owned: true, GraceMs: 2 * minute, LingerMs: 10 * minute, Start: ByHost, Host: allPowers}
	// Solo is a room of one, which others may watch.
	Solo = Spec{
		Seats: 1, CreatorOnly: true, Owned: true, Unlisted: true, GraceMs: 60 * minute, Start: AtOnce, Solo: true,
		Host: []Power{mayStart, mayConfigure, mayAccess, mayRemove, mayMute},
	}
	// Quick is a room of strangers, among whom the host is just whoever came first.
	Quick = Spec{
		Seats: 8, Listed: true, GraceMs: 2 * minute, NoGraceInLobby: true, LingerMs: 10 * minute, Start: WhenMet,
		Host: []Power{mayMute}, Players: []Power{mayAddBot},
	}
	// Duel is the room of a rated duel.
	Duel = Spec{Seats: 2, Unlisted: true, GraceMs: 30 * second, LingerMs: 30 * second, Start: WhenGathered, Host: []Power{mayMute}, Duel: true}
	// Heat is the room of one race in a tournament.
	Heat = Spec{Seats: 8, Unlisted: true, GraceMs: minute, LingerMs: 2 * minute, Start: ByOrder, Host: []Power{mayMute}, ForBots: true}
	// Try is the room in which one entrant plays one puzzle of an open event.
	Try = Spec{Seats: 1, Unlisted: true, GraceMs: 60 * minute, LingerMs: minute, Start: WhenGathered, ForBots: true}
)

// Waiting returns the kind of room in which a player waits for a duel at a game, and may play alone meanwhile.
func Waiting(game string) Spec {
	return Spec{Seats: 1, CreatorOnly: true, Owned: true, Unlisted: true, GraceMs: minute, Start: ByHost, Solo: true, Queue: game, Host: []Power{mayStart, mayConfigure}}
}

// Clubhouse returns the kind of room that a group has. Its host is whoever came first, and who is in the group is for its owners to say.
func Clubhouse(group string) Spec {
	spec := Party
	spec.Owned, spec.Unlisted, spec.Group = false, true, group
	spec.Host = []Power{mayStart, mayConfigure, mayAccess, mayAddBot, mayRemove, mayMute, mayHandOver, mayEndRound, mayPause}
	return spec
}

// SpecFor returns the kind of room that a client's create asks for.
func SpecFor(create *protocol.Create) Spec {
	if create.Solo {
		return Solo
	}
	return Party
}

// refuses returns why a member may not do something, or nil.
func refuses(s protocol.Powers, act Power, role protocol.Role, host bool) *protocol.Error {
	switch {
	case role == protocol.Player && slices.Contains(s.Players, act), host && slices.Contains(s.Host, act):
		return nil
	case slices.Contains(s.Host, act):
		return protocol.Errorf(protocol.NotAllowed, "only the host can do that")
	}
	return protocol.Errorf(protocol.NotAllowed, "this room does not take %s from you: create one of your own to choose its rules and guests", act)
}

// A Setup is what a request refers to and a room cannot look up or draw.
type Setup struct {
	// Ghost and Daily go with settings whose challenge is their puzzle, and hold for one round.
	Ghost *race.Ghost
	Daily *protocol.Daily
	// Groups are those of a solo player who chooses an audience.
	Groups []string
	// Teacher makes a new room a classroom that they own. On a join, they take a class's room over if its owner is not there.
	Teacher string
	// Bot is the id for a bot that is being added.
	Bot string
	// Key is a new secret, for a host who asks for their keys and has none.
	Key string
	// Shuffle puts n things in a random order.
	Shuffle func(n int, swap func(i, j int))
}
