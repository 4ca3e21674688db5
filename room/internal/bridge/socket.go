package bridge

import (
	"context"

	"github.com/coder/websocket"
)

// A Socket is a WebSocket whose writes never block, so that one goroutine can
// write to thousands. What the network does not take at once is kept as a backlog.
type Socket struct {
	*websocket.Conn
	conn *conn
}

// Send writes a text frame in one system call. It must not be called concurrently.
func (s *Socket) Send(frame []byte) error {
	const largestHeader = 10
	if len(frame) <= bufferSize-largestHeader {
		return s.Write(context.Background(), websocket.MessageText, frame)
	}
	s.conn.cork()
	err := s.Write(context.Background(), websocket.MessageText, frame)
	if corked := s.conn.uncork(); err == nil {
		err = corked
	}
	return err
}

// LimitReads bounds the bytes from one Tally to the next at twice the largest message,
// since a message can go on for ever in fragments that hold nothing. The reader
// counts a message's own bytes, and calls CloseTooBig.
func (s *Socket) LimitReads(largest int64) {
	s.SetReadLimit(-1)
	s.conn.mostRead = 2 * largest
}

// mostDiscarded is how much more of a message that is too large is read before hanging up.
const mostDiscarded = 64 << 20

// CloseTooBig closes with 1009, and reads on until the peer has answered. To hang up
// on bytes that are unread would reset the connection, and the peer would lose the code.
func (s *Socket) CloseTooBig() {
	s.conn.read.Store(-mostDiscarded)
	_ = s.Close(websocket.StatusMessageTooBig, "the message is too large")
}

// Stall has the socket read next to nothing from now on. Closing it reads all that
// the peer has sent, which for a flood is megabytes.
func (s *Socket) Stall() { s.conn.stalled.Store(true) }

// Tally returns how many bytes have come from the network since it was last called.
func (s *Socket) Tally() int64 { return s.conn.read.Swap(0) }

// Busy reports whether there is a backlog.
func (s *Socket) Busy() bool { return s.conn.busy.Load() }

// WhenFree sets what is called each time that a backlog has been cleared. It must come before any write.
func (s *Socket) WhenFree(call func()) { s.conn.free = call }
