package server

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

func fetch[T any](s *testSite, path string, headers ...string) T {
	s.Helper()
	status, _, body := s.get(path, headers...)
	if status != http.StatusOK {
		s.Fatalf("%s: %d %s", path, status, body)
	}
	return decode[T](body)
}

func (s *testSite) expectRefusal(path string, want protocol.Code, headers ...string) {
	s.Helper()
	if status, _, body := s.get(path, headers...); status/100 != 4 || decode[protocol.Error](body).Code != want {
		s.Errorf("%s: got %d %s, want %s", path, status, body, want)
	}
}

func (s *testSite) ended(c *client.Client) *protocol.Ended {
	return must(client.Await[*protocol.Ended](s.ctx, c))
}

func bearer(c *client.Client) []string { return []string{"Authorization", "Bearer " + c.Token()} }

// One player's records from the first game to their erasure, through every JSON route.
func TestRecordsFromFirstGameToErasure(t *testing.T) {
	s := ownSite(t)
	ada, lin := s.player(`=HYPERLINK("x");+1`), s.player("Lin")

	settings, board := challenge[mines.Solution](mines.Game, `{"noGuess":true}`)
	file := s.expectFile("/api/challenges/" + settings.Challenge + "/file")
	status, _, body := s.do(http.MethodPost, "/api/import/mines", file)
	imported := decode[protocol.Settings](body)
	if status != http.StatusOK || fetch[protocol.Settings](s, "/api/challenges/"+imported.Challenge).Game != "mines" {
		t.Fatalf("got %d %s", status, body)
	}
	must(ada.Solo(s.ctx, imported))
	s.sweep(ada, board.Layout)
	first := s.ended(ada)
	if first.Standings[0].Ranked || decode[mines.Solution](first.Solution).Layout != board.Layout {
		t.Fatalf("the uploaded board ended as %+v", first)
	}

	must(lin.Solo(s.ctx, protocol.Settings{Ghost: &protocol.Run{Result: first.Result, Player: ada.Player()}}))
	must(lin.Move(s.ctx, "reveal", strings.Index(board.Layout, "*")))
	second := s.ended(lin)
	if ghost := second.Standings[0]; !ghost.Ghost || ghost.TimeMs != first.Standings[0].TimeMs || ghost.Player == ada.Player() {
		t.Fatalf("the ghost is %+v", ghost)
	}
	if review := fetch[mines.Review](s, "/api/results/"+second.Result+"/review/"+lin.Player()); review.Loss.Verdict != "mistake" {
		t.Errorf("a loss on a no-guess board is %+v", review.Loss)
	}
	replay := fetch[protocol.Replay](s, "/api/results/"+second.Result+"/replay")
	for _, frame := range replay.Tracks[second.Standings[0].Player].Frames {
		if written := must(json.Marshal(frame.Progress)); len(written) > len("0.1234") {
			t.Errorf("a frame has the progress %s", written)
		}
	}
	if frames := replay.Tracks[second.Standings[0].Player].Frames; len(replay.Tracks) != 2 || frames[len(frames)-1].Progress != 1 {
		t.Errorf("got %+v", replay.Tracks)
	}
	tries := "/api/challenges/" + strings.ToUpper(imported.Challenge) + "/tries?limit=1&player=" + lin.Player()
	page := fetch[protocol.Table](s, tries)
	if next := fetch[protocol.Table](s, tries+"&after="+page.Next); page.Rows[0].Player != ada.Player() || page.Own.Name != "Lin" || next.Rows[0].Rank != 2 || next.Next != "" {
		t.Errorf("got %+v and %+v", page, next)
	}

	ranked := fetch[protocol.Result](s, "/api/results/"+first.Result)
	ranked.Result, ranked.EndedAt, ranked.Standings[0].Ranked = newResultID(), aboutNoon().UnixMilli(), true
	check(t, s.store.Save(s.ctx, &ranked))
	const leaderboard = "/api/leaderboards/mines/beginner?period=week"
	if rows := fetch[protocol.Table](s, leaderboard).Rows; len(rows) != 1 || rows[0].Result != ranked.Result {
		t.Errorf("got %+v", rows)
	}

	history := fetch[protocol.History](s, "/api/players/"+ada.Player()+"/results?limit=1")
	exported := fetch[struct{ Results []protocol.Result }](s, "/api/me/results", bearer(ada)...).Results
	if history.Next != ranked.Result || len(exported) != 2 || room.Verify(games, &exported[1]) != nil {
		t.Errorf("got %+v and %+v", history, exported)
	}
	rows := must(csv.NewReader(strings.NewReader(string(s.expectFile("/api/me/results?format=csv", bearer(ada)...)))).ReadAll())
	if len(rows) != 3 || rows[1][4] != `'=HYPERLINK("x");'+1` {
		t.Errorf("got %q", rows)
	}

	if status, _, _ := s.do(http.MethodDelete, "/api/me/results", nil, bearer(ada)...); status != http.StatusNoContent {
		t.Fatalf("erasing gave %d", status)
	}
	s.expectRefusal("/api/results/"+first.Result, protocol.NotFound)
	left := fetch[protocol.Result](s, "/api/results/"+second.Result)
	if left.Ghost != nil || left.Standings[0].Name != "" || room.Verify(games, &left) != nil {
		t.Errorf("the friend's result is now %+v", left)
	}
	me := fetch[struct{ Player string }](s, "/api/me", bearer(ada)...).Player
	if n := len(fetch[protocol.Profile](s, "/api/players/"+me).Stats) + len(fetch[protocol.Table](s, leaderboard).Rows); n != 0 || me != ada.Player() {
		t.Errorf("%d records are left of %s", n, me)
	}

	fetch[protocol.DailyTable](s, "/api/daily/maze")
	s.keepInCookie(ada.Token(), "Ada")
	s.fromCookie("")
	fetch[any](s, "/api/players/"+me+"/trend/mines/beginner")
	fetch[any](s, "/api/lessons/mines/count")
	s.expectFile("/api/results/" + second.Result + "/file/" + lin.Player())
	fetch[any](s, "/api/atlas")
	fetch[any](s, "/api/me/borders", bearer(ada)...)
	s.do(http.MethodPost, "/api/me/practice", nil, bearer(ada)...)
	s.do(http.MethodPost, "/api/options/maze", nil)
	fetch[any](s, "/healthz")
	fetch[any](s, "/api/rooms")
	fetch[any](s, "/api/rooms/BCDFGH/seat", bearer(ada)...)
	fetch[any](s, "/api/me/days", bearer(ada)...)
	fetch[any](s, "/api/rooms/BCDFGH/watch")
	s.expectAnswered("")
}

