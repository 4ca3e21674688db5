// Flagrace is a server on which friends race on identical puzzles.
package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	offered "github.com/flagrace/flagrace/engine/games"
)

var games = offered.All

// commands is the whole command line. Each command is a struct of its flags and operand, with a Run method.
type commands struct {
	Serve    serveCommand    `cmd:"" default:"withargs" help:"Run the server, as flagrace does with no command."`
	Bot      botCommand      `cmd:"" help:"Join a room as a bot and race."`
	Version  versionCommand  `cmd:"" help:"Print the version, commit and platform."`
	Generate generateCommand `cmd:"" group:"Puzzles and results:" help:"Print puzzles, one JSON object a line."`
	Solve    solveCommand    `cmd:"" group:"Puzzles and results:" help:"Print what each Minesweeper position proves."`
	Verify   verifyCommand   `cmd:"" group:"Puzzles and results:" help:"Check a result's JSON by replaying it."`
	Backup   backupCommand   `cmd:"" group:"Hosting:" help:"Copy the data file, also while the server runs."`
	Restore  restoreCommand  `cmd:"" group:"Hosting:" help:"Put a backup back, while the server is stopped."`
	Check    checkCommand    `cmd:"" group:"Hosting:" help:"Read the data file through, and say if it is damaged."`
	Compact  compactCommand  `cmd:"" group:"Hosting:" help:"Shrink the data file, while the server is stopped."`
	Announce announceCommand `cmd:"" group:"Hosting:" help:"Tell everyone of a restart."`
	Health   healthCommand   `cmd:"" group:"Hosting:" help:"Ask the running server how it is."`
	Load     loadCommand     `cmd:"" group:"Hosting:" help:"Race on your own server and report its latency."`
	Admin    adminCommand    `cmd:"" group:"Moderation:" help:"Print a link that signs in to the admin page once."`
	Reports  reportsCommand  `cmd:"" group:"Moderation:" help:"List reports, held runs and bans, as JSON."`
	Remove   removeCommand   `cmd:"" group:"Moderation:" help:"Delete a result, a name, an event, a room or a job."`
	Ban      banCommand      `cmd:"" group:"Moderation:" help:"Ban a player." set:"what=player${id}" act:"ban" done:"Banned."`
	Unban    moderateCommand `cmd:"" group:"Moderation:" help:"Lift a player's ban." set:"what=player${id}" act:"unban" done:"The ban is lifted."`
	Approve  moderateCommand `cmd:"" group:"Moderation:" help:"Let a held result into the leaderboards." set:"what=result${id}" act:"approve" done:"Approved."`
	Dismiss  moderateCommand `cmd:"" group:"Moderation:" help:"Dismiss a report." set:"what=report${id}" act:"dismiss" done:"Dismissed."`
	Blank    moderateCommand `cmd:"" group:"Moderation:" help:"Blank an event's name and description." set:"what=event${id}" act:"blankEvent" done:"Its name and description are blanked."`
	Block    moderateCommand `cmd:"" group:"Moderation:" help:"Add a name to the blocked words." set:"what=name to add to the blocked words" act:"blockName" done:"Blocked."`
}

// A console is all that a command has of the world outside it.
type console struct {
	in       io.Reader
	out, log io.Writer
	getenv   func(string) string
}

func main() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil))) // for the store, which has no other log
	err := run(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr, os.Getenv})
	if err != nil {
		fmt.Fprintln(os.Stderr, "flagrace:", err)
		os.Exit(1)
	}
}

// untilSignal ends a context at Ctrl-C or SIGTERM. A second signal ends the process at once.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}
