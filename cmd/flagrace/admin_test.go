//go:build unix

package main

import (
	"errors"
	"slices"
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
	if said := c.nodes[0].command("ban", eve.Player()); said != "This server has no results of that player: make sure of the id.\nBanned.\n" || !strings.Contains(c.nodes[0].command("reports"), eve.Player()) {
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

func TestCommandsActAsThePageDoesAndAreLogged(t *testing.T) {
	t.Parallel()
	n := startNode(t, shortTempDir(t))
	ada := must(client.Dial(t.Context(), n.address, client.Options{Name: "Ada"}))
	defer func() { _ = ada.Close() }()
	must(ada.Solo(t.Context(), protocol.Settings{Game: "maze"}))
	must(0, ada.Resign(t.Context()))
	result := must(client.Await[*protocol.Ended](t.Context(), ada)).Result
	event := post[protocol.Event](n, ada.Token(), "/api/events", `{"name":"Cup","format":"swiss","rounds":3,"settings":{"game":"maze"}}`).ID

	for _, step := range [][]string{
		{"is a result, not a player", "ban", n.address + "/results/" + result},
		{"Removed.", "remove", "--result", result},
		{"Blocked.", "block", "Old Nick"},
		{"blanked.", "blank", event},
		{"Announced.", "announce", "5"},
		{"there is no event", "blank", "nothing"},
		{"as a whole number", "announce", "soon"},
		{"choose from 1 to 1440", "announce", "1441"},
	} {
		if said := n.command(step[1:]...); !strings.Contains(said, step[0]) {
			t.Errorf("%v gave %q", step[1:], said)
		}
	}
	eventually(t, "the name is blanked", func() bool { return fetch[protocol.Event](n, "/api/events/"+event).Name == "" })

	_, key, _ := strings.Cut(strings.TrimSpace(n.command("admin")), "/admin#")
	token := post[struct{ Token string }](n, "", "/api/admin/sign-in", `{"key":"`+key+`"}`).Token
	all := post[struct {
		Log      []struct{ By, Kind string }
		Settings struct {
			Words     []string
			RestartAt int64
		}
	}](n, token, "/api/admin/acts", `{"kind":"blockName","target":"Old Nick"}`)
	if !slices.Equal(all.Settings.Words, []string{"Old Nick"}) || all.Settings.RestartAt == 0 {
		t.Errorf("got %+v", all.Settings)
	}
	for _, kind := range []string{"removeResult", "blockName", "blankEvent", "announce"} {
		if !slices.Contains(all.Log, struct{ By, Kind string }{"command line", kind}) {
			t.Errorf("%s is not in the log %v", kind, all.Log)
		}
	}
}

func TestRemovingOneRunReachesEveryNode(t *testing.T) {
	t.Parallel()
	c := startCluster(t, startNATS(t).url())
	ctx, ada, eve := t.Context(), c.dial(1), c.dial(2)
	must(eve.Join(ctx, must(ada.Create(ctx, protocol.Settings{Game: "maze", CountdownMs: new(int64(0))})).Code, ""))
	must(0, ada.Start(ctx))
	for _, racer := range []*client.Client{ada, eve} {
		must(client.Await[*protocol.Started](ctx, racer))
		must(0, racer.Resign(ctx))
	}
	ended := must(client.Await[*protocol.Ended](ctx, ada))
	first, second := ended.Standings[0].Player, ended.Standings[1].Player
	if said := c.nodes[0].command("remove", "--result", ended.Result); !strings.Contains(said, "for all 2") || !strings.Contains(said, first) {
		t.Errorf("removing the whole race gave %q", said)
	}
	if said := c.nodes[0].command("remove", "--result", ended.Result, "--player", first); said != "Removed.\n" {
		t.Fatalf("got %q", said)
	}
	for _, n := range c.nodes {
		eventually(t, "the second has moved up, and the first has no statistics", func() bool {
			standings := fetch[protocol.Result](n, "/api/results/"+ended.Result).Standings
			return standings[0].Player == second && standings[0].Rank == 1 && len(fetch[protocol.Profile](n, "/api/players/"+first).Stats) == 0
		})
	}
	if said := c.nodes[0].command("remove", "--result", ended.Result, "--everyone"); said != "Removed.\n" {
		t.Errorf("got %q", said)
	}
}
