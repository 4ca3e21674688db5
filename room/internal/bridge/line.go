package bridge

import (
	"bytes"
	"net"
	"sync"
	"sync/atomic"
)

// A line is a network connection whose writes never block. What it does not take at once is left to a goroutine.
type line struct {
	net.Conn
	free  func()
	start func(func())
	busy  atomic.Bool

	// direct is written to under the lock, and read by one goroutine at a time.
	direct direct

	mu sync.Mutex
	// behind is what has been written since the backlog's goroutine last looked.
	behind []byte
}

func (l *line) bind(raw net.Conn) {
	l.Conn = raw
	l.direct.bind(raw)
}

func (l *line) Read(p []byte) (int, error) { return l.direct.read(p) }

func (l *line) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.busy.Load() {
		l.behind = append(l.behind, p...)
	} else if rest := p[l.direct.write(p):]; len(rest) > 0 {
		l.busy.Store(true)
		backlog := bytes.Clone(rest)
		l.start(func() { l.drain(backlog) })
	}
	return len(p), nil
}

// drain has no deadline of its own: a peer that takes nothing answers no ping either.
func (l *line) drain(backlog []byte) {
	for len(backlog) > 0 {
		if _, err := l.Conn.Write(backlog); err != nil {
			_ = l.Close() // which its reader notices
			return
		}
		l.mu.Lock()
		backlog, l.behind = l.behind, nil
		l.busy.Store(len(backlog) > 0)
		l.mu.Unlock()
	}
	if l.free != nil {
		l.free()
	}
}
