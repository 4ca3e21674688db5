//go:build unix

package bridge

import (
	"net"
	"syscall"
)

// A promptWriter writes what a socket takes without waiting.
type promptWriter struct {
	raw syscall.RawConn
	// attempt is made once and works on these fields, so that a write allocates nothing.
	attempt func(fd uintptr) bool
	bytes   []byte
	taken   int
}

func (w *promptWriter) bind(conn net.Conn) {
	if socket, ok := conn.(syscall.Conn); ok {
		w.raw, _ = socket.SyscallConn() // without it, every write goes the slow way
	}
	w.attempt = func(fd uintptr) bool {
		w.taken, _ = syscall.Write(int(fd), w.bytes) // the slow way meets any error again
		return true
	}
}

func (w *promptWriter) write(p []byte) int {
	if w.raw == nil {
		return 0
	}
	w.bytes, w.taken = p, 0
	_ = w.raw.Write(w.attempt)
	w.bytes = nil
	return max(w.taken, 0)
}
