package server

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine/mines"
	"github.com/flagrace/flagrace/engine/mines/solver"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/operator"
	"github.com/flagrace/flagrace/storage"
)

// signedIn is an operator on the admin page.
type signedIn struct {
	*testSite
	header []string
}

func (s *testSite) signIn() signedIn {
	var link strings.Builder
	check(s.TB, operator.Do(s.ctx, s.store, games, operator.Order{Kind: "link"}, &link))
	_, secret, _ := strings.Cut(link.String(), "#")
	key := []byte(`{"key":"` + secret + `"}`)
	_, _, body := s.do(http.MethodPost, "/api/admin/sign-in", key)
	if status, _, _ := s.do(http.MethodPost, "/api/admin/sign-in", key); status != http.StatusUnauthorized {
		s.Errorf("the link gave %d a second time", status)
	}
	return signedIn{s, []string{"Authorization", "Bearer " + decode[map[string]string](body)["token"]}}
}

func (o signedIn) act(format string, args ...any) overview {
	o.Helper()
	status, _, body := o.do(http.MethodPost, "/api/admin/acts", fmt.Appendf(nil, format, args...), o.header...)
	if status != http.StatusOK {
		o.Fatalf("got %s", body)
	}
	return decode[overview](body)
}

// script plays no-guess Intermediate by the solver, just slowly enough to be ranked.
func (s *testSite) script(c *client.Client) *protocol.Ended {
	return s.scriptOn(c, protocol.Settings{Game: "mines", Puzzle: []byte(`{"level":"intermediate","noGuess":true}`)})
}

func (s *testSite) scriptOn(c *client.Client, settings protocol.Settings) *protocol.Ended {
	view := decode[mines.View](must(c.Solo(s.ctx, settings)).Boards[c.Player()].View)
	for {
		safe := must(solver.Position{Width: view.Width, Height: view.Height, Mines: view.Mines, Faces: view.Faces}.Solve()).Safe
		moved := must(c.Move(s.ctx, "reveal", append(safe, 0)[0])) // on a board that is all closed, any cell will do
		if view.Apply(decode[mines.Change](moved.Change)); moved.Status == protocol.Finished {
			return s.ended(c)
		}
		time.Sleep(52 * time.Millisecond)
	}
}

func (s *testSite) leaders(query string) (names []string) {
	for _, row := range fetch[protocol.Table](s, "/api/leaderboards/mines/intermediate-noguess"+query).Rows {
		names = append(names, row.Name)
	}
	return names
}

// forwardedFor is a proxy on this machine, before a client at that address.
type forwardedFor string

func (address forwardedFor) RoundTrip(request *http.Request) (*http.Response, error) {
	request.Header.Set("X-Forwarded-For", string(address))
	return http.DefaultTransport.RoundTrip(request)
}

