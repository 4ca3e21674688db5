package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"
)

// An act is one of the admin page's. docs/admin.md lists them.
type act struct {
	Kind   string `json:"kind"`
	Target string `json:"target,omitempty"`
	Hours  int    `json:"hours,omitempty"`
}

func (a act) encode() []byte {
	raw, _ := json.Marshal(a) // it is strings and a number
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

// moderate runs a command that is an act on one id.
func moderate(ctx context.Context, command string, args []string, con console) error {
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	data, asked := dataFlag(flags, con), act{Kind: command}
	if command == "ban" {
		flags.IntVar(&asked.Hours, "address-hours", 0, "also take no new players from their address for this many `hours`")
	}
	if err := parse(flags, operandLast(args), 1, con); err != nil {
		return err
	}
	if asked.Target = flags.Arg(0); asked.Target == "" {
		return errors.New("say which " + cmp.Or(map[string]string{"approve": "result", "dismiss": "report"}[command], "player") + `: "flagrace reports" and the address of its page have the id`)
	}
	done := map[string]string{"ban": "Banned.", "unban": "The ban is lifted.", "approve": "Approved.", "dismiss": "Dismissed."}
	return sayDone(asked.perform(ctx, *data, con.out), done[command], con)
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
