package server

import (
	"strings"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
)

func TestBotEntersALockedRoomRacesAndLeavesNoRecords(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	must(ada.Create(s.ctx, protocol.Settings{Game: "mines", Puzzle: []byte(`{"level":"expert","noGuess":true}`), OnMine: protocol.OnMinePenalty, CountdownMs: new(int64(0))}))
	check(t, ada.Do(s.ctx, &protocol.Access{Locked: new(true)}))
	check(t, ada.Do(s.ctx, &protocol.AddBot{Strength: protocol.Hard}))
	bot := s.awaitRoom(ada, func(r *protocol.Room) bool { return len(r.Members) == 2 && r.Members[1].Ready }).Members[1]
	check(t, ada.Start(s.ctx))
	check(t, ada.Resign(s.ctx))
	if moved := must(client.Await[*protocol.Moved](s.ctx, ada)); moved.Player != protocol.Common || !bot.Bot || bot.Strength != protocol.Hard {
		t.Fatalf("got %+v from %+v", moved, bot)
	}
	check(t, ada.Do(s.ctx, &protocol.Remove{Player: bot.Player}))
	ended := s.ended(ada)
	standing, _ := ended.StandingOf(bot.Player)
	tries := fetch[protocol.Table](s, "/api/challenges/"+ended.Challenge+"/tries", bearer(ada)...).Rows
	if !standing.Bot || len(tries) != 1 || len(fetch[protocol.Profile](s, "/api/players/"+bot.Player).Stats) != 0 {
		t.Errorf("got %+v and the tries %+v", standing, tries)
	}
	check(t, ada.Do(s.ctx, &protocol.AddBot{Strength: protocol.Easy})) // still there when the server stops
}

func TestQuickRacePutsStrangersTogetherByGame(t *testing.T) {
	s := newSite(t)
	must(s.player("Private").Create(s.ctx, protocol.Settings{Game: "maze"}))
	var arriving sync.WaitGroup
	for i := range 12 {
		c := s.player("Stranger")
		arriving.Go(func() { must(c.Quick(s.ctx, []string{"maze", "mines"}[i/10])) })
	}
	arriving.Wait()
	got := map[string][]int{}
	for _, listing := range fetch[struct{ Rooms []protocol.Listing }](s, "/api/rooms").Rooms {
		got[listing.Game] = append(got[listing.Game], listing.Players)
	}
	if len(got["maze"]) != 2 || got["maze"][0] != 8 || got["maze"][1] != 2 || len(got["mines"]) != 1 || got["mines"][0] != 2 {
		t.Fatalf("got %v", got)
	}
}

func TestChatIsOneCleanLineAndNeverCutSilently(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	must(ada.Create(s.ctx, protocol.Settings{Game: "maze"}))
	if err := ada.Do(s.ctx, &protocol.Chat{Text: strings.Repeat("é", clean.MaxChat+1)}); codeOf(err) != protocol.BadMessage {
		t.Errorf("a long line gave %v", err)
	}
	check(t, ada.Do(s.ctx, &protocol.Chat{Text: " <b>go\n\u202ego</b> "}))
	if said := must(client.Await[*protocol.Said](s.ctx, ada)).Lines; len(said) != 1 || said[0].Text != "<b>go go</b>" {
		t.Errorf("got %+v", said)
	}
}

func TestInvitationsUnfurlAndScan(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{LANAddress: "http://192.168.1.2:8080"})
	if _, _, page := s.get("/r/%3Cb%3E"); !strings.Contains(string(page), `"og:title" content="Join my race`) || strings.Contains(string(page), "<b>") {
		t.Errorf("got %s", page)
	}
	if status, header, _ := s.get("/qr.svg?link=http://example.com/r/BCDFGH"); status != 200 || header.Get("Content-Type") != "image/svg+xml" {
		t.Errorf("got %d, %v", status, header)
	}
	if status, _, _ := s.get("/qr.svg?link=http" + strings.Repeat("x", 300)); status != 400 {
		t.Errorf("a long link gave %d", status)
	}
	for host, want := range map[string]string{"localhost:8080": "http://192.168.1.2:8080", "games.example": ""} {
		r, _, err := dialRaw(s.ctx, s.url, &websocket.DialOptions{Host: host})
		check(t, err)
		if got := r.ask(`{"id":1,"type":"hello"}`).(*protocol.Welcome).LAN; got != want {
			t.Errorf("%s was told %q", host, got)
		}
		_ = r.CloseNow()
	}
	if pictures := fetch[map[string]string](s, "/flags/regions/world"); len(pictures) != 131 {
		t.Errorf("World has %d pictures", len(pictures))
	}
}
