package quota

import (
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"time"
)

// reservedFiles are kept from connections, for the data file, backups, NATS and the like.
const reservedFiles = 48

// A Door is a listener that keeps the process under its limit on open files. It turns newcomers away there, and it
// outlasts any failure to accept, which would otherwise end the HTTP server.
type Door struct {
	net.Listener
	// Files is the limit, or 0 if the system has none.
	Files int
	// TurnedAway, if set, is told of each connection that could not be taken.
	TurnedAway func(cause error)
	open       atomic.Int64
}

// NewDoor returns a door with the process's own limit.
func NewDoor(listener net.Listener) *Door { return &Door{Listener: listener, Files: fileLimit()} }

func (d *Door) most() int { return max(d.Files-reservedFiles, 8) }

// Sockets returns how many of those that are wanted the limit allows. An eighth of the connections is left for pages,
// so that someone who is refused a socket can be told why.
func (d *Door) Sockets(wanted int) int {
	if d.Files == 0 {
		return wanted
	}
	return min(wanted, d.most()-d.most()/8)
}

// Crowded reports whether connections are scarce, so that idle ones should not be kept alive.
func (d *Door) Crowded() bool { return d.Files > 0 && int(d.open.Load()) > d.most()/2 }

var errNoFiles = errors.New("the process is at its limit on open files")

const noRoomAnswer = "HTTP/1.1 503 Service Unavailable\r\nRetry-After: 5\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n" +
	"the server has all the connections that it takes: try again in a moment\n"

// Accept fails only once the listener is closed.
func (d *Door) Accept() (net.Conn, error) {
	for {
		conn, err := d.Listener.Accept()
		tcp, isTCP := conn.(*net.TCPConn)
		switch {
		case errors.Is(err, net.ErrClosed):
			return nil, err
		case err != nil:
			time.Sleep(50 * time.Millisecond)
		case !isTCP || d.Files == 0:
			return conn, nil
		case int(d.open.Load()) < d.most():
			d.open.Add(1)
			return &countedConn{TCPConn: tcp, door: d}, nil
		default:
			_, _ = io.WriteString(conn, noRoomAnswer) // a new connection's buffer takes it without waiting
			_, err = conn.Close(), errNoFiles
		}
		if d.TurnedAway != nil {
			d.TurnedAway(err)
		}
	}
}

type countedConn struct {
	*net.TCPConn
	door   *Door
	closed sync.Once
}

func (c *countedConn) Close() error {
	defer c.closed.Do(func() { c.door.open.Add(-1) })
	return c.TCPConn.Close()
}
