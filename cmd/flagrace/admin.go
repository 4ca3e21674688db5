package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// An act is one of the admin page's. docs/admin.md lists them.
type act struct {
	Kind    string `json:"kind"`
	Target  string `json:"target,omitempty"`
	Hours   int    `json:"hours,omitempty"`
	Minutes int    `json:"minutes,omitempty"`
	// Everyone confirms the removal of a race that several people were in.
	Everyone bool `json:"everyone,omitempty"`
}

func (a act) encode() []byte {
	raw, _ := json.Marshal(a) // it is strings and numbers
	return raw
}

func (a act) perform(ctx context.Context, dir string, out io.Writer) error {
	return operate(ctx, dir, "act/"+string(a.encode()), out)
}

func admin(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("admin", flag.ContinueOnError)
	data := dataFlag(flags, con)
	site := flags.String("url", "http://localhost:8080", "the site's `address`, as you open it")
	revoke := flags.Bool("revoke", false, "end every sign-in and unused link, and make none")
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	if *revoke {
		return sayDone(act{Kind: "revoke"}.perform(ctx, *data, con.out), "Everyone is signed out.", con)
	}
	var secret strings.Builder
	err := act{Kind: "link"}.perform(ctx, *data, &secret)
	return sayDone(err, "Open this within 15 minutes. It works once:\n"+strings.TrimRight(*site, "/")+"/admin#"+secret.String(), con)
}

const whereIDsAre = `: "flagrace reports" and the address of its page have the id`

// moderations are the commands that act on one thing.
var moderations = map[string]struct{ kind, operand, done string }{
	"ban":     {"ban", "player" + whereIDsAre, "Banned."},
	"unban":   {"unban", "player" + whereIDsAre, "The ban is lifted."},
	"approve": {"approve", "result" + whereIDsAre, "Approved."},
	"dismiss": {"dismiss", "report" + whereIDsAre, "Dismissed."},
	"blank":   {"blankEvent", "event" + whereIDsAre, "Its name and description are blanked."},
	"block":   {"blockName", "name to add to the blocked words", "Blocked."},
}

func moderate(ctx context.Context, name string, args []string, con console) error {
	command, flags := moderations[name], flag.NewFlagSet(name, flag.ContinueOnError)
	data, asked := dataFlag(flags, con), act{Kind: command.kind}
	if name == "ban" {
		flags.IntVar(&asked.Hours, "address-hours", 0, "also take no new players from their address for this many `hours`")
	}
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	if asked.Target = flags.Arg(0); asked.Target == "" {
		return errors.New("say which " + command.operand)
	}
	return sayDone(asked.perform(ctx, *data, con.out), command.done, con)
}

func announce(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("announce", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	minutes, err := strconv.Atoi(flags.Arg(0))
	if err != nil {
		return errors.New("say in how many minutes the restart is, as a whole number, or 0 to call it off")
	}
	done := "Announced."
	if minutes == 0 {
		done = "The restart is called off."
	}
	return sayDone(act{Kind: "announce", Minutes: minutes}.perform(ctx, *data, con.out), done, con)
}

func listReports(ctx context.Context, args []string, con console) error {
	flags := flag.NewFlagSet("reports", flag.ContinueOnError)
	data := dataFlag(flags, con)
	if err := parse(flags, args, 0, con); err != nil {
		return err
	}
	return act{Kind: "list"}.perform(ctx, *data, con.out)
}

func sayDone(err error, done string, con console) error {
	if err == nil {
		_, err = fmt.Fprintln(con.out, done)
	}
	return err
}
