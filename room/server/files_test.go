package server

import (
	"bytes"
	"encoding/csv"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

func TestRunGoesOutAsEVFAndComesBackAsAGhost(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada <b>"), s.player("Lin")
	settings, board := challenge[mines.Solution](mines.Game, `{"noGuess":true}`)
	must(ada.Solo(s.ctx, settings))
	s.sweep(ada, board.Layout)
	played := s.ended(ada)
	path := "/api/results/" + played.Result + "/file/" + ada.Player()
	s.expectRefusal(path+"?format=avf", protocol.BadMessage)
	file := bytes.Replace(s.expectFile(path+"?format=evf"), []byte("Ada"), []byte("A\u202eda\n"), 1)

	_, _, body := s.do(http.MethodPost, "/api/import/mines", file)
	run, review := decode[struct{ Run importedRun }](body).Run, fetch[mines.Review](s, "/api/results/"+played.Result+"/review/"+ada.Player())
	if !run.Won || run.TimeMs != played.Standings[0].TimeMs || run.ThreeBV != review.ThreeBV || run.Name != "Ada <b>" || !reflect.DeepEqual(decode[mines.Review](run.Review), review) {
		t.Fatalf("got %s", body)
	}

	must(lin.Solo(s.ctx, protocol.Settings{Ghost: &protocol.Run{Recording: run.Recording}}))
	must(lin.Move(s.ctx, "reveal", strings.Index(board.Layout, "*")))
	raced := fetch[protocol.Result](s, "/api/results/"+s.ended(lin).Result)
	ghost := raced.Standings[0]
	if !ghost.Ghost || ghost.Name != run.Name || ghost.TimeMs != run.TimeMs || raced.Start.Cell != board.Start || !raced.Challenged || room.Verify(games, &raced) != nil {
		t.Errorf("got %+v: %v", raced, room.Verify(games, &raced))
	}
	if _, err := lin.Solo(s.ctx, protocol.Settings{Ghost: &protocol.Run{Recording: run.Recording[:40]}}); codeOf(err) != protocol.NoSuchGhost {
		t.Errorf("a cut recording gave %v", err)
	}
}

func TestFiguresAreInHistoriesTablesTrendsAndCSV(t *testing.T) {
	s := ownSite(t)
	ada := s.player("Ada")
	settings, board := challenge[mines.Solution](mines.Game, `{"noGuess":true}`)
	must(ada.Solo(s.ctx, settings))
	s.sweep(ada, board.Layout)
	result := fetch[protocol.Result](s, "/api/results/"+s.ended(ada).Result)
	review := fetch[mines.Review](s, "/api/results/"+result.Result+"/review/"+ada.Player())
	for seconds := range int64(5) { // as ranked runs of 5 down to 1 seconds
		result.Result, result.EndedAt, result.Challenged = newResultID(), aboutNoon().UnixMilli(), false
		result.Standings[0].Ranked, result.Standings[0].TimeMs = true, 5000-1000*seconds
		check(t, s.store.Save(s.ctx, &result))
	}
	want := protocol.Figures{
		ThreeBV: review.ThreeBV, Cleared: review.ThreeBV, Clicks: review.Clicks, PerSecond: float64(review.ThreeBV), Efficiency: review.Efficiency, NoFlags: true,
	}
	player := "/api/players/" + ada.Player()
	for _, got := range []*protocol.Figures{
		fetch[protocol.Profile](s, player).Recent[0].Figures,
		fetch[protocol.Table](s, "/api/leaderboards/mines/beginner-noguess?by=speed").Rows[0].Figures,
		fetch[protocol.Table](s, "/api/leaderboards/mines/beginner-noguess?by=time&noFlags=true").Rows[0].Figures,
	} {
		if *got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	rows := must(csv.NewReader(bytes.NewReader(s.expectFile("/api/me/results?format=csv", bearer(ada)...))).ReadAll())
	if rows[1][slices.Index(rows[0], "no_flags")] != "true" || decode[float64]([]byte(rows[1][slices.Index(rows[0], "3bv_per_second")])) != want.PerSecond {
		t.Errorf("got %q", rows[:2])
	}
	for query, want := range map[string][5]float64{"": {1000, 2000, 3000, 4000, 5000}, "?last=2&noFlags=true": {1000, 1250, 1500, 1750, 2000}} {
		got := fetch[trend](s, player+"/trend/mines/beginner-noguess"+query)
		if got.Spreads["timeMs"] != want || got.Points[0].Values["timeMs"] != want[4] || got.Spreads["perSecond"][4] != float64(review.ThreeBV) {
			t.Errorf("%q: got %+v", query, got)
		}
	}
	s.expectRefusal("/api/leaderboards/mines/expert?by=luck", protocol.BadMessage)
	s.expectRefusal(player+"/trend/mines/expert?last=0", protocol.BadMessage)
}

func TestLessonFollowsItsSeedAndAnUnknownOneIsNamed(t *testing.T) {
	s, path := newSite(t), "/api/lessons/mines/1-2?seed="+strings.Repeat("7", 32)
	type exercise struct{ View mines.View }
	if first := fetch[exercise](s, path); first != fetch[exercise](s, path) || !strings.Contains(first.View.Faces, "2") {
		t.Errorf("got %+v", first)
	}
	s.expectRefusal("/api/lessons/mines/3-3", protocol.NotFound)
	s.expectRefusal("/api/lessons/maze/count", protocol.NotFound)
	s.expectRefusal("/api/lessons/mines/count?seed=x", protocol.BadMessage)
}
