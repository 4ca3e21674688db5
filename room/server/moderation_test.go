package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/clean"
	"github.com/flagrace/flagrace/room/internal/clock"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/storage"
)

func TestReportMadeByAWatchCodeDoesNotExportTheRoomsOwn(t *testing.T) {
	s := ownSite(t)
	ada, eve := s.player("Ada"), s.player("Eve")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	watch := fetch[map[string]string](s, "/api/rooms/"+code+"/watch")["code"]
	must(eve.Join(s.ctx, watch, ""))
	s.do(http.MethodPost, "/api/reports", fmt.Appendf(nil, `{"kind":"name","room":%q,"player":%q}`, watch, eve.Player()), bearer(eve)...)
	if _, _, export := s.get("/api/me/results", bearer(eve)...); !strings.Contains(string(export), `"kind":"name"`) || strings.Contains(string(export), code) {
		t.Errorf("room %s: %s", code, export)
	}
}

func TestScriptsDailyTryHasNoRowUntilItIsApproved(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{})
	eve, admin, today := s.player("Eve"), s.signIn(), protocol.DailyOn(aboutNoon()).Date
	ended := s.scriptOn(eve, protocol.Settings{Game: "mines", Daily: true})
	path := "/api/daily/mines?date=" + today + "&player=" + eve.Player()
	if day := fetch[protocol.DailyTable](s, path, bearer(eve)...); ended.Standings[0].Unranked != "held" || len(day.Rows) != 0 || day.Own != nil || !day.Tried {
		t.Fatalf("got %+v and %+v", ended.Standings, day)
	}
	check(t, s.store.ExpireUnranked(s.ctx, aboutNoon().Add(time.Hour)))
	admin.act(`{"kind":"approve","target":%q}`, ended.Result)
	run := must(s.store.Result(uuid.MustParse(ended.Result))).Standings[0]
	if day := fetch[protocol.DailyTable](s, path); len(day.Rows) != 1 || day.Own.Result != ended.Result || run.Ranked || run.Unranked != "daily" {
		t.Errorf("got %+v and %+v", day, run)
	}
	check(t, s.store.Check())
}

func TestOnePlayersHeldRunsDoNotBuryAnothers(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{})
	ada, eve, admin := s.player("Ada"), s.player("Eve"), s.signIn()
	run := string(must(json.Marshal(must(s.store.Result(uuid.MustParse(s.script(ada).Result))))))
	for range 101 {
		copied := decode[protocol.Result]([]byte(strings.ReplaceAll(run, ada.Player(), eve.Player())))
		copied.Result = newResultID()
		check(t, s.store.Save(s.ctx, &copied))
	}
	if held := fetch[overview](s, "/api/admin", admin.header...).Held; len(held) != 4 || held[3].Player != ada.Player() {
		t.Errorf("got %+v", held)
	}
	if held := admin.act(`{"kind":"ban","target":%q}`, eve.Player()).Held; len(held) != 1 || held[0].Player != ada.Player() {
		t.Errorf("after the ban, got %+v", held)
	}
}

func TestBansAndBlockedWordsReachEvents(t *testing.T) {
	s := ownSite(t)
	boss, eve, admin := s.player("Boss"), s.player("Eve"), s.signIn()
	path := "/api/events/" + s.post(boss, "/api/events", `{"name":"Snape cup","format":"swiss","listed":true,`+quickMines+`}`).ID
	s.post(eve, "/api/events", `{"name":"Eve's cup","format":"swiss","listed":true,`+quickMines+`}`)
	s.post(eve, path+"/entrants", `{"name":"Eve"}`)
	for _, name := range []string{"Snape", "Ada"} {
		s.post(s.player(name), path+"/entrants", `{"name":"`+name+`"}`)
	}
	s.post(boss, path+"/start", "")
	seen := func() string {
		e, listed := fetch[protocol.Event](s, path), fetch[map[string][]protocol.EventSummary](s, "/api/events")["listed"]
		own := e.Standings[slices.IndexFunc(e.Standings, func(l protocol.EventStanding) bool { return l.Player == eve.Player() })]
		_, _, sheet := s.get(path + "/csv")
		named := slices.ContainsFunc(e.Standings, func(l protocol.EventStanding) bool { return l.Name == "Snape" })
		if named != strings.Contains(string(sheet), "Snape") {
			t.Errorf("the spreadsheet differs: %s", sheet)
		}
		return fmt.Sprintf("%q, %s %s, Snape %t, %d listed", e.Name, own.Name, own.Status, named, len(listed))
	}
	for _, step := range [][2]string{
		{`{"kind":"ban","target":"` + eve.Player() + `"}`, `"Snape cup", Player withdrawn, Snape true, 1 listed`},
		{`{"kind":"blockName","target":"Snape"}`, `"", Player withdrawn, Snape false, 0 listed`},
		{`{"kind":"unban","target":"` + eve.Player() + `"}`, `"", Eve withdrawn, Snape false, 1 listed`},
	} {
		_, header, _ := s.get(path)
		admin.act("%s", step[0])
		if status, _, _ := s.get(path, "If-None-Match", header.Get("ETag")); status != http.StatusOK || seen() != step[1] {
			t.Errorf("after %s: %d, %s", step[0], status, seen())
		}
	}
}

