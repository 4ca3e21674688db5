//go:build unix

package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

func (n *node) command(args ...string) string {
	var out strings.Builder
	if err := run(n.t.Context(), append(args, "--data", n.dir), console{out: &out, getenv: func(string) string { return "" }}); err != nil {
		return err.Error()
	}
	return out.String()
}

func TestOperatorOnOneNodeReachesThemAll(t *testing.T) {
	t.Parallel()
	c := startCluster(t, startNATS(t).url())
	ctx, eve, ada := t.Context(), c.dial(1), c.dial(2)
	code := must(ada.Create(ctx, protocol.Settings{Game: "maze"})).Code
	if said := c.nodes[0].command("ban", eve.Player()); said != "Banned.\n" || !strings.Contains(c.nodes[0].command("reports"), eve.Player()) {
		t.Fatalf("got %q", said)
	}
	_, err := client.Await[*protocol.Room](ctx, eve)
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.Banned {
		t.Errorf("the banned player got %v", err)
	}
	if first, second := c.nodes[2].command("unban", eve.Player()), c.nodes[2].command("unban", eve.Player()); first != "The ban is lifted.\n" || !strings.Contains(second, "is not banned") {
		t.Errorf("got %q and %q", first, second)
	}

	_, key, _ := strings.Cut(strings.TrimSpace(c.nodes[0].command("admin")), "/admin#")
	signIn := post[struct{ Token string }](c.nodes[1], "", "/api/admin/sign-in", `{"key":"`+key+`"}`)
	if all := post[struct{ Nodes []any }](c.nodes[0], signIn.Token, "/api/admin/acts", `{"kind":"closeRoom","target":"`+code+`"}`); len(all.Nodes) != 3 || c.nodes[2].health().Rooms != 0 {
		t.Errorf("got %v and %+v", all, c.nodes[2].health())
	}
}
