package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/flagrace/flagrace/room/server"
	"github.com/flagrace/flagrace/storage"
)

// bbolt's lock keeps a second process out of the data file, so the operator's
// commands reach a running server through a socket beside it.
const controlSocket = "control.sock"

// perform carries out "backup", "check", "result/ID", "name/ID" or "act/JSON".
func perform(ctx context.Context, store *storage.Store, order string, out io.Writer) error {
	verb, operand, _ := strings.Cut(order, "/")
	switch verb {
	case "backup":
		return store.Backup(out)
	case "check":
		if err := store.Check(); err != nil {
			return err
		}
		return server.Operate(ctx, store, games, act{Kind: "examine"}.encode(), out)
	case "act":
		return server.Operate(ctx, store, games, []byte(operand), out)
	}
	// These two are not sent as acts, so that a server of the release before understands them.
	removal := act{Kind: map[string]string{"result": "removeResult", "name": "blankName"}[verb], Target: operand}
	return server.Operate(ctx, store, games, removal.encode(), out)
}

// serveControl answers on the control socket until stop is called.
func serveControl(ctx context.Context, dir string, store *storage.Store, log *slog.Logger) (stop func()) {
	path := filepath.Join(dir, controlSocket)
	_ = os.Remove(path) // this process has the lock, so any socket there is a dead server's
	listener, err := new(net.ListenConfig).Listen(ctx, "unix", path)
	if err != nil {
		log.Warn("backup, check, remove and the admin's commands will work only while the server is stopped", "error", err)
		return func() {}
	}
	_ = os.Chmod(path, 0o600) // the data file's own mode; some systems have none for sockets
	control := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// In a trailer, since a backup can fail after it has begun.
		w.Header().Set("Trailer", "Failure")
		order := strings.TrimPrefix(r.URL.Path, "/")
		err := perform(r.Context(), store, order, w)
		log.Info("the operator's command was run", "command", order, "error", err)
		if err != nil {
			w.WriteHeader(http.StatusOK)
			w.Header().Set("Failure", err.Error())
		}
	})}
	go func() { _ = control.Serve(listener) }()
	return func() { _ = control.Close() }
}

// operate has the running server carry an order out or, if there is none, opens the file itself.
func operate(ctx context.Context, dir, order string, out io.Writer) (err error) {
	conn, err := new(net.Dialer).DialContext(ctx, "unix", filepath.Join(dir, controlSocket))
	if err != nil {
		return operateAlone(ctx, dir, order, out)
	}
	line := &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) { return conn, nil }}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://control", nil)
	if err != nil {
		return err
	}
	request.URL.Path = "/" + order
	response, err := line.RoundTrip(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if _, err := io.Copy(out, response.Body); err != nil {
		return err
	}
	if failure := response.Trailer.Get("Failure"); order == "check" && strings.Contains(failure, "is not an id") {
		return errors.New("the server that is running is of a release that has no check: stop it first")
	} else if strings.HasPrefix(failure, `"{`) { // it has taken an act for an id
		return errors.New("the server that is running is of a release that lacks this command: upgrade it first")
	} else if failure != "" {
		return errors.New(failure)
	}
	return nil
}

func operateAlone(ctx context.Context, dir, order string, out io.Writer) (err error) {
	open, reads := storage.OpenExisting, order == "backup" || order == "check"
	if reads {
		open = storage.OpenReadOnly
	}
	store, err := open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if !reads {
		place, _, err := store.Place()
		if err != nil {
			return err
		} else if place.Cluster != "" {
			return errors.New("this directory is a cluster node's: start the node first, so that the others hear of the removal")
		}
	}
	return perform(ctx, store, order, out)
}

// dataFlag is embedded in each command that works on the data file.
type dataFlag struct {
	Data string `default:"flagrace-data" help:"The directory of the data file"`
}

type backupCommand struct {
	dataFlag
	File string `arg:"" help:"say where to write the backup: a new file, or - for standard output"`
}

func (c *backupCommand) Run(ctx context.Context, con console) error {
	if c.File == "-" {
		return operate(ctx, c.Data, "backup", con.out)
	}
	file, err := os.OpenFile(c.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%w: a backup needs a new file in a writable directory", err)
	}
	if err := cmp.Or(operate(ctx, c.Data, "backup", file), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(c.File) // half a backup is worse than none
		return err
	}
	return nil
}

type removeCommand struct {
	dataFlag
	Result   string `placeholder:"UUID" help:"A result to delete"`
	Player   string `placeholder:"UUID" help:"With --result, the one racer whose run to remove"`
	Everyone bool   `help:"With --result, delete a race for all who were in it"`
	Name     string `placeholder:"UUID" help:"A player whose stored name to blank"`
	Event    string `placeholder:"ID" help:"An event to delete"`
	Room     string `placeholder:"CODE" help:"A room to close and delete"`
	Job      string `placeholder:"NAME" help:"A job that has been set aside, to drop it"`
}

func (c *removeCommand) Run(ctx context.Context, con console) error {
	var order act
	switch given := slices.DeleteFunc([]string{c.Result, c.Name, c.Event, c.Room, c.Job}, func(id string) bool { return id == "" }); {
	case len(given) != 1:
		return errors.New("say what to remove: either --result UUID or --name UUID, or else --event ID, --room CODE or --job NAME")
	case c.Player != "" && c.Everyone || c.Result == "" && (c.Player != "" || c.Everyone):
		return errors.New("--player and --everyone go with --result, and not with each other")
	case c.Player != "":
		order = act{Kind: "removeRun", Target: path.Base(c.Result) + "/" + path.Base(c.Player)}
	case c.Everyone:
		order = act{Kind: "removeResult", Target: c.Result, Everyone: true}
	case c.Result != "":
		return sayDone(operate(ctx, c.Data, "result/"+c.Result, con.out), "Removed.", con)
	case c.Name != "":
		return sayDone(operate(ctx, c.Data, "name/"+c.Name, con.out), "Removed.", con)
	default:
		order = act{Kind: map[string]string{c.Event: "removeEvent", c.Room: "closeRoom", c.Job: "removeJob"}[given[0]], Target: given[0]}
	}
	return sayDone(order.perform(ctx, c.Data, con.out), "Removed.", con)
}
