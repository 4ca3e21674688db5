package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/storage"
)

func (s *testSite) post(c *client.Client, path, body string) protocol.Event {
	s.Helper()
	status, _, answer := s.do(http.MethodPost, path, []byte(body), bearer(c)...)
	if status != http.StatusOK {
		s.Fatalf("%s gave %s", path, answer)
	}
	return decode[protocol.Event](answer)
}

func (s *testSite) refused(c *client.Client, path, body, cause string) {
	s.Helper()
	if status, _, answer := s.do(http.MethodPost, path, []byte(body), bearer(c)...); status/100 != 4 || !strings.Contains(string(answer), cause) {
		s.Errorf("%s with %s gave %d %s", path, body, status, answer)
	}
}

// event makes one, enters so many players, and starts it.
func (s *testSite) event(boss *client.Client, plan string, count int) (path string, entrants []*client.Client) {
	path = "/api/events/" + s.post(boss, "/api/events", plan).ID
	for i := range count {
		entrants = append(entrants, s.player("Anyone"))
		s.post(entrants[i], path+"/entrants", fmt.Sprintf(`{"name":"=Entrant %d"}`, i+1))
	}
	s.post(boss, path+"/start", "")
	return path, entrants
}

// answerCall joins the room of a round, and returns its start.
func (s *testSite) answerCall(c *client.Client, round int) *protocol.Started {
	for {
		if calls := must(client.Await[*protocol.Called](s.ctx, c)).Calls; len(calls) > 0 && calls[0].Round == round {
			must(c.Join(s.ctx, calls[0].Room, ""))
			return must(client.Await[*protocol.Started](s.ctx, c))
		}
	}
}

func (s *testSite) answerCalls(entrants []*client.Client) []*protocol.Started {
	var coming sync.WaitGroup
	starts := make([]*protocol.Started, len(entrants))
	for i, c := range entrants {
		coming.Go(func() { starts[i] = s.answerCall(c, 1) })
	}
	coming.Wait()
	return starts
}

const quickMines = `"settings":{"game":"mines","puzzle":{"noGuess":true},"countdownMs":0}`

func TestHeatsStartTogetherOnOnePuzzleThatStaysClosedUntilTheLastEnds(t *testing.T) {
	s := newSite(t)
	boss := s.player("Boss")
	path, entrants := s.event(boss, `{"name":"Cup","format":"swiss","rounds":2,"breakMs":0,"listed":true,`+quickMines+`}`, 4)
	entrants[1], entrants[2] = entrants[2], entrants[1] // so that neighbours meet
	starts := s.answerCalls(entrants)
	if starts[0].Commitment != starts[3].Commitment || starts[0].StartsAt != starts[3].StartsAt || starts[0].Racers[0].Name[:8] != "=Entrant" {
		t.Fatalf("got %+v and %+v", starts[0], starts[3])
	}
	check(t, entrants[0].Resign(s.ctx))
	s.deduce(entrants[1], starts[1].Boards[entrants[1].Player()])
	first := s.ended(entrants[1])
	if s.expectRefusal("/api/results/"+first.Result+"/replay", protocol.Closed); first.Solution != nil {
		t.Error("the solution was sent while another heat raced")
	}
	sealed := s.copyOf("/api/results/" + first.Result)
	s.post(boss, path+"/acts", `{"kind":"pause"}`)
	s.deduce(entrants[2], starts[2].Boards[entrants[2].Player()])
	check(t, entrants[3].Resign(s.ctx))
	s.awaitRoom(entrants[1], func(r *protocol.Room) bool { return r.Ended != nil && r.Ended.Solution != nil })
	fetch[protocol.Replay](s, "/api/results/"+first.Result+"/replay")
	if status := sealed(); status != http.StatusOK {
		t.Errorf("the copy of the sealed result gave %d", status)
	}

	s.do(http.MethodPatch, path+"/entrants", []byte(`{"name":"First"}`), bearer(entrants[0])...)
	other := s.player("Boss's phone")
	s.refused(other, path+"/acts", `{"kind":"next"}`, "not_organiser")
	s.refused(other, path+"/organisers", `{"key":"guess"}`, "wrong_key")
	s.post(other, path+"/organisers", `{"key":"`+fetch[protocol.Event](s, path, bearer(boss)...).Key+`"}`)
	if next := s.post(other, path+"/acts", `{"kind":"next"}`); !slices.Equal(next.Pairings[2].Players, []string{entrants[2].Player(), entrants[1].Player()}) {
		t.Fatalf("got %+v", next.Pairings)
	}
	s.do(http.MethodDelete, path+"/entrants", nil, bearer(entrants[2])...)
	s.do(http.MethodDelete, "/api/me/results", nil, bearer(entrants[3])...)
	view := fetch[protocol.Event](s, path)
	if view.State != protocol.EventOver || view.Key != "" || view.Standings[0].Points != 2 || view.Standings[3].Name != "" || view.Standings[3].Player == entrants[3].Player() {
		t.Errorf("got %+v", view)
	}
	if _, _, sheet := s.get(path + "/csv"); !strings.Contains(string(sheet), "\r\n1,'=Entrant 3,,in,2,3,,,1,finished,") {
		t.Errorf("got %s", sheet)
	}
	_, headers, _ := s.get(path)
	if status, _, _ := s.get(path, "If-None-Match", headers.Get("ETag")); status != http.StatusNotModified {
		t.Errorf("asking again gave %d", status)
	}
	if _, _, export := s.get("/api/me/results", bearer(entrants[0])...); !strings.Contains(string(export), `"name":"Cup"`) {
		t.Errorf("the export is %.300s", export)
	}
	if lists := fetch[map[string][]protocol.EventSummary](s, "/api/events", bearer(other)...); len(lists["listed"]) != 1 || lists["own"][0].Entrants != 4 {
		t.Errorf("got %+v", lists)
	}
	s.do(http.MethodDelete, path, nil, bearer(boss)...)
	s.expectRefusal(path, protocol.NotFound)
	s.assignment(boss)
	s.expectAnswered("events")
}

