package operator

import (
	"bytes"
	"cmp"
	"context"
	"crypto/subtle"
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

// Serve takes orders for a data directory until stop is called. The site is the server's address in a browser.
func Serve(ctx context.Context, dir, site string, store *storage.Store, games engine.Games, log *slog.Logger) (stop func()) {
	listener, way, err := listen(ctx, dir)
	if err != nil {
		log.Warn("backup, check, remove and the admin's commands will work only while the server is stopped", "error", err)
		return func() {}
	}
	control := &http.Server{ReadHeaderTimeout: 10 * time.Second, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if subtle.ConstantTimeCompare([]byte(r.Header.Get(secretHeader)), []byte(way.Challenge)) != 1 {
			w.Header().Set("Connection", "close")
			w.WriteHeader(http.StatusForbidden)
			return
		}
		w.Header().Set(secretHeader, way.Answer)
		w.Header().Set("Trailer", "Failure") // in a trailer, since a backup can fail after it has begun
		var order Order
		err := json.NewDecoder(r.Body).Decode(&order)
		if order.Site = cmp.Or(order.Site, site); err == nil {
			err = Do(r.Context(), store, games, order, w)
		}
		log.Info("the operator's command was run", "command", order.Kind, "target", order.Target, "error", err)
		if err != nil {
			w.WriteHeader(http.StatusOK)
			w.Header().Set("Failure", err.Error())
		}
	})}
	go func() { _ = control.Serve(listener) }()
	return func() { _, _ = control.Close(), os.Remove(filepath.Join(dir, controlFile)) }
}

// Send has the server that runs on a data directory carry an order out or, if there is none, opens the file itself.
func Send(ctx context.Context, dir string, games engine.Games, order Order, out io.Writer) error {
	conn, way, err := dial(ctx, dir)
	if err != nil {
		return doAlone(ctx, dir, games, order, out)
	}
	line := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	body, _ := json.Marshal(order) // it is strings and numbers
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://control/"+order.Kind, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set(secretHeader, way.Challenge)
	response, err := line.RoundTrip(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.Header.Get(secretHeader) != way.Answer { // the server has died, and another program has its port
		return doAlone(ctx, dir, games, order, out)
	}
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
