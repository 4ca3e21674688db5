package server

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room"
)

func TestTeamsWithBotsLeaveAResultThatVerifiesAndReplays(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, protocol.Settings{
		Game: "maze", Puzzle: []byte(`{"size":4}`), Play: protocol.PlayTeams, Lives: 9, CountdownMs: new(int64(0)),
	})).Code
	must(lin.Join(s.ctx, code, protocol.Player))
	for range 4 {
		check(t, ada.Do(s.ctx, &protocol.AddBot{Strength: protocol.Hard}))
	}
	check(t, ada.Start(s.ctx))
	ended := must(client.Await[*protocol.Ended](s.ctx, lin))

	path := "/api/results/" + ended.Result
	_, _, body := s.get(path)
	result := decode[protocol.Result](body)
	check(t, room.Verify(games, &result))
	own, _ := result.StandingOf(lin.Player())
	if own.Team != 2 || own.Status != protocol.Finished || own.Share != 0 || len(result.Standings) != 6 || result.Standings[5].Rank != 2 {
		t.Errorf("got %+v", result.Standings)
	}
	_, _, body = s.get(path + "/replay")
	if tracks := decode[protocol.Replay](body).Tracks; len(tracks) != 2 || tracks[result.Standings[0].Player].Frames[0].Player == "" {
		t.Errorf("got %s", body)
	}
	if status, _, body := s.get(path + "/review/" + lin.Player()); status != http.StatusOK {
		t.Errorf("the review gave %s", body)
	}
	if _, _, body = s.get("/api/players/" + lin.Player()); decode[protocol.Profile](body).Stats[0].Timed != 0 {
		t.Errorf("a shared board has set a time: %s", body)
	}
}

func TestClassroomsResultIsOpenOnlyToItsRoom(t *testing.T) {
	s := newSite(t)
	teacher, pupil, stranger := s.player("Ms Grace"), s.dial(client.Options{Name: "Zebedee"}), s.player("Eve")
	code := must(teacher.Create(s.ctx, protocol.Settings{Game: "maze", CountdownMs: new(int64(0))})).Code
	check(t, teacher.Do(s.ctx, &protocol.Access{Classroom: new(true)}))
	must(teacher.Join(s.ctx, code, protocol.Spectator))
	if seen := must(json.Marshal(must(pupil.Join(s.ctx, code, protocol.Player)))); strings.Contains(string(seen), "Zebedee") {
		t.Errorf("the room shows %s", seen)
	}
	check(t, teacher.Start(s.ctx))
	check(t, teacher.Do(s.ctx, &protocol.EndRound{}))
	ended := must(client.Await[*protocol.Ended](s.ctx, pupil))

	for reader, want := range map[string]int{teacher.Token(): 200, pupil.Token(): 200, stranger.Token(): 403, "": 403} {
		for _, route := range []string{"", "/replay", "/review/" + pupil.Player()} {
			if status, _, body := s.get("/api/results/"+ended.Result+route, "Authorization", "Bearer "+reader); status != want || strings.Contains(string(body), "readers") {
				t.Errorf("%q gave %d, want %d: %.200s", route, status, want, body)
			}
		}
		for _, path := range []string{"/api/players/" + pupil.Player(), "/api/players/" + pupil.Player() + "/results", "/api/challenges/" + ended.Challenge + "/tries"} {
			listed := reader == pupil.Token() && !strings.HasSuffix(path, "tries")
			if _, _, body := s.get(path, "Authorization", "Bearer "+reader); strings.Contains(string(body), ended.Standings[0].Name) != listed {
				t.Errorf("%s gave %s", path, body)
			}
		}
	}
}

func TestNewcomerWaitsUntilTheHostLetsThemIn(t *testing.T) {
	s := newSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	check(t, ada.Do(s.ctx, &protocol.Access{Admit: new(true)}))
	if _, err := lin.Join(s.ctx, code, protocol.Player); err == nil || !strings.Contains(err.Error(), "one by one") {
		t.Fatalf("got %v", err)
	}
	knock := s.awaitRoom(ada, func(r *protocol.Room) bool { return len(r.Knocks) == 1 }).Knocks[0]
	check(t, ada.Do(s.ctx, &protocol.Admit{Player: knock.Player, Admitted: true}))
	if members := must(lin.Join(s.ctx, code, protocol.Player)).Members; knock.Name != "Lin" || len(members) != 2 {
		t.Errorf("%+v knocked, and the members are %+v", knock, members)
	}
}

func TestThoseLeftAloneInQuickRacesAreMatched(t *testing.T) {
	s := ownSite(t)
	var left []*client.Client
	var codes []string
	for range 2 {
		stays, goes := s.player("Ada"), s.player("Lin")
		codes = append(codes, must(stays.Quick(s.ctx, "maze")).Code)
		must(goes.Quick(s.ctx, "maze"))
		must(client.Await[*protocol.Started](s.ctx, stays))
		check(t, goes.Leave(s.ctx))
		left = append(left, stays)
	}
	for _, c := range left {
		check(t, c.Resign(s.ctx))
		must(client.Await[*protocol.Ended](s.ctx, c))
	}
	if codes[0] == codes[1] || must(left[0].Quick(s.ctx, "maze")).Code != codes[1] || must(left[1].Quick(s.ctx, "maze")).Code != codes[1] {
		t.Error("the two did not end up in the second one's room")
	}
	must(client.Await[*protocol.Started](s.ctx, left[1]))
}

func TestWatchCodeShowsARoomAndNeverItsCode(t *testing.T) {
	s := newSite(t)
	ada, eve := s.player("Ada"), s.player("Eve")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	check(t, ada.Do(s.ctx, &protocol.Chat{Text: "join " + code + ", <" + strings.ToLower(code) + "\\ or BBBBBB"}))
	_, _, body := s.get("/api/rooms/" + strings.ToLower(code) + "/watch")
	watch := decode[struct{ Code string }](body).Code

	check(t, ada.Do(s.ctx, &protocol.Access{Password: new("fish")}))
	_, locked := eve.Join(s.ctx, watch, "")
	check(t, ada.Do(s.ctx, &protocol.Access{Password: new("")}))
	_, asPlayer := eve.Join(s.ctx, watch, protocol.Player)
	_, own := ada.Join(s.ctx, watch, "")
	room := must(eve.Join(s.ctx, "https://example.com/w/"+watch, ""))
	seen := string(must(json.Marshal([]any{locked, asPlayer, room})))
	if locked == nil || asPlayer == nil || own == nil || strings.Contains(strings.ToUpper(seen), code) || strings.Contains(seen, "BBBBBB") || room.Code != watch || room.Members[1].Role != protocol.Spectator {
		t.Errorf("got %v for the host, and %s", own, seen)
	}
	if joined := must(eve.Join(s.ctx, code, protocol.Player)); joined.Code != code {
		t.Errorf("with the code itself, it is given as %s", joined.Code)
	}
}
