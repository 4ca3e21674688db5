package bridge

import (
	"bytes"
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
	net.Conn
	// early holds the bytes that came with the handshake.
	early   []byte
	free    func()
	start   func(func())
	busy    atomic.Bool
	stalled atomic.Bool
	// read counts toward mostRead, unless that is 0.
	read     atomic.Int64
	mostRead int64

	// direct is written to under the lock, and read by one goroutine at a time.
	direct direct

	mu sync.Mutex
	// behind is what has been written since the backlog's goroutine last looked.
	behind []byte
}

func (c *conn) bind(raw, buffered net.Conn) {
	// With its deadline past, the socket adds nothing to what is buffered.
	_ = raw.SetReadDeadline(time.Unix(1, 0))
	if early, _ := io.ReadAll(buffered); len(early) > 0 {
		c.early = early
	}
	_ = raw.SetReadDeadline(time.Time{})
	c.Conn = raw
	c.direct.bind(raw)
}

func (c *conn) Read(p []byte) (int, error) {
	if c.mostRead > 0 && c.read.Load() > c.mostRead {
		return 0, errEndless
	}
	if c.stalled.Load() {
		time.Sleep(100 * time.Millisecond)
	}
	if len(c.early) == 0 {
		n, err := c.direct.read(p)
		c.read.Add(int64(n))
		return n, err
	}
	n := copy(p, c.early)
	c.early = c.early[n:]
	return n, nil
}

func (c *conn) Write(p []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.busy.Load() {
		if len(c.behind) > maxControlBacklog {
			return 0, errBacklog
		}
		c.behind = append(c.behind, p...)
		return len(p), nil
	}
	if rest := p[c.direct.write(p):]; len(rest) > 0 {
		c.busy.Store(true)
		backlog := bytes.Clone(rest)
		c.start(func() { c.drain(backlog) })
	}
	return len(p), nil
}

// drain has no deadline of its own: a peer that takes nothing answers no ping either.
func (c *conn) drain(backlog []byte) {
	for len(backlog) > 0 {
		if _, err := c.Conn.Write(backlog); err != nil {
			_ = c.Close() // which its reader notices
			return
		}
		c.mu.Lock()
		backlog, c.behind = c.behind, nil
		c.busy.Store(len(backlog) > 0)
		c.mu.Unlock()
	}
	if c.free != nil {
		c.free()
	}
}

// Close may come from the WebSocket's finalizer when the answer was never sent.
func (c *conn) Close() error {
	if c.Conn == nil {
		return nil
	}
	return c.Conn.Close()
}
