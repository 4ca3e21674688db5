package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/moderation"
	"github.com/flagrace/flagrace/room/internal/race"
	"github.com/flagrace/flagrace/room/operator"
)

func (s *testSite) listedEvents() (names []string) {
	for _, e := range fetch[map[string][]protocol.EventSummary](s, "/api/events")["listed"] {
		names = append(names, e.Name+": "+e.About)
	}
	slices.Sort(names)
	return names
}

func TestEventsWordsAreJudgedInTheWritersLanguageAndStayListed(t *testing.T) {
	s := ownSite(t)
	boss := s.player("Boss")
	create := func(language, about string) (refused string) {
		plan := fmt.Appendf(nil, `{"name":"Cup","about":%q,"format":"swiss","listed":true,%s}`, about, quickMines)
		_, _, body := s.do(http.MethodPost, "/api/events", plan, append(bearer(boss), "Accept-Language", language)...)
		return decode[protocol.Error](body).Detail
	}
	got := []string{create("fr-CH, en;q=0.8", "En cas de retard"), create("pt-BR", "qua e sex às 19h"), create("", "Room A55"), create("en", "The Sex Pistols cup")}
	if fmt.Sprintf("%q", got) != `["" "" "" "Sex"]` {
		t.Errorf("the refused words are %q", got)
	}
	s.signIn().act(`{"kind":"site","site":{"allowed":["Sex Pistols"]}}`)
	s.stop()
	s = startSite(t, s.dir, Config{})
	create("en", "The Sex Pistols cup")
	if got := strings.Join(s.listedEvents(), "|"); got != "Cup: En cas de retard|Cup: Room A55|Cup: The Sex Pistols cup|Cup: qua e sex às 19h" {
		t.Errorf("the list has %s", got)
	}
}

func TestOrganisersEraseTakesTheirWordsAndLeavesTheReport(t *testing.T) {
	s := ownSite(t)
	eve, admin := s.player("Eve"), s.signIn()
	path, entrants := s.event(eve, `{"name":"Nasty cup","about":"Nasty","format":"swiss","listed":true,`+quickMines+`}`, 2)
	id := strings.TrimPrefix(path, "/api/events/")
	s.do(http.MethodPost, "/api/reports", fmt.Appendf(nil, `{"kind":"event","event":%q}`, id), bearer(entrants[0])...)
	if s.erase(entrants[1]); len(s.listedEvents()) != 1 {
		t.Error("an entrant's erasure took the event off the list")
	}
	s.erase(eve)
	if _, _, page := s.get(path); strings.Contains(string(page), "Nasty") || s.listedEvents() != nil {
		t.Errorf("the list has %v, and the page %s", s.listedEvents(), page)
	}
	reports := fetch[overview](s, "/api/admin", admin.header...).Reports
	if len(reports) != 1 || reports[0].Event != id || reports[0].Name != "Nasty cup" || reports[0].Player != "" {
		t.Fatalf("got %+v", reports)
	}
	if left := admin.act(`{"kind":"dismiss","target":%q}`, reports[0].ID).Reports; len(left) != 0 {
		t.Errorf("got %+v", left)
	}
}

func TestRemovingOneRunLeavesARaceThatVerifies(t *testing.T) {
	s := ownSite(t)
	settings, solution := challenge[mines.Solution](mines.Game, `{"level":"beginner"}`)
	racers, admin := []*client.Client{s.player("Eve"), s.player("Ada"), s.player("Lin")}, s.signIn()
	code := must(racers[0].Create(s.ctx, settings)).Code
	for _, c := range racers[1:] {
		must(c.Join(s.ctx, code, ""))
	}
	check(t, racers[0].Start(s.ctx))
	for _, c := range racers {
		must(client.Await[*protocol.Started](s.ctx, c))
		s.sweep(c, solution.Layout)
	}
	id := s.ended(racers[0]).Result
	command := func(everyone bool) error {
		return operator.Do(s.ctx, s.store, games, operator.Order{Kind: "removeResult", Target: id, Everyone: everyone}, nil)
	}
	if err := command(false); err == nil || !strings.Contains(err.Error(), "for all 3") {
		t.Errorf("removing the whole race unconfirmed gave %v", err)
	}
	admin.act(`{"kind":"removeRun","target":"%s/%s"}`, id, racers[0].Player())
	check(t, race.Verify(games, must(s.store.Result(uuid.MustParse(id)))))
	var got []string
	for _, standing := range fetch[protocol.Replay](s, "/api/results/"+id+"/replay").Result.Standings {
		got = append(got, fmt.Sprint(standing.Rank, standing.Name))
	}
	for _, c := range racers {
		for _, summary := range fetch[protocol.Profile](s, "/api/players/"+c.Player(), bearer(c)...).Recent {
			got = append(got, fmt.Sprint(summary.Standing.Rank, summary.Standing.Name))
		}
	}
	if fmt.Sprint(got) != "[1Ada 2Lin 3 1Ada 2Lin]" {
		t.Errorf("the standings and the histories are %v", got)
	}
	check(t, command(true))
	s.expectRefusal("/api/results/"+id, protocol.NotFound)
}

func TestRemovingARunOfADuelTakesTheDuelBack(t *testing.T) {
	s := ownSite(t)
	eve, ada := s.player("Eve"), s.player("Ada")
	_, result := s.duel(eve, ada)
	s.signIn().act(`{"kind":"removeRun","target":"%s/%s"}`, result, eve.Player())
	s.eventually("both are back at 1500", func() bool { return s.rating(ada).Rating == 1500 && s.rating(eve).Rating == 1500 })
}

