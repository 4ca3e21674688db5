//go:build !unix

package bridge

import "net"

// A promptWriter takes nothing on this system, so every write has a goroutine.
type promptWriter struct{}

func (promptWriter) bind(net.Conn) {}

func (promptWriter) write([]byte) int { return 0 }
