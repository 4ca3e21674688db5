package server

import (
	"net/http"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

func (s *testSite) erase(c *client.Client) {
	s.Helper()
	if status, _, body := s.do(http.MethodDelete, "/api/me/results", nil, bearer(c)...); status != http.StatusNoContent {
		s.Fatalf("erasing gave %d %s", status, body)
	}
}

func TestNameErasedInMidRaceDoesNotComeBack(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	settings, board := challenge[mines.Solution](mines.Game, `{}`)
	must(lin.Join(s.ctx, must(ada.Create(s.ctx, settings)).Code, protocol.Player))
	check(t, ada.Start(s.ctx))
	must(client.Await[*protocol.Started](s.ctx, lin))
	s.erase(ada)
	s.sweep(lin, board.Layout)
	id := s.ended(lin).Result
	for _, path := range []string{"/api/results/" + id, "/api/challenges/" + settings.Challenge + "/tries", "/api/players/" + ada.Player()} {
		if status, _, body := s.get(path); status != http.StatusOK || strings.Contains(string(body), `"Ada"`) || strings.Contains(string(body), ada.Player()) {
			t.Errorf("%s: %d %s", path, status, body)
		}
	}
	result := fetch[protocol.Result](s, "/api/results/"+id)
	if check(t, room.Verify(games, &result)); len(result.Standings) != 2 || !result.Standings[1].Erased {
		t.Errorf("got %+v", result.Standings)
	}
}

func TestDailyTryStaysUsedAfterErasingAndOnlyItsPlayerIsTold(t *testing.T) {
	s := ownSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	daily := protocol.Settings{Game: "maze", Daily: true, Date: "2020-01-01"}
	if _, err := ada.Solo(s.ctx, daily); codeOf(err) != protocol.DayOver {
		t.Fatalf("asking for a day that is over gave %v", err)
	}
	daily.Date = ""
	first := must(ada.Solo(s.ctx, daily))
	s.erase(ada)
	table := "/api/daily/maze?date=" + first.Daily + "&player=" + ada.Player()
	own, other := fetch[protocol.DailyTable](s, table, bearer(ada)...), fetch[protocol.DailyTable](s, table, bearer(lin)...)
	if first.Practice || len(own.Rows) != 0 || !own.Tried || other.Tried {
		t.Fatalf("after %+v, Ada is told %+v and Lin %+v", first.Started, own, other)
	}

	ada = s.dial(client.Options{Name: "Ada", Token: ada.Token()})
	second := must(ada.Solo(s.ctx, daily))
	check(t, ada.Resign(s.ctx))
	s.ended(ada)
	profile := fetch[protocol.Profile](s, "/api/players/"+ada.Player())
	if !second.Practice || len(profile.Stats) != 0 || len(profile.Recent) != 1 || !profile.Recent[0].Daily.Practice {
		t.Errorf("practice is %v, and the profile %+v", second.Practice, profile)
	}
}