// groups has a pattern for the operations that each of some other tests covers.
var groups = map[string]string{
	"live":   "/live",
	"groups": "/groups|/invitations|/versus|PUT /api/events", "pupils": "/rosters|/pupils|group}/(report|csv|borders)", "devices": "/codes|/devices|/sign-out|passkeys",
	"events": "/events", "duels": "/ratings|/duels|/ghost", "admin": "/admin($|/acts|/sign-in)|/reports|/site", "held": "/admin/held|backup", "catalogue": "/games|/openapi|/socket",
}

// expectAnswered fails unless each described operation of a group has succeeded. The group "" is all the rest.
func (s *testSite) expectAnswered(group string) {
	for _, operation := range describedOperations() {
		own := ""
		for _, name := range slices.Sorted(maps.Keys(groups)) { // a later one takes what both match
			if regexp.MustCompile(groups[name]).MatchString(operation) {
				own = name
			}
		}
		if own == group && !s.answered[operation] {
			s.Errorf("%s was not checked", operation)
		}
	}
}

func (s *testSite) expectFile(path string, headers ...string) []byte {
	s.Helper()
	status, header, body := s.get(path, headers...)
	if status != http.StatusOK || !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") {
		s.Fatalf("%s: got %d, %v", path, status, header)
	}
	return body
}

