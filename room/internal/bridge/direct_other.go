//go:build !unix

package bridge

import "net"

// A direct takes no write on this system, so every one has a goroutine.
type direct struct{ conn net.Conn }

func (d *direct) bind(conn net.Conn)         { d.conn = conn }
func (d *direct) read(p []byte) (int, error) { return d.conn.Read(p) }
func (*direct) write([]byte) int             { return 0 }
