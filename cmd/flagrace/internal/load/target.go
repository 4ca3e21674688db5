package load

import (
	"context"
	"net/http"
)

// A Target is a kind of server. The benchmark has others, so that the same load
// drives what Flagrace is compared with.
type Target interface {
	Enter(context.Context, Entry) (*Seat, error)
}

// An Entry asks for a seat.
type Entry struct {
	HTTP    *http.Client
	Address string
	// Code is the room's. With none, a room is made.
	Code            string
	Solo, Spectator bool
	Puzzle          *Puzzle
}

// A Seat is a socket in a room.
type Seat struct {
	*Socket
	Dialect
	Code, Player string
	// Round is the one that is already under way, or 0.
	Round int
	// Endless says that the round takes moves for ever.
	Endless bool
}

// A Dialect is how one seat speaks to its server. None of its requests waits for
// a reply, and Hear runs beside them on a goroutine of its own.
type Dialect interface {
	// Start begins a round on the entry's puzzle.
	Start() error
	Move(round, n, cell int) error
	Resign() error
	Leave() error
	// Hear tells the listener what a frame says, and returns a refusal as an error.
	Hear(frame []byte, to Listener) error
}

// A Listener is told what the load needs to know of a server's messages.
type Listener interface {
	Started(round int)
	// Answered is for the seat's oldest move without an answer.
	Answered()
	// Saw says that a racer's board has been shown up to move n.
	Saw(player string, n int)
	Ended()
}
