package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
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

func dataFlag(flags *flag.FlagSet, con console) *string {
	return flags.String("data", cmp.Or(con.getenv("FLAGRACE_DATA"), defaultData), "`directory` of the data file (or FLAGRACE_DATA)")
}

func backup(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("backup", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	target := flags.Arg(0)
	switch target {
	case "":
		return errors.New("say where to write the backup: a new file, or - for standard output")
	case "-":
		return operate(ctx, *data, "backup", con.out)
	}
	file, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%w: a backup needs a new file in a writable directory", err)
	}
	if err := cmp.Or(operate(ctx, *data, "backup", file), file.Sync(), file.Close()); err != nil {
		_ = os.Remove(target) // half a backup is worse than none
		return err
	}
	return nil
}

func remove(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("remove", flag.ContinueOnError)
	data := dataFlag(flags, con)
	result := flags.String("result", "", "the `UUID` of a result to delete")
	player := flags.String("player", "", "with --result, the `UUID` of the one racer whose run to remove")
	everyone := flags.Bool("everyone", false, "with --result, delete a race for all who were in it")
	name := flags.String("name", "", "the `UUID` of a player whose stored name to blank")
	event := flags.String("event", "", "the `id` of an event to delete")
	room := flags.String("room", "", "the `code` of a room to close and delete")
	job := flags.String("job", "", "the `name` of a job that has been set aside, to drop it")
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	asActs := map[*string]string{event: "removeEvent", room: "closeRoom", job: "removeJob"}
	given := slices.DeleteFunc([]*string{result, name, event, room, job}, func(value *string) bool { return *value == "" })
	if len(given) != 1 {
		return errors.New("say what to remove: either --result UUID or --name UUID, or else --event ID, --room CODE or --job NAME")
	} else if *player != "" && *everyone || *result == "" && (*player != "" || *everyone) {
		return errors.New("--player and --everyone go with --result, and not with each other")
	} else if kind := asActs[given[0]]; kind != "" {
		return sayDone(act{Kind: kind, Target: *given[0]}.perform(ctx, *data, con.out), "Removed.", con)
	}
	if *player != "" {
		run := act{Kind: "removeRun", Target: path.Base(*result) + "/" + path.Base(*player)}
		return sayDone(run.perform(ctx, *data, con.out), "Removed.", con)
	} else if *everyone {
		return sayDone(act{Kind: "removeResult", Target: *result, Everyone: true}.perform(ctx, *data, con.out), "Removed.", con)
	}
	order := "result/" + *result
	if *name != "" {
		order = "name/" + *name
	}
	return sayDone(operate(ctx, *data, order, con.out), "Removed.", con)
}
