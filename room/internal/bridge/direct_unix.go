//go:build unix

package bridge

import (
	"net"
	"syscall"
)

// A direct reads a socket, and writes what it takes without waiting.
type direct struct {
	conn net.Conn
	// raw is nil for a connection that is no socket, whose writes all go the slow way.
	raw              syscall.RawConn
	reading, writing attempt
}

// An attempt is one system call on a socket that does not block. Its function is made once and works on these fields, so that a call allocates nothing.
type attempt struct {
	try   func(fd uintptr) (done bool)
	bytes []byte
	moved int
	err   error
}

func (d *direct) bind(conn net.Conn) {
	d.conn = conn
	if socket, ok := conn.(syscall.Conn); ok {
		d.raw, _ = socket.SyscallConn()
	}
	in, out := &d.reading, &d.writing
	in.try = func(fd uintptr) bool {
		in.moved, in.err = read(int(fd), in.bytes)
		return in.err != syscall.EAGAIN //nolint:errorlint // it is a bare errno, and this is every move's path
	}
	out.try = func(fd uintptr) bool {
		out.moved, _ = write(int(fd), out.bytes) // the slow way meets any error again
		return true
	}
}

func (d *direct) read(p []byte) (int, error) {
	if in := &d.reading; d.raw != nil && len(p) > 0 {
		in.bytes = p
		err := d.raw.Read(in.try)
		if in.bytes = nil; err != nil {
			return 0, err
		} else if in.err == nil && in.moved > 0 {
			return in.moved, nil
		}
	}
	return d.conn.Read(p) // which also puts the end or a failure in the usual terms
}

func (d *direct) write(p []byte) int {
	out := &d.writing
	if out.bytes, out.moved = p, 0; d.raw != nil && len(p) > 0 {
		_ = d.raw.Write(out.try)
	}
	out.bytes = nil
	return max(out.moved, 0)
}
