package server

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

// Operate carries out one of the admin page's acts for the command line, whether or not a server is using the store.
// The act is JSON, as docs/admin.md describes it. The kind "link" writes the secret of a link to sign in with, and "list" what waits for the operator.
func Operate(ctx context.Context, store *storage.Store, games engine.Games, act []byte, out io.Writer) error {
	const by = "command line"
	desk := moderation.Desk{Store: store, Log: slog.New(slog.DiscardHandler)} // the command says what it has done
	var asked moderation.Act
	if err := json.Unmarshal(act, &asked); err != nil {
		return err
	}
	switch asked.Kind {
	case "link":
		secret, err := desk.NewLink(ctx, by)
		if err == nil {
			_, err = fmt.Fprint(out, secret)
		}
		return err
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
	if err := desk.Do(ctx, by, asked); err != nil || asked.Kind != "ban" {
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
