package room

import (
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A Conn names one connection. It is never 0, and never used twice.
type Conn uint64

// A Command is an input to a room: one of the types below, an [Order], a [Receipt], or what a [Job] returns.
type Command interface{ command() }

// A Sender is where a reply goes.
type Sender struct {
	Conn Conn
	// ID and Remarks go in the reply. Either may be nil.
	ID      *int64
	Remarks *protocol.Remarks
}

// A Request is a client's message, with who sent it.
type Request struct {
	Sender
	Player string
	// Name is the one that the player has chosen, and Alias one that is made up for them.
	Name, Alias string
	// Rude says that Name does not pass the blocklist or, in a renameMember, that the name it gives does not.
	Rude       bool
	Bot, Ahead bool
	Body       protocol.Request
	Setup      Setup
	// AskedAt is when a join reached its socket's server, which in a cluster may be seconds ago.
	AskedAt int64
}

// Knock says that someone has tried to join, and has been told to wait for the host.
type Knock struct {
	Player, Name, Alias string
	Rude                bool
}

// Drop says that a connection is gone. Its seat is kept for a while, unless it
// has gone for good.
type Drop struct {
	Conn    Conn
	ForGood bool
}

// Wake only lets time pass.
type Wake struct{}

// Restarted is the first command to a room that [Restore] has rebuilt.
type Restarted struct{}

// Erase says that a player has erased their data. Alias is a new UUID, under
// which their run stays in a race that others are in.
type Erase struct{ Player, Alias string }

// Unsay takes all that a player has said out of the chat.
type Unsay struct{ Player string }

// SaveAgain answers [Batch.Save] when the result could not be stored, and should be tried once more.
type SaveAgain struct{}

// Saved answers [Batch.Save].
type Saved struct {
	Round  int
	Result string
	OK     bool
	// Held says that it was stored after [Hold].
	Held bool
}

func (Request) command()   {}
func (Unsay) command()     {}
func (Knock) command()     {}
func (Drop) command()      {}
func (Wake) command()      {}
func (SaveAgain) command() {}
func (Erase) command()     {}
func (Saved) command()     {}
func (Restarted) command() {}
func (written) command()   {}
func (dealt) command()     {}
func (hinted) command()    {}

// A Batch is the work that follows from one command.
type Batch struct {
	// Sends must reach each connection in this order.
	Sends []Send
	// Evicted are connections to close, after their sends.
	Evicted []Eviction
	// Jobs are slow work. Whoever sent the command waits with their next request
	// until the answers have been applied.
	Jobs []Job
	// Sync asks that the room's next page be on disk before the sender is
	// answered and before the jobs are run.
	Sync bool
	// Bots are seats that have been kept for bots to join.
	Bots []protocol.Member
	// Save is a result to store with the room's next page, or nil. It is
	// announced on [Saved]. After a restart the same one may come again.
	Save *protocol.Result
	// Scoresheet says that [Room.Scoresheet] has a new one.
	Scoresheet bool
	// WakeAt is when the room next needs a command, or 0 for never.
	WakeAt int64
	// Closed says that the room is over and takes no more commands.
	Closed bool
}

// An Eviction ends a connection that has lost its seat, with a WebSocket close code.
type Eviction struct {
	Conn   Conn
	Code   int
	Reason string
}

// A Send is messages for one connection, or else for each of a crowd.
type Send struct {
	To    Conn
	Crowd *Crowd
	// Re is set on a reply, which is one message to one connection.
	Re       *int64
	Remarks  *protocol.Remarks
	Messages []protocol.Message
}

// A Job shares nothing with its room, so it may run on any goroutine.
type Job func(newSeed func() engine.Seed) Command