func TestScriptIsHeldAndABanLastsUntilItIsLifted(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{TrustedProxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	fromAfar := &http.Client{Transport: forwardedFor("203.0.113.9")}
	eve, ada, admin := s.dial(client.Options{Name: "f u c k", HTTPClient: fromAfar}), s.player("Ada"), s.signIn()
	ended := s.script(eve)
	held := fetch[overview](s, "/api/admin", admin.header...).Held
	if ended.Standings[0].Unranked != "held" || s.leaders("") != nil || len(held) != 1 || !strings.Contains(fmt.Sprint(held[0].Doubts), "order") {
		t.Fatalf("got %+v, %v and %+v", ended.Standings, s.leaders(""), held)
	}
	if left := admin.act(`{"kind":"approve","target":%q}`, ended.Result).Held; fmt.Sprint(s.leaders(""), left) != "[Player] []" {
		t.Errorf("got %v and %v", s.leaders(""), left)
	}

	admin.act(`{"kind":"ban","target":%q,"hours":1}`, eve.Player())
	if _, err := client.Await[*protocol.Ended](s.ctx, eve); codeOf(err) != protocol.Banned {
		t.Errorf("the open socket got %v", err)
	}
	s.refused(eve, "/api/events", "", "banned")
	for token, want := range map[string]protocol.Code{eve.Token(): protocol.Banned, "": protocol.Banned, ada.Token(): ""} {
		c, err := client.Dial(s.ctx, s.url, client.Options{Token: token, HTTPClient: fromAfar})
		if err == nil {
			_ = c.Close()
		}
		if codeOf(err) != want {
			t.Errorf("hello with %q gave %v", token, err)
		}
	}
	for _, document := range must(s.store.Documents(storage.Span{})) {
		if strings.Contains(document.Key+string(document.Value), "203.0.113.9") {
			t.Errorf("%s has the address", document.Key)
		}
	}
	banned := s.leaders("")
	log := admin.act(`{"kind":"unban","target":%q}`, eve.Player()).Log
	if s.player("New"); banned != nil || len(s.leaders("")) != 1 || len(log) != 5 {
		t.Errorf("got %v, then %v, and the log %+v", banned, s.leaders(""), log)
	}
}

func TestReportsReachTheOperatorInTheServersOwnWords(t *testing.T) {
	s := ownSite(t)
	eve, ada := s.player("Eve"), s.player("Ada")
	for _, header := range [][]string{nil, bearer(ada)} {
		s.expectRefusal("/api/admin", protocol.BadToken, header...)
	}
	admin := s.signIn()
	code := must(eve.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	must(ada.Join(s.ctx, code, ""))
	check(t, eve.Do(s.ctx, &protocol.Chat{Text: "something nasty"}))
	line := must(client.Await[*protocol.Said](s.ctx, ada)).Lines[0]
	event := s.post(eve, "/api/events", `{"name":"Nasty cup","format":"swiss","listed":true,`+quickMines+`}`).ID
	chat := fmt.Sprintf(`{"kind":"chat","room":%q,"player":%q,"at":%d}`, code, line.Player, line.At)
	for _, body := range []string{chat, chat, `{"kind":"event","event":"` + event + `"}`, strings.Replace(chat, "chat", "name", 1)} {
		if status, _, answer := s.do(http.MethodPost, "/api/reports", []byte(body), bearer(ada)...); status != http.StatusNoContent {
			t.Fatalf("%s gave %s", body, answer)
		}
	}
	s.do(http.MethodPost, "/api/reports", []byte(chat), bearer(s.player("Lin"))...) // Ada's two count as one
	s.refused(ada, "/api/reports", strings.Replace(chat, `"at":`, `"at":1`, 1), "no such chat")
	all := fetch[overview](s, "/api/admin", admin.header...)
	if first := all.Reports[0]; len(all.Reports) != 3 || first.Text != "something nasty" || first.Count != 2 || all.Nodes[0].Fullest[0].Code != code || all.Nodes[0].FileBytes == 0 {
		t.Fatalf("got %+v", all)
	}
	id := all.Reports[0].ID
	if first := admin.act(`{"kind":"removeChat","target":"%s/%s","report":%q}`, code, eve.Player(), id).Reports[0]; first.ID != id || fmt.Sprint(first.Done) != "[removeChat]" {
		t.Errorf("after one act, the first report is %+v", first)
	}
	if left := admin.act(`{"kind":"dismiss","target":%q}`, id).Reports; len(left) != 2 {
		t.Errorf("got %+v", left)
	}
	s.awaitRoom(ada, func(r *protocol.Room) bool { return len(r.Chat) == 0 })
	if admin.act(`{"kind":"blankEvent","target":%q}`, event); fetch[protocol.Event](s, "/api/events/"+event).Name != "" {
		t.Error("the event keeps its name")
	}
	admin.act(`{"kind":"removeEvent","target":%q}`, event)
	s.expectRefusal("/api/events/"+event, protocol.NotFound)
	admin.act(`{"kind":"closeRoom","target":%q}`, code)
	if _, err := client.Await[*protocol.Ended](s.ctx, ada); codeOf(err) != protocol.Removed {
		t.Errorf("got %v", err)
	}
	if s.erase(eve); len(fetch[overview](s, "/api/admin", admin.header...).Reports) != 0 {
		t.Error("reports outlast their player's erasure")
	}

	lin := s.player("Snape")
	admin.act(`{"kind":"site","site":{"name":"<Club>","notice":"Write to us","words":["snape"]}}`)
	if site := must(client.Await[*protocol.Site](s.ctx, lin)); *site != (protocol.Site{Name: "<Club>", Notice: true, NameHidden: true}) {
		t.Errorf("got %+v", site)
	}
	if _, _, page := s.get("/"); !strings.Contains(string(page), "<title>&lt;Club&gt;</title>") || fetch[map[string]string](s, "/api/site")["notice"] != "Write to us" {
		t.Errorf("got %.300s", page)
	}
	admin.act(`{"kind":"revoke"}`)
	s.expectRefusal("/api/admin", protocol.BadToken, admin.header...)
	s.expectAnswered("admin")
}

func TestOnlyARoomThatIsPublicOrAsksFiltersNames(t *testing.T) {
	s := newSite(t)
	eve := s.player("sh1t")
	if name := must(eve.Create(s.ctx, protocol.Settings{Game: "maze"})).Members[0].Name; name != "sh1t" {
		t.Errorf("a private room has %q", name)
	}
	check(t, eve.Do(s.ctx, &protocol.Access{Filter: new(true)}))
	filtered := s.awaitRoom(eve, func(r *protocol.Room) bool { return r.Filter }).Members[0].Name
	if quick := must(eve.Quick(s.ctx, "maze")).Members[0].Name; filtered == "sh1t" || quick != filtered {
		t.Errorf("got %q and %q", filtered, quick)
	}
	s.refused(eve, "/api/events", `{"name":"Sh1t cup","format":"swiss","listed":true,`+quickMines+`}`, "blocked_words")
}

func TestMetricsCanBeKeptToAPortAndAToken(t *testing.T) {
	own := must(net.Listen("tcp", "127.0.0.1:0"))
	s := startSite(t, t.TempDir(), Config{MetricsListener: own, MetricsToken: "secret"})
	onSite, _, _ := s.get("/metrics")
	s.url = "http://" + own.Addr().String()
	bare, _, _ := s.get("/metrics")
	if _, _, body := s.get("/metrics", "Authorization", "Bearer secret"); onSite != http.StatusNotFound || bare != http.StatusUnauthorized || !strings.Contains(string(body), "flagrace_rooms") {
		t.Errorf("got %d, %d and %.100s", onSite, bare, body)
	}
}