func (s *testSite) assignment(teacher *client.Client) {
	path, pupils := s.event(teacher, `{"name":"Europe","format":"open","classroom":true,"settings":{"game":"maze","puzzle":{"region":"europe"},"countdownMs":0}}`, 2)
	code := fetch[protocol.Event](s, path, bearer(pupils[0])...).Own.Room
	if _, err := pupils[1].Join(s.ctx, code, ""); codeOf(err) != protocol.NotAllowed {
		s.Errorf("another pupil's try gave %v", err)
	}
	must(pupils[0].Join(s.ctx, code, ""))
	must(client.Await[*protocol.Started](s.ctx, pupils[0]))
	must(pupils[0].Move(s.ctx, "step", 1))
	_ = pupils[0].Resign(s.ctx) // unless that step has ended the try
	result := "/api/results/" + s.ended(pupils[0]).Result
	s.eventually("the try is used", func() bool { return fetch[protocol.Event](s, path, bearer(pupils[0])...).Own == nil })
	if borders := fetch[map[string][]any](s, path+"/borders", bearer(teacher)...)["borders"]; len(borders) != 1 {
		s.Errorf("got %v", borders)
	}
	s.expectRefusal(path+"/borders", protocol.NotAllowed, bearer(pupils[0])...)
	s.expectRefusal(result, protocol.NotAllowed, bearer(pupils[1])...)
	s.expectRefusal(result+"/replay", protocol.Closed, bearer(teacher)...)
	s.post(teacher, path+"/acts", `{"kind":"end"}`)
	fetch[protocol.Replay](s, result+"/replay", bearer(teacher)...)
	if _, _, body := s.do(http.MethodPost, path+"/practice", nil, bearer(pupils[1])...); decode[protocol.Settings](body).Challenge == "" {
		s.Errorf("got %s", body)
	}
}

func TestBadEventIsRefusedWithItsCause(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{EventsPerDay: 1}})
	boss := s.player("Boss")
	for body, cause := range map[string]string{
		`{`: "JSON", `{"name":7}`: "name", `{"name":"a","break_ms":1}`: "break_ms", `{"name":"a","format":"swiss"}`: "need a game",
		`{"name":"` + strings.Repeat("a", 61) + `"}`: "60", `{"name":"a","format":"swiss","settings":{"game":"maze","play":"coop"}}`: "leave out play",
	} {
		s.refused(boss, "/api/events", body, cause)
	}
	plan := `{"name":"a","format":"swiss",` + quickMines + `}`
	s.refused(boss, "/api/events/"+s.post(boss, "/api/events", plan).ID+"/start", "", "two entrants")
	s.refused(boss, "/api/events", plan, "1 events a day")
}

func TestSeriesOutlastsItsRoomAndGoesWithItsPlayers(t *testing.T) {
	s := ownSite(t)
	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, decode[struct{ Settings protocol.Settings }]([]byte(`{`+quickMines[:len(quickMines)-1]+`,"series":{"wins":1}}}`)).Settings)).Code
	must(lin.Join(s.ctx, code, ""))
	check(t, ada.Start(s.ctx))
	s.deduce(ada, must(client.Await[*protocol.Started](s.ctx, ada)).Boards[ada.Player()])
	check(t, lin.Leave(s.ctx))
	path := "/api/events/" + s.awaitRoom(ada, func(r *protocol.Room) bool { return r.Event != "" }).Event
	check(t, ada.Leave(s.ctx))
	if kept := fetch[protocol.Event](s, path); kept.State != protocol.EventOver || kept.Standings[0].Name != "Ada" || kept.Standings[0].Wins != 1 || kept.Pairings[0].Result == "" {
		t.Errorf("got %+v", kept)
	}
	s.erase(ada)
	s.erase(lin)
	if left := must(s.store.Documents(storage.Span{})); len(left) != 2 || strings.Count(fmt.Sprint(left), "{erased/") != 2 {
		t.Errorf("%s is left", left)
	}
}

// BenchmarkLargestRound reports how far apart the first and the last of 512 entrants hear "go", in ticks.
func BenchmarkLargestRound(b *testing.B) {
	s := startSite(b, b.TempDir(), Config{NoRateLimits: true})
	var spread time.Duration
	for b.Loop() {
		_, entrants := s.event(s.player("Boss"), `{"name":"Cup","format":"swiss","settings":{"game":"mines","puzzle":{"level":"expert","noGuess":true}}}`, 512)
		var coming sync.WaitGroup
		heard := make([]time.Time, len(entrants))
		for i, c := range entrants {
			coming.Go(func() {
				s.answerCall(c, 1)
				heard[i] = time.Now()
			})
		}
		coming.Wait()
		spread = max(spread, slices.MaxFunc(heard, time.Time.Compare).Sub(slices.MinFunc(heard, time.Time.Compare)))
	}
	b.ReportMetric(spread.Seconds()/0.1, "ticks-apart")
}
