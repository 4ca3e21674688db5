package bridge

import (
	"bytes"
	"encoding/binary"
	"math"
	"sync"

	"github.com/coder/websocket"
)

// A Socket is a WebSocket whose writes never block, so that one goroutine can
// write to thousands. What the network does not take at once is kept as a backlog.
type Socket struct {
	*websocket.Conn
	conn *conn
}

// A Frame is a message that is being put together, behind room for its header.
type Frame struct{ bytes.Buffer }

const largestHeader = 10

var frames = sync.Pool{New: func() any { return new(Frame) }}

// NewFrame returns an empty one, which must be given to [Socket.Send].
func NewFrame() *Frame {
	frame := frames.Get().(*Frame)
	frame.Reset()
	frame.Write(make([]byte, largestHeader))
	return frame
}

// Send writes a frame in one system call. It must not be called concurrently.
//
// It goes past the WebSocket library, whose locks, timers and buffer cost more than the system call's
// own work. A server's frames have no mask, and the library writes each of its control frames in one piece, so the two cannot mix.
func (s *Socket) Send(kind websocket.MessageType, frame *Frame) error {
	defer frames.Put(frame)
	const final = 0x80
	size := frame.Len() - largestHeader
	header := append(make([]byte, 0, largestHeader), final|byte(kind))
	switch {
	case size < 126:
		header = append(header, byte(size))
	case size <= math.MaxUint16:
		header = binary.BigEndian.AppendUint16(append(header, 126), uint16(size))
	default:
		header = binary.BigEndian.AppendUint64(append(header, 127), uint64(size))
	}
	whole := frame.Bytes()[largestHeader-len(header):]
	copy(whole, header)
	_, err := s.conn.Write(whole)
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
func (s *Socket) Busy() bool { return s.conn.line.busy.Load() }

// WhenFree sets what is called each time that a backlog has been cleared. It must come before any write.
func (s *Socket) WhenFree(call func()) { s.conn.line.free = call }
