package operator

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/storage"
)

// bbolt's lock keeps a second process out of the data file, so the operator's
// commands reach a running server through a socket beside it.
const controlSocket = "control.sock"

// Serve takes orders on the control socket in a data directory until stop is called.
func Serve(ctx context.Context, dir string, store *storage.Store, games engine.Games, log *slog.Logger) (stop func()) {
	path := filepath.Join(dir, controlSocket)
	_ = os.Remove(path) // this process has the lock, so any socket there is a dead server's
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
	if err != nil {
		log.Warn("backup, check, remove and the admin's commands will work only while the server is stopped", "error", err)
		return func() {}
	}
	_ = os.Chmod(path, 0o600) // the data file's own mode; some systems have none for sockets
	control := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Trailer", "Failure") // in a trailer, since a backup can fail after it has begun
		var order Order
		err := json.NewDecoder(r.Body).Decode(&order)
		if err == nil {
			err = Do(r.Context(), store, games, order, w)
		}
		log.Info("the operator's command was run", "command", order.Kind, "target", order.Target, "error", err)
		if err != nil {
			w.WriteHeader(http.StatusOK)
			w.Header().Set("Failure", err.Error())
		}
	})}
	go func() { _ = control.Serve(listener) }()
	return func() { _ = control.Close() }
}

// Send has the server that runs on a data directory carry an order out or, if there is none, opens the file itself.
func Send(ctx context.Context, dir string, games engine.Games, order Order, out io.Writer) error {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, controlSocket))
	if err != nil {
		return doAlone(ctx, dir, games, order, out)
	}
	line := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	body, _ := json.Marshal(order) // it is strings and numbers
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://control/"+order.Kind, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := line.RoundTrip(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(out, response.Body); err != nil {
		return err
	}
	if failure := response.Trailer.Get("Failure"); failure != "" {
		return errors.New(failure)
	}
	return nil
}

func doAlone(ctx context.Context, dir string, games engine.Games, order Order, out io.Writer) (err error) {
	var store *storage.Store
	reads := order.Kind == "backup" || order.Kind == "check"
	if reads {
		store, err = storage.OpenReadOnly(dir)
	} else {
		store, err = storage.OpenExisting(dir, slog.Default())
	}
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if !reads {
		place, _, err := store.Position()
		if err != nil {
			return err
		} else if place.Cluster != "" {
			return errors.New("this directory is a cluster node's: start the node first, so that the others hear of the removal")
		}
	}
	return Do(ctx, store, games, order, out)
}
