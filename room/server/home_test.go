package server

import (
	"html"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
)

var previewTag = regexp.MustCompile(`<meta property="og:(\w+)" content="([^"]*)">`)

func (s *testSite) preview(path string, headers ...string) map[string]string {
	_, _, page := s.get(path, headers...)
	tags := map[string]string{}
	for _, tag := range previewTag.FindAllStringSubmatch(string(page), -1) {
		tags[tag[1]] = html.UnescapeString(tag[2])
	}
	return tags
}

func TestPreviewNamesTheHostOnlyOfARoomThatIsOpenToItsLink(t *testing.T) {
	s := newSite(t)
	ada := s.player(`Ada "<b>"`)
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	open := s.preview("/r/" + code)
	if open["title"] != `Ada "<b>" invites you to a race · Flagrace` || !strings.HasPrefix(open["description"], "Flag maze") {
		t.Errorf("got %q", open)
	}
	if got := s.preview("/r/"+code, "Accept-Language", "de-CH,en;q=0.5")["title"]; !strings.Contains(got, "lädt dich") {
		t.Errorf("in German: %q", got)
	}
	_, picture, _ := strings.Cut(open["image"], "/assets/")
	if status, header, _ := s.get("/assets/" + picture); !strings.HasPrefix(open["image"], "http://") || status != 200 || header.Get("Content-Type") != "image/png" {
		t.Errorf("the picture %s gave %d", open["image"], status)
	}
	pageOf := func(code string) string {
		_, _, page := s.get("/r/" + code)
		return regexp.MustCompile(`//127[^/]*`).ReplaceAllString(string(page), "") // which differs between nodes
	}
	for _, access := range []protocol.Access{{Locked: new(true)}, {Locked: new(false), Admit: new(true)}, {Admit: new(false), Password: new("x")}, {Password: new(""), Classroom: new(true)}} {
		check(t, ada.Do(s.ctx, &access))
		if pageOf(code) != pageOf("BCDFGH") {
			t.Errorf("with %+v, the page differs from that of no room: %q", access, s.preview("/r/"+code))
		}
	}
}

func TestPreviewHasTheTimeToBeatButNothingOfAClassroom(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	settings, board := challenge[mines.Solution](mines.Game, `{"level":"beginner"}`)
	settings.CountdownMs = new(int64(0))
	for _, classroom := range []bool{false, true} {
		must(ada.Create(s.ctx, settings))
		check(t, ada.Do(s.ctx, &protocol.Access{Classroom: &classroom}))
		check(t, ada.Start(s.ctx))
		must(client.Await[*protocol.Started](s.ctx, ada))
		s.sweep(ada, board.Layout)
		ended := s.ended(ada)
		for path, named := range map[string]string{
			"/c/" + ended.Challenge + "?result=" + ended.Result + "&player=" + ada.Player(): `^Can you beat Ada’s \d+\.\d\d.s\?`, "/results/" + ended.Result: `^Watch Ada finish in \d`,
		} {
			for range 3 { // a page does not wait for its node to catch up, as these do
				s.get("/api/site")
			}
			got := s.preview(path)["title"]
			if classroom && strings.ContainsAny(got, "0123456789") || !classroom && !regexp.MustCompile(named).MatchString(got) {
				t.Errorf("classroom %v: %s has the title %q", classroom, path, got)
			}
		}
	}
}

func TestSeatWaitsOnlyForItsOwnPlayer(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	path := "/api/rooms/" + must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code + "/seat"
	waits := func(path string, c *client.Client) bool {
		return fetch[struct{ Waits bool }](s, path, bearer(c)...).Waits
	}
	if !waits(path, ada) || waits(path, lin) || waits("/api/rooms/BCDFGH/seat", ada) {
		t.Error("only Ada's own room waits for her")
	}
	solo := "/api/rooms/" + must(lin.Solo(s.ctx, protocol.Settings{Game: "maze"})).Code + "/seat"
	running := waits(solo, lin)
	check(t, lin.Resign(s.ctx))
	if s.ended(lin); !running || waits(solo, lin) {
		t.Error("a solo room waits while its game runs, and no longer")
	}
}

func TestStreakCountsDaysInARowUpToYesterday(t *testing.T) {
	s, step := steppedSite(t)
	ada := s.player("Ada")
	for day, want := range []struct {
		plays          bool
		streak, ticked int
	}{{true, 1, 1}, {true, 2, 1}, {false, 2, 0}, {false, 0, 0}, {true, 1, 1}} {
		if want.plays {
			must(ada.Solo(s.ctx, protocol.Settings{Game: "maze", Daily: true}))
			check(t, ada.Resign(s.ctx))
			s.ended(ada)
		}
		if got := fetch[protocol.Days](s, "/api/me/days", bearer(ada)...); got.Streak != want.streak || len(got.Today) != want.ticked {
			t.Errorf("day %d: got %+v, want %+v", day, got, want)
		}
		step(24 * time.Hour)
	}
}

func TestQuickRacePlaysTheChosenLevelUnlessSomeoneIsWaiting(t *testing.T) {
	s := ownSite(t)
	level := func(name, puzzle string) string {
		c := s.player(name)
		check(t, s.enter(c, &protocol.Quick{Game: "mines", Puzzle: []byte(puzzle)}))
		return fetch[struct{ Rooms []protocol.Listing }](s, "/api/rooms").Rooms[0].Category
	}
	if first, second := level("Ada", `{"level":"expert","noGuess":true}`), level("Lin", `{"level":"beginner"}`); first != "expert-noguess" || second != first {
		t.Errorf("got %s, and then %s", first, second)
	}
	if rooms := fetch[struct{ Rooms []protocol.Listing }](s, "/api/rooms").Rooms; len(rooms) != 1 {
		t.Errorf("got %+v", rooms)
	}
}