func TestDailyIsTheSameForAllCountsTheFirstTryAndStaysClosed(t *testing.T) {
	for _, game := range []string{"mines", "maze"} {
		s, other := ownSite(t), ownSite(t)
		ada, lin, eve := s.player("Ada"), s.player("Lin"), s.player("Eve")
		daily := protocol.Settings{Game: game, Daily: true, Hints: new(true), Puzzle: []byte(`{"showNames":true}`)}
		hers, his := must(ada.Solo(s.ctx, daily)), must(lin.Solo(s.ctx, daily))
		if hers.Commitment != his.Commitment || hers.Commitment == must(other.player("Sam").Solo(s.ctx, daily)).Commitment ||
			*hers.Settings.Hints || strings.Contains(string(hers.Settings.Puzzle), "showNames") {
			t.Fatalf("got %+v and %+v", hers, his)
		}
		table := fmt.Sprintf("/api/daily/%s?date=%s&player=%s", game, hers.Daily, ada.Player())
		if got := fetch[protocol.DailyTable](s, table); len(got.Rows) != 2 || got.Own.Status != protocol.Playing {
			t.Fatalf("the tries were not recorded at their start: %+v", got)
		}

		watched := must(eve.Join(s.ctx, hers.Code, protocol.Spectator))
		check(t, ada.Resign(s.ctx))
		end := s.awaitRoom(eve, func(r *protocol.Room) bool { return r.Ended != nil })
		if e := end.Ended; len(watched.Boards)+len(end.Boards) != 0 || e.Seed != "" || e.Challenge != "" || e.Solution != nil {
			t.Fatalf("a spectator got %+v and %+v", end, e)
		}
		first := s.ended(ada).Result
		must(ada.Solo(s.ctx, daily))
		check(t, ada.Resign(s.ctx))
		if second := s.ended(ada).Result; fetch[protocol.DailyTable](s, table).Own.Result != first || second == first {
			t.Error("a second try took the place of the first")
		}

		for _, path := range []string{"/api/results/" + first, "/api/players/" + ada.Player(), "/api/me/results", "/api/me/results?format=csv"} {
			_, _, body := s.get(path, bearer(ada)...)
			for _, secret := range []string{`"seed"`, `"solution"`, `"moves"`, `"start"`, `"figures"`, game + "-0"} {
				if !strings.Contains(string(body), first) || strings.Contains(string(body), secret) {
					t.Errorf("%s gives away %s: %s", path, secret, body)
				}
			}
		}
		s.expectRefusal("/api/results/"+first+"/replay", protocol.Closed)
		s.expectRefusal("/api/results/"+first+"/review/"+ada.Player(), protocol.Closed)
		if _, err := lin.Solo(s.ctx, protocol.Settings{Ghost: &protocol.Run{Result: first, Player: ada.Player()}}); codeOf(err) != protocol.NoSuchGhost {
			t.Errorf("racing the ghost of a closed run gave %v", err)
		}
		if _, err := lin.Create(s.ctx, daily); codeOf(err) != protocol.BadSettings {
			t.Errorf("racing the daily gave %v", err)
		}
	}
}

func TestMazeReviewGivesTheRealNeighbours(t *testing.T) {
	s := newSite(t)
	c := s.player("Ada")
	settings, solution := challenge[maze.Solution](maze.Game, `{"region":"europe"}`)
	must(c.Solo(s.ctx, settings))
	wrong := 1 + solution.Width - solution.Path[1]
	must(c.Move(s.ctx, "step", wrong))
	lesson := fetch[maze.Review](s, "/api/results/"+s.ended(c).Result+"/review/"+c.Player()).Lessons[0]
	if lesson.At.Code != solution.Grid[0] || lesson.Chose.Code != solution.Grid[wrong] ||
		!slices.Contains(lesson.Neighbours, lesson.Way) || slices.Contains(lesson.Neighbours, lesson.Chose) {
		t.Fatalf("got %+v", lesson)
	}
}

func TestBadQueriesAndFilesAreRefusedByName(t *testing.T) {
	s := newSite(t)
	for path, want := range map[string]protocol.Code{
		"/api/leaderboards/chess/expert":                        protocol.NotFound,
		"/api/leaderboards/mines/expert?period=year":            protocol.BadMessage,
		"/api/leaderboards/mines/expert?limit=101":              protocol.BadMessage,
		"/api/leaderboards/mines/expert?after=!":                protocol.BadMessage,
		"/api/daily/maze?date=today":                            protocol.BadMessage,
		"/api/players/" + uuid.NewString() + "/results?after=1": protocol.BadMessage,
		"/api/me/results":                                       protocol.BadToken,
	} {
		s.expectRefusal(path, want)
	}
	s.expectRefusal("/api/me", protocol.BadToken, "Authorization", "Bearer ")
	status, _, body := s.do(http.MethodPost, "/api/import/mines", []byte{9, 9, 0, 1, 9, 9})
	if refusal := decode[protocol.Error](body); status != 400 || refusal.Code != protocol.BadFile || refusal.Reason != "mine_off_board" ||
		!strings.Contains(refusal.Message, "off the 9×9 board") {
		t.Errorf("got %d %s", status, body)
	}
	_, err := s.player("Ada").Solo(s.ctx, protocol.Settings{Game: "mines", Puzzle: []byte(`{"width":5,"height":5,"mines":17}`)})
	if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Reason != "too_many_mines" || refusal.Most != 16 {
		t.Errorf("got %#v", err)
	}
}
