package bridge

import (
	"crypto/tls"
	"net"
)

// Secure returns a listener whose connections speak TLS. It is the only way to put TLS under an app that calls [Upgrade].
//
// When one of them becomes a socket, a line is slipped in under its TLS. So frames are still encrypted
// by whoever sends them, and go out in one system call that does not block.
func Secure(listener net.Listener, config *tls.Config) net.Listener {
	config = config.Clone()
	config.DynamicRecordSizingDisabled = true // which would cut a snapshot into a system call for each packet
	return tls.NewListener(swappables{listener}, config)
}

type swappables struct{ net.Listener }

// A swappable is a connection that TLS keeps, and in which [conn.bind] can put another.
type swappable struct{ net.Conn }

func (l swappables) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &swappable{conn}, nil
}
