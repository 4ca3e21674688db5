package bridge

import (
	"crypto/tls"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// maxControlBacklog bounds the small frames, such as pongs, that can be put behind a backlog.
const maxControlBacklog = 64 << 10

var (
	errBacklog = errors.New("the peer is not reading")
	errEndless = errors.New("the peer's message has no end")
)

// A conn is the connection under a [Socket]. It is given to Accept before there
// is a socket to put in it.
type conn struct {
	// Conn is the line, or TLS above the line.
	net.Conn
	line line
	// early holds the bytes that came with the handshake.
	early   []byte
	stalled atomic.Bool
	// read counts toward mostRead, unless that is 0.
	read     atomic.Int64
	mostRead int64

	mu sync.Mutex
	// behind counts the bytes that have been written since the line became busy.
	behind int
}

func (c *conn) bind(raw, buffered net.Conn) {
	// With its deadline past, the socket adds nothing to what is buffered.
	_ = raw.SetReadDeadline(time.Unix(1, 0))
	if early, _ := io.ReadAll(buffered); len(early) > 0 {
		c.early = early
	}
	_ = raw.SetReadDeadline(time.Time{})
	if secured, ok := raw.(*tls.Conn); ok {
		under := secured.NetConn().(*swappable)
		c.line.bind(under.Conn)
		c.Conn, under.Conn = secured, &c.line
	} else {
		c.line.bind(raw)
		c.Conn = &c.line
	}
}

func (c *conn) Read(p []byte) (int, error) {
	if c.mostRead > 0 && c.read.Load() > c.mostRead {
		return 0, errEndless
	}
	if c.stalled.Load() {
		time.Sleep(100 * time.Millisecond)
	}
	if len(c.early) == 0 {
		n, err := c.Conn.Read(p)
		c.read.Add(int64(n))
		return n, err
	}
	n := copy(p, c.early)
	c.early = c.early[n:]
	return n, nil
}

// Write takes a whole frame.
func (c *conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case !c.line.busy.Load():
		c.behind = 0
	case c.behind > maxControlBacklog:
		return 0, errBacklog
	default:
		c.behind += len(p)
	}
	return c.Conn.Write(p)
}

// Close may come from the WebSocket's finalizer when the answer was never sent.
func (c *conn) Close() error {
	if c.Conn == nil {
		return nil
	}
	return c.Conn.Close()
}
