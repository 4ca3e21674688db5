package operator

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net"
	"os"
	"path/filepath"
)

// bbolt's lock keeps a second process out of the data file, so the operator's commands reach a running server through a
// socket beside it. A path may be too long for one, or a mount may allow none. The server then takes a port on
// loopback, and leaves a file that says which.
const controlSocket, controlFile = "control.sock", "control.json"

// A way leads to a server's port. Anyone on the machine could reach or take that, so each side shows a secret from the file.
// A socket needs none, and has the zero way.
type way struct{ Address, Challenge, Answer string }

const secretHeader = "Secret"

// socketPath is the same however the directory is named, so that a command can dial it if the server could listen on it.
func socketPath(dir string) string {
	dir, _ = filepath.Abs(dir)
	if target, err := filepath.EvalSymlinks(dir); err == nil {
		dir = target
	}
	return filepath.Join(dir, controlSocket)
}

func listen(ctx context.Context, dir string) (net.Listener, way, error) {
	socket, file := socketPath(dir), filepath.Join(dir, controlFile)
	_, _ = os.Remove(socket), os.Remove(file) // this process has the lock, so they are a dead server's
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", socket)
	if err == nil {
		_ = os.Chmod(socket, 0o600) // the data file's own mode; some systems have none for sockets
		return listener, way{}, nil
	}
	if listener, err = new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0"); err != nil {
		return nil, way{}, err
	}
	w := way{listener.Addr().String(), rand.Text(), rand.Text()}
	text, _ := json.Marshal(w) // it is strings
	if err := os.WriteFile(file, text, 0o600); err != nil {
		return nil, way{}, errors.Join(err, listener.Close())
	}
	return listener, w, nil
}

func dial(ctx context.Context, dir string) (conn net.Conn, w way, err error) {
	network, address := "unix", socketPath(dir)
	if text, err := os.ReadFile(filepath.Join(dir, controlFile)); err == nil && json.Unmarshal(text, &w) == nil {
		network, address = "tcp", w.Address
	}
	conn, err = new(net.Dialer).DialContext(ctx, network, address)
	return conn, w, err
}
