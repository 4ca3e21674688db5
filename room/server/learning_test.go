package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

type borderList struct {
	Borders []struct {
		From, To        string
		Crossed, Missed int
	}
}

func TestMissedBorderIsRememberedPractisedExportedAndErased(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	settings, first := challenge[maze.Solution](maze.Game, `{"region":"africa"}`)
	must(ada.Solo(s.ctx, settings))
	must(ada.Move(s.ctx, "step", 1+first.Width-first.Path[1]))
	s.ended(ada)
	a, b := first.Grid[0], first.Grid[first.Path[1]]
	got := fetch[borderList](s, "/api/me/borders", bearer(ada)...).Borders
	if len(got) != 1 || got[0].From != min(a, b) || got[0].To != max(a, b) || got[0].Missed != 1 {
		t.Fatalf("got %+v", got)
	}

	_, _, body := s.do(http.MethodPost, "/api/me/practice", []byte(`{"region":"africa"}`), bearer(ada)...)
	practice := decode[protocol.Settings](body)
	next := decode[maze.Solution](must(games.Puzzle(practice.Challenge)).Solution())
	must(ada.Solo(s.ctx, practice))
	for _, cell := range next.Path[1:] {
		must(ada.Move(s.ctx, "step", cell))
	}
	result := fetch[protocol.Result](s, "/api/results/"+s.ended(ada).Result)
	if result.Standings[0].Ranked || room.Verify(games, &result) != nil {
		t.Errorf("got %+v", result)
	}
	got = fetch[borderList](s, "/api/me/results", bearer(ada)...).Borders
	if len(got) != len(next.Path)-1 || got[0].Missed != 1 || got[0].Crossed != 1 {
		t.Errorf("after practice the export has %+v", got)
	}
	s.do(http.MethodDelete, "/api/me/results", nil, bearer(ada)...)
	if len(clusterNodes) > 0 { // requests go to each node in turn, and the others erase in their own time
		s.eventually("every node has erased", func() bool {
			return !slices.ContainsFunc(clusterNodes, func(string) bool {
				return len(fetch[borderList](s, "/api/me/borders", bearer(ada)...).Borders) > 0
			})
		})
	}
	if got = fetch[borderList](s, "/api/me/borders", bearer(ada)...).Borders; len(got) != 0 {
		t.Errorf("after erasing there is %+v", got)
	}
	s.expectRefusal("/api/me/borders", protocol.BadToken)
}

func TestGhostIsRacedByItsOwnMineRuleUnlessAnotherIsGiven(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	settings, solution := challenge[maze.Solution](maze.Game, `{}`)
	settings.OnMine = protocol.OnMinePenalty
	must(ada.Solo(s.ctx, settings))
	for _, cell := range solution.Path[1:] {
		must(ada.Move(s.ctx, "step", cell))
	}
	ghost := &protocol.Run{Result: s.ended(ada).Result, Player: ada.Player()}
	for given, want := range map[protocol.OnMine]protocol.OnMine{"": protocol.OnMinePenalty, protocol.OnMineOut: protocol.OnMineOut} {
		lin := s.player("Lin")
		must(lin.Solo(s.ctx, protocol.Settings{Ghost: ghost, OnMine: given}))
		check(t, lin.Resign(s.ctx))
		if got := fetch[protocol.Result](s, "/api/results/"+s.ended(lin).Result).Settings.OnMine; got != want {
			t.Errorf("given %q: got %s, want %s", given, got, want)
		}
	}
}

func TestRoomsDealWithTheSecondGeneratorAlsoAfterAnOldLink(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	old, _ := challenge[maze.Solution](maze.Game, `{}`)
	must(ada.Solo(s.ctx, old))
	check(t, ada.Resign(s.ctx))
	if got := s.ended(ada).Challenge; got != old.Challenge {
		t.Fatalf("the old link gave %s", got)
	}
	check(t, ada.Start(s.ctx))
	check(t, ada.Resign(s.ctx))
	result := fetch[protocol.Result](s, "/api/results/"+s.ended(ada).Result)
	want := must(must(maze.Game.Variant([]byte(`{"generator":2}`))).Generate(must(engine.ParseSeed(result.Seed)), engine.AnyStart))
	if result.Challenge != want.Challenge() || room.Verify(games, &result) != nil {
		t.Errorf("got %s, want %s", result.Challenge, want.Challenge())
	}
}

