// Package operator is the back end of the operator's commands. It is for the flagrace program, and not for other programs.
package operator

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"strings"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/director"
	"github.com/flagrace/flagrace/room/internal/hub"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/room"
	"github.com/flagrace/flagrace/room/internal/supervise"
	"github.com/flagrace/flagrace/storage"
)

// An Order is one of the operator's commands. Its kind is that of an act of the admin page, which docs/admin.md lists, or else one of these:
//
//   - "backup" writes a copy of the data file.
//   - "check" fails if the file is damaged, or if an event or a room in it would be set aside.
//   - "link" writes a link to sign in with.
//   - "list" writes what waits for the operator.
type Order struct {
	Kind, Target   string
	Hours, Minutes int
	// Site is the address that a link leads to. A running server fills in its own.
	Site string
	// Everyone confirms that a result is to be removed although several people raced in it.
	Everyone bool
}

// deskOf logs nothing, since a command says what it has done.
func deskOf(store *storage.Store, games engine.Games) moderation.Desk {
	return moderation.Desk{Games: games, Store: store, Log: slog.New(slog.DiscardHandler), Clock: clock.New(store.Now)}
}

// Do carries out an order, whether or not a server is using the store.
func Do(ctx context.Context, store *storage.Store, games engine.Games, order Order, out io.Writer) error {
	const by = "command line"
	desk := deskOf(store, games)
	asked := moderation.Act{Kind: order.Kind, Target: order.Target, Hours: order.Hours, Minutes: order.Minutes}
	switch asked.Kind {
	case "backup":
		return store.Backup(out)
	case "link":
		secret, err := desk.NewLink(ctx, by)
		if err == nil {
			_, err = fmt.Fprint(out, cmp.Or(order.Site, "http://localhost:8080"), "/admin#", secret)
		}
		return err
	case "check":
		if err := store.Check(); err != nil {
			return err
		}
		_, damaged := desk.Settings()
		if damaged != nil {
			damaged = fmt.Errorf("the site's settings cannot be read (%w): save them again on the admin page", damaged)
		}
		return errors.Join(damaged, director.Examine(store, desk.Clock.Millis()), examineRooms(store, games))
	case "list":
		waiting, err := desk.Queue()
		if err != nil {
			return err
		}
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(waiting)
	}
	// An empty change comes after all that other nodes have made, so the act is judged by what they have done.
	if err := store.Update(ctx, storage.Update{}); err != nil {
		return err
	}
	if asked.Kind == "closeRoom" {
		return removeRoom(ctx, desk, by, asked)
	}
	if asked.Kind == "removeResult" && !order.Everyone {
		if err := refuseWholeRace(desk, asked); err != nil {
			return err
		}
	}
	switch err := desk.Do(ctx, by, asked); {
	case err == nil && asked.Kind == "removeEvent": // now, and not by a server that the event may keep from running
		return director.Remove(ctx, store, asked.Target)
	case err != nil || asked.Kind != "ban":
		return err
	}
	// Someone who has only chatted is in no record, so a mistyped id cannot be refused.
	player, _ := asked.TargetID() // the desk has checked it
	history, err := store.History(player, "", 1)
	if err == nil && len(history.Results) == 0 {
		_, err = fmt.Fprintln(out, "This server has no results of that player: make sure of the id.")
	}
	return err
}

// refuseWholeRace returns an error that lists the racers, if several would lose a run by the removal of a result.
func refuseWholeRace(desk moderation.Desk, act moderation.Act) error {
	id, _ := act.TargetID() // the desk refuses a bad one
	var racers []string
	for _, racer := range desk.RacersIn(id) {
		racers = append(racers, fmt.Sprintf("%s is %q", racer.Player, racer.Name))
	}
	if len(racers) < 2 {
		return nil
	}
	return fmt.Errorf("that would delete the race for all %d who were in it: add --everyone to do so, or --player UUID to remove one run (%s)", len(racers), strings.Join(racers, ", "))
}

func examineRooms(store *storage.Store, games engine.Games) error {
	rooms, err := store.Rooms()
	for code, pages := range rooms {
		var unreadable error
		if fault := cmp.Or(supervise.Catch(func() { _, unreadable = room.Restore(code, games, pages) }), unreadable); fault != nil {
			err = errors.Join(err, fmt.Errorf(`room %s cannot be restored (%.200s): delete it with "flagrace remove --room %[1]s"`, code, fault.Error()))
		}
	}
	return err
}

// removeRoom deletes a room's journal, and has a server that runs the room close it. A cluster's rooms are not in the file.
func removeRoom(ctx context.Context, desk moderation.Desk, by string, act moderation.Act) error {
	act.Target = hub.ParseCode(act.Target)
	place, _, placeErr := desk.Store.Position()
	rooms, err := desk.Store.Rooms()
	if err = cmp.Or(placeErr, err); err != nil {
		return err
	} else if rooms[act.Target] == nil && (place.Cluster == "" || !hub.IsCode(act.Target)) {
		return hub.NoSuchRoom(act.Target)
	}
	if err = cmp.Or(desk.Store.Journal(ctx, []storage.Entry{{Room: act.Target, Whole: true}})[0], desk.AskServer(ctx, storage.CloseRoom, act.Target)); err == nil {
		desk.Note(ctx, by, act)
	}
	return err
}
