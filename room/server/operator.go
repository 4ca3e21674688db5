package server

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

// Operate carries out one of the admin page's acts for the command line, whether or not a server is using the store.
// The act is JSON, as docs/admin.md describes it. The kind "link" writes the secret of a link to sign in with, "list" what waits for the operator,
// and "examine" fails if an event or a room would be set aside.
func Operate(ctx context.Context, store *storage.Store, games engine.Games, act []byte, out io.Writer) error {
	const by = "command line"
	desk := moderation.Desk{Store: store, Log: slog.New(slog.DiscardHandler), Clock: clock.New(store.Now)} // the command says what it has done
	var command struct {
		moderation.Act
		// Everyone confirms that a result is to be removed although several people raced in it.
		Everyone bool `json:"everyone"`
	}
	if err := json.Unmarshal(act, &command); err != nil {
		return err
	}
	asked := command.Act
	switch asked.Kind {
	case "link":
		secret, err := desk.NewLink(ctx, by)
		if err == nil {
			_, err = fmt.Fprint(out, secret)
		}
		return err
	case "examine":
		_, damaged := desk.Settings()
		if damaged != nil {
			damaged = fmt.Errorf("the site's settings cannot be read (%w): save them again on the admin page", damaged)
		}
		return errors.Join(damaged, director.Examine(store, desk.Clock.Millis()), examineRooms(store, games))
	case "list":
		waiting, err := waitingAt(desk, games)
		if err != nil {
			return err
		}
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(waiting)
	}
	// An empty change comes after all that other nodes have made, so the act is judged by what they have done.
	if err := store.Rewrite(ctx, nil, nil); err != nil {
		return err
	}
	if asked.Kind == "closeRoom" {
		return removeRoom(ctx, desk, by, asked)
	}
	if asked.Kind == "removeResult" && !command.Everyone {
		if err := refuseWholeRace(store, asked); err != nil {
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
func refuseWholeRace(store *storage.Store, act moderation.Act) error {
	id, _ := act.TargetID() // the desk refuses a bad one
	var racers []string
	for _, racer := range racersIn(store, id) {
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
	place, _, placeErr := desk.Store.Place()
	rooms, err := desk.Store.Rooms()
	if err = cmp.Or(placeErr, err); err != nil {
		return err
	} else if rooms[act.Target] == nil && (place.Cluster == "" || !hub.IsCode(act.Target)) {
		return hub.NoSuchRoom(act.Target)
	}
	if err = cmp.Or(desk.Store.Journal(ctx, []storage.Entry{{Room: act.Target, Whole: true}})[0], desk.AskForFollowUp(ctx, act)); err == nil {
		desk.Note(ctx, by, act)
	}
	return err
}

// A docket is what waits for the operator, and whom they have banned.
type docket struct {
	Reports []moderation.Report `json:"reports"`
	Held    []heldRun           `json:"held"`
	Bans    []moderation.Ban    `json:"bans"`
}

func waitingAt(desk moderation.Desk, games engine.Games) (docket, error) {
	reports, err := desk.Reports()
	held, heldErr := heldRuns(desk, games)
	bans, bansErr := desk.Bans()
	return docket{reports, held, bans}, errors.Join(err, heldErr, bansErr)
}
