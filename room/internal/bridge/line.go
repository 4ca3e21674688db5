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

// A line is the connection under a [Socket]. It is given to Accept before there
// is a socket to put in it.
type line struct {
	net.Conn
	// early holds the bytes that came with the handshake.
	early   []byte
	free    func()
	busy    atomic.Bool
	stalled atomic.Bool
	// read counts toward mostRead, unless that is 0.
	read     atomic.Int64
	mostRead int64

	mu     sync.Mutex
	prompt promptWriter
	// corked gathers the pieces of a large frame.
	corked *bytes.Buffer
	// behind is what has been written since the backlog's goroutine last looked.
	behind []byte
}

func (l *line) bind(raw, buffered net.Conn) {
	// With its deadline past, the socket adds nothing to what is buffered.
	_ = raw.SetReadDeadline(time.Unix(1, 0))
	if early, _ := io.ReadAll(buffered); len(early) > 0 {
		l.early = early
	}
	_ = raw.SetReadDeadline(time.Time{})
	l.Conn = raw
	l.prompt.bind(raw)
}

func (l *line) Read(p []byte) (int, error) {
	if l.mostRead > 0 && l.read.Load() > l.mostRead {
		return 0, errEndless
	}
	if l.stalled.Load() {
		time.Sleep(100 * time.Millisecond)
	}
	if len(l.early) == 0 {
		n, err := l.Conn.Read(p)
		l.read.Add(int64(n))
		return n, err
	}
	n := copy(p, l.early)
	l.early = l.early[n:]
	return n, nil
}

func (l *line) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.corked != nil {
		return l.corked.Write(p)
	}
	return len(p), l.write(p)
}

var corks = sync.Pool{New: func() any { return new(bytes.Buffer) }}

func (l *line) cork() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.corked = corks.Get().(*bytes.Buffer)
	l.corked.Reset()
}

func (l *line) uncork() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	frame := l.corked
	defer corks.Put(frame)
	l.corked = nil
	return l.write(frame.Bytes())
}

// write needs the lock.
func (l *line) write(p []byte) error {
	if l.busy.Load() {
		if len(l.behind) > maxControlBacklog {
			return errBacklog
		}
		l.behind = append(l.behind, p...)
		return nil
	}
	if rest := p[l.prompt.write(p):]; len(rest) > 0 {
		l.busy.Store(true)
		go l.drain(bytes.Clone(rest))
	}
	return nil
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

// Close may come from the WebSocket's finalizer when the answer was never sent.
func (l *line) Close() error {
	if l.Conn == nil {
		return nil
	}
	return l.Conn.Close()
}