func TestBlockedNamesLeaveListedRooms(t *testing.T) {
	s := ownSite(t)
	snape, ada, admin := s.player("Snape"), s.player("Ada"), s.signIn()
	must(ada.Join(s.ctx, must(snape.Create(s.ctx, protocol.Settings{Game: "maze"})).Code, ""))
	check(t, snape.Do(s.ctx, &protocol.RenameMember{Player: ada.Player(), Name: "sh1t"}))
	check(t, snape.Do(s.ctx, &protocol.Access{Listed: new(true)}))
	if err := snape.Do(s.ctx, &protocol.RenameMember{Player: ada.Player(), Name: "f u c k"}); codeOf(err) != protocol.NotAllowed {
		t.Errorf("got %v", err)
	}
	admin.act(`{"kind":"blockName","target":"Snape"}`)
	s.awaitRoom(ada, func(r *protocol.Room) bool { return r.Listed && r.Members[0].Name != "Snape" })
	check(t, snape.Do(s.ctx, &protocol.HandOver{Player: ada.Player()}))
	if rooms := fetch[map[string][]protocol.Listing](s, "/api/rooms")["rooms"]; len(rooms) != 1 || rooms[0].Host != clean.Unnamed {
		t.Errorf("got %+v", rooms)
	}
}

func TestGhostHasItsPublicNameAndGoesWithABan(t *testing.T) {
	s := ownSite(t)
	eve, admin := s.player("sh1t"), s.signIn()
	settings := protocol.Settings{Game: "mines", Ghost: &protocol.Run{Result: s.script(eve).Result, Player: eve.Player()}}
	if racers := string(must(json.Marshal(must(s.player("Ada").Solo(s.ctx, settings)).Racers))); !strings.Contains(racers, `"`+clean.Unnamed+`"`) {
		t.Errorf("got %s", racers)
	}
	admin.act(`{"kind":"ban","target":%q}`, eve.Player())
	if _, err := s.player("Lin").Solo(s.ctx, settings); codeOf(err) != protocol.NoSuchGhost {
		t.Errorf("got %v", err)
	}
}

func TestBarsAndTheLogAreDeletedOnceTheyAreOld(t *testing.T) {
	s := ownSite(t)
	eve, desk := s.player("Eve"), moderation.Desk{Store: s.store, Clock: clock.New(aboutNoon)}
	check(t, desk.Bar(s.ctx, storage.Ban{BarUntil: aboutNoon().Add(time.Hour).UnixMilli()}, "203.0.113.9/32"))
	s.signIn().act(`{"kind":"ban","target":%q,"hours":1}`, eve.Player())
	_, _ = client.Await[*protocol.Ended](s.ctx, eve)
	for _, step := range []struct {
		later          time.Duration
		barred, logged bool
	}{{0, true, true}, {2 * time.Hour, false, true}, {366 * 24 * time.Hour, false, false}} {
		check(t, desk.Tidy(s.ctx, aboutNoon().Add(step.later)))
		if barred, log := desk.Barred("203.0.113.9/32"), must(desk.Entries()); desk.Barred("127.0.0.1/32") || barred != step.barred || len(log) > 0 != step.logged {
			t.Errorf("%v later: %t and %+v", step.later, barred, log)
		}
	}
}

func TestRoomsOwnLimitsAreCountedAmongTheRefusals(t *testing.T) {
	s := ownSite(t)
	ada, admin := s.player("Ada"), s.signIn()
	must(ada.Create(s.ctx, protocol.Settings{Game: "maze"}))
	refused := 0
	for range 20 {
		if ada.Do(s.ctx, &protocol.Chat{Text: "hi"}) != nil {
			refused++
		}
	}
	if counted := fetch[overview](s, "/api/admin", admin.header...).Nodes[0].Refusals; refused == 0 || counted["too many lines"] != refused {
		t.Errorf("%d lines were refused, and the page has %v", refused, counted)
	}
}

func TestBlankedEventLeavesTheListAndStillHidesBlockedNames(t *testing.T) {
	s := ownSite(t)
	boss, admin := s.player("Boss"), s.signIn()
	id := s.post(boss, "/api/events", `{"name":"Cup","format":"swiss","listed":true,`+quickMines+`}`).ID
	s.post(s.player("Zorblat"), "/api/events/"+id+"/entrants", `{"name":"Zorblat"}`)
	admin.act(`{"kind":"blockName","target":"Zorblat"}`)
	admin.act(`{"kind":"blankEvent","target":%q}`, id)
	if e := fetch[protocol.Event](s, "/api/events/"+id); e.Name != "" || e.Standings[0].Name != clean.Unnamed {
		t.Errorf("got %+v", e)
	}
	if listed := fetch[map[string][]protocol.EventSummary](s, "/api/events")["listed"]; len(listed) != 0 {
		t.Errorf("the list has %+v", listed)
	}
}