func TestDailyMazeThatAnEarlierReleaseBeganStays(t *testing.T) {
	s, today := ownSite(t), protocol.DailyOn(aboutNoon())
	daily, older := protocol.Settings{Game: "maze", Daily: true, Date: today.Date}, s.store.DailySeed("maze", today.Date).Commitment()
	ada := s.player("Ada")
	opened := must(ada.Solo(s.ctx, daily))
	check(t, ada.Resign(s.ctx))
	result := fetch[protocol.Result](s, "/api/results/"+s.ended(ada).Result)
	if again := must(s.player("Lin").Solo(s.ctx, daily)); opened.Commitment == older || again.Commitment != opened.Commitment {
		t.Error("a new server does not keep to the second generator")
	}

	upgraded := ownSite(t)
	result.Commitment, result.Daily.Try = upgraded.store.DailySeed("maze", today.Date).Commitment(), "first"
	check(t, upgraded.store.BeginDaily(s.ctx, "maze", *result.Daily, protocol.Row{Player: ada.Player(), Status: protocol.Playing}))
	check(t, upgraded.store.Save(s.ctx, &result))
	if must(upgraded.player("Sam").Solo(s.ctx, daily)).Commitment != result.Commitment {
		t.Error("the day's puzzle has changed")
	}
}

func TestMapCountsAsHelpAndChangesNoView(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	settings, solution := challenge[maze.Solution](maze.Game, `{"generator":2}`)
	plain := must(ada.Solo(s.ctx, settings)).Boards[ada.Player()].View
	lin := s.player("Lin")
	settings.Puzzle = []byte(`{"showMap":true}`)
	if aided := must(lin.Solo(s.ctx, settings)).Boards[lin.Player()].View; strings.Replace(string(aided), `,"showMap":true`, "", 1) != string(plain) || slices.Equal(aided, plain) {
		t.Errorf("got %s", aided)
	}
	must(lin.Move(s.ctx, "step", 1+solution.Width-solution.Path[1]))
	if !s.ended(lin).Standings[0].Assisted {
		t.Error("the run is not marked")
	}
}

func TestCountriesThatGiveNoMazeAreRefusedWithThoseToAdd(t *testing.T) {
	s := newSite(t)
	status, _, body := s.do(http.MethodPost, "/api/options/maze", []byte(`{"countries":"ca us mx","size":4}`))
	refusal := decode[protocol.Error](body)
	if status != http.StatusBadRequest || refusal.Reason != "too_few_countries" || !strings.Contains(refusal.Message, "Guatemala") {
		t.Fatalf("got %d %s", status, body)
	}
	opened := must(s.player("Ada").Solo(s.ctx, protocol.Settings{Game: "maze", Puzzle: []byte(`{"countries":"ca us mx ` + refusal.Detail + `","size":4}`)}))
	if opened.Category != "chosen-4" {
		t.Errorf("got %+v", opened)
	}
}

func TestBordersDoNotTellAStepOfTodaysMaze(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	room := must(ada.Solo(s.ctx, protocol.Settings{Game: "maze", Daily: true}))
	must(ada.Move(s.ctx, "step", 1))
	_ = ada.Resign(s.ctx) // unless that step has ended the try
	must(client.Await[*protocol.Ended](s.ctx, ada))
	if _, _, body := s.get("/api/me/borders", "Authorization", "Bearer "+ada.Token()); room.Daily == "" || string(body) != `{"borders":[]}` {
		t.Fatalf("got %s", body)
	}
}
