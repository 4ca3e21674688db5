// Flagrace is a server on which friends race on identical puzzles.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
)

var games = engine.Games{mines.Game, maze.Game}

const usage = `Flagrace hosts races on identical Minesweeper boards and flag mazes.

  flagrace [serve] [flags]          run the server
  flagrace generate mines [flags]   print boards, one JSON object a line
  flagrace generate maze [flags]    print mazes
  flagrace generate --challenge CODE
  flagrace bot ROOM_URL [flags]     join a room as a bot and race
  flagrace solve [FILE] [--mines N] print what each Minesweeper position proves
  flagrace verify [FILE]            check a result's JSON by replaying it
  flagrace load URL [flags]         race on your own server and report its latency
  flagrace backup FILE              copy the data file, also while the server runs
  flagrace check                    read the data file through, and say if it is damaged
  flagrace compact                  give the data file's free space back, while the server is stopped
  flagrace remove --result UUID [--player UUID | --everyone] | --name UUID | --event ID
  flagrace admin [--url URL]        print a link that signs in to the admin page once
  flagrace reports                  list reports, held runs and bans, as JSON
  flagrace ban PLAYER | unban PLAYER | approve RESULT | dismiss REPORT
  flagrace blank EVENT | block NAME blank an event's name; add a name to the blocked words
  flagrace announce MINUTES         tell everyone of a restart, or with 0 that it is off
  flagrace health [--addr ADDR]     ask the running server how it is
  flagrace version                  print the version, commit and platform

Add --help to a command for its flags.
`

// A console is all that a command has of the world outside it.
type console struct {
	in       io.Reader
	out, log io.Writer
	getenv   func(string) string
}

func main() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil))) // for the store, which has no other log
	err := run(context.Background(), os.Args[1:], console{os.Stdin, os.Stdout, os.Stderr, os.Getenv})
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "flagrace:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, args []string, con console) error {
	command := "serve"
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		command, args = args[0], args[1:]
	} else if len(args) > 0 && (args[0] == "--version" || args[0] == "-version") {
		command, args = "version", args[1:]
	}
	switch command {
	case "serve", "bot", "load":
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
		defer stop()
		context.AfterFunc(ctx, stop) // a second signal ends the process at once
		return map[string]func(context.Context, []string, console) error{"serve": serve, "bot": runBot, "load": runLoad}[command](ctx, args, con)
	case "generate":
		return generate(args, con)
	case "backup":
		return backup(ctx, args, con)
	case "check":
		return checkData(ctx, args, con)
	case "compact":
		return compact(args, con)
	case "remove":
		return remove(ctx, args, con)
	case "admin":
		return admin(ctx, args, con)
	case "reports":
		return listReports(ctx, args, con)
	case "announce":
		return announce(ctx, args, con)
	case "ban", "unban", "approve", "dismiss", "blank", "block":
		return moderate(ctx, command, args, con)
	case "solve":
		return solve(args, con)
	case "verify":
		return verify(args, con)
	case "health":
		return checkHealth(ctx, args, con)
	case "version":
		return printVersion(args, con)
	case "help":
		_, err := fmt.Fprint(con.out, usage)
		return err
	}
	return fmt.Errorf("there is no command %q: run \"flagrace help\" for the list", command)
}

// parse reads a command's flags, and allows that many operands after them. A
// mistake is one sentence, not a page of usage.
func parse(flags *flag.FlagSet, args []string, operands int, con console) error {
	flags.SetOutput(io.Discard)
	err := flags.Parse(args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		_, _ = fmt.Fprintf(con.out, "%s\nFlags of %s:\n", usage, flags.Name())
		flags.SetOutput(con.out)
		flags.PrintDefaults()
		return err
	case err == nil && flags.NArg() > operands:
		err = fmt.Errorf("unexpected argument %q", flags.Arg(operands))
	case err == nil:
		return nil
	}
	return fmt.Errorf("%w (see \"flagrace %s --help\")", err, flags.Name())
}

// operandLast lets flags come on either side of a command's one operand.
func operandLast(args []string) []string {
	if len(args) > 1 && (args[0] == "-" || !strings.HasPrefix(args[0], "-")) && strings.HasPrefix(args[1], "-") {
		return slices.Concat(args[1:], args[:1])
	}
	return args
}