func TestSavingTheSiteKeepsWhatWasSavedElsewhere(t *testing.T) {
	s := ownSite(t)
	admin := s.signIn()
	const old = `{"name":"Club","notice":"Old","words":["one","two"],"allowed":[]}`
	admin.act(`{"kind":"site","site":%s}`, old)
	admin.act(`{"kind":"site","was":%s,"site":{"name":"Club","notice":"New","words":["two","three"],"allowed":["five"]}}`, old)
	got := admin.act(`{"kind":"site","was":%s,"site":{"name":"Ours","notice":"Old","words":["one","four"],"allowed":[]}}`, old).Settings.Site
	if want := (moderation.Site{Name: "Ours", Notice: "New", Words: []string{"four", "three"}, Allowed: []string{"five"}}); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("got %+v", got)
	}
	_, _, body := s.do(http.MethodPost, "/api/admin/acts", []byte(`{"kind":"site","was":`+old+`,"site":{"name":"Club","notice":"Old, edited"}}`), admin.header...)
	if decode[protocol.Error](body).Reason != "site_changed" || fetch[map[string]string](s, "/api/site")["notice"] != "New" {
		t.Errorf("editing the same notice gave %s", body)
	}
}

func TestHeldDailyTryShowsItsReasonsAndReplayToTheOperatorAlone(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{})
	eve, admin := s.player("Eve"), s.signIn()
	id := s.scriptOn(eve, protocol.Settings{Game: "mines", Daily: true}).Result
	if held := fetch[overview](s, "/api/admin", admin.header...).Held; len(held) != 1 || len(held[0].Doubts) == 0 {
		t.Errorf("got %+v", held)
	}
	if replay := fetch[struct{ Replay protocol.Replay }](s, "/api/admin/held/"+id, admin.header...).Replay; len(replay.Tracks[eve.Player()].Frames) == 0 {
		t.Errorf("got %+v", replay)
	}
	s.expectRefusal("/api/admin/held/"+id, protocol.BadToken, bearer(eve)...)
	s.expectRefusal("/api/admin/backup", protocol.BadToken, bearer(eve)...)
	s.expectFile("/api/admin/backup", admin.header...)
	if held := fetch[struct{ HoldMs int64 }](s, "/api/site/backups").HoldMs; held != (7 * 24 * time.Hour).Milliseconds() {
		t.Errorf("backups hold erased data for %d ms", held)
	}
	s.expectRefusal("/api/results/"+id+"/replay", protocol.Closed, bearer(eve)...)
	day := "/api/daily/mines?player=" + eve.Player()
	if !fetch[protocol.DailyTable](s, day, bearer(eve)...).Held || fetch[protocol.DailyTable](s, day).Held {
		t.Error("its owner, and nobody else, should be told that the try is held")
	}
	admin.act(`{"kind":"approve","target":%q}`, id)
	s.expectRefusal("/api/admin/held/"+id, protocol.NotFound, admin.header...)
	s.expectAnswered("held")
}

func TestAnnouncementEndsWithTheRestartOrItsTime(t *testing.T) {
	s := ownSite(t)
	admin := s.signIn()
	admin.act(`{"kind":"site","site":{"name":"Club"}}`)
	if admin.act(`{"kind":"announce","minutes":60}`).Settings.RestartAt == 0 {
		t.Error("no restart is announced")
	}
	s.stop()
	var skipped atomic.Int64
	s = startSite(t, s.dir, Config{WallClock: func() time.Time { return aboutNoon().Add(time.Duration(skipped.Load())) }})
	ada, admin := s.player("Ada"), s.signIn()
	told := func() int64 { return must(client.Await[*protocol.Site](s.ctx, ada)).RestartAt }
	if told() != 0 || fetch[overview](s, "/api/admin", admin.header...).Settings.RestartAt != 0 {
		t.Error("the announcement outlives the restart")
	}
	if admin.act(`{"kind":"announce","minutes":1}`); told() == 0 {
		t.Error("the next restart is not announced")
	}
	if skipped.Store(int64(2 * time.Minute)); told() != 0 {
		t.Error("the announcement outlives its time")
	}
}

func TestDuelIsNotRatedIfARoundIsRemovedInItsMiddle(t *testing.T) {
	s := ownSite(t)
	eve, ada := s.player("Eve"), s.player("Ada")
	must(eve.Duel(s.ctx, "mines"))
	must(ada.Duel(s.ctx, "mines"))
	started := must(client.Await[*protocol.Started](s.ctx, eve))
	must(client.Await[*protocol.Started](s.ctx, ada))
	must(ada.Mark(s.ctx, 0, "flag"))
	s.deduce(eve, started.Boards[eve.Player()])
	s.signIn().act(`{"kind":"removeResult","target":%q}`, s.ended(ada).Result)
	check(t, ada.Leave(s.ctx))
	s.awaitRoom(eve, func(r *protocol.Room) bool { return r.Match.Outcome != nil && r.Match.Outcome.Unrated == "removed" })
	if got := s.rating(eve); got.Rating != 1500 || got.Deviation != 350 || got.Duels != 0 {
		t.Errorf("the winner has %+v", got)
	}
}
