package server

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/quota"
	"github.com/flagrace/flagrace/storage"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func (s *testSite) rawFrom(forwardedFor string) *rawSocket {
	r, _, err := dialRaw(s.ctx, s.url, &websocket.DialOptions{HTTPHeader: http.Header{"X-Forwarded-For": {forwardedFor}}})
	check(s.TB, err)
	s.Cleanup(func() { _ = r.CloseNow() })
	return r
}

// limitedAfter counts the requests that get through, up to 30.
func (r *rawSocket) limitedAfter(frame string) int {
	r.ask(`{"id":1,"type":"hello"}`)
	for n := range 30 {
		if refusal, ok := r.ask(frame).(*protocol.Error); ok && refusal.Code == protocol.RateLimited {
			return n
		}
	}
	return 30
}

func TestLimitsHoldForAnAddressAndAreLiftedForLoadTests(t *testing.T) {
	for _, frame := range []string{`{"id":1,"type":"join","code":"BBBBBB"}`, `{"id":1,"type":"create","settings":{"game":"maze"}}`} {
		limits := Limits{RoomsPerMinute: 1, WrongCodesPerMinute: 1}
		proxied := startSite(t, t.TempDir(), Config{Limits: limits, TrustedProxies: loopback})
		direct := startSite(t, t.TempDir(), Config{Limits: limits})
		lifted := startSite(t, t.TempDir(), Config{Limits: limits, NoRateLimits: true})
		for _, c := range []struct {
			site *testSite
			from string
			want int
		}{
			{proxied, "192.0.2.1", 5},
			{proxied, "192.0.2.9, 192.0.2.1", 0}, // a client's own header comes before the proxy's
			{proxied, "192.0.2.7:5123", 5},
			{proxied, "192.0.2.7:6001", 0},
			{proxied, "192.0.2.8:5123", 5},
			{proxied, "[2001:db8::1]:5123", 5},
			{proxied, "2001:db8::2", 0},
			{direct, "192.0.2.1", 5},
			{direct, "192.0.2.2", 0},
			{lifted, "192.0.2.1", 30},
		} {
			if got := c.site.rawFrom(c.from).limitedAfter(frame); got != c.want {
				t.Errorf("%s from %s: %d got through, want %d", frame, c.from, got, c.want)
			}
		}
	}
}

func TestFloodOfAnythingIsRefused(t *testing.T) {
	if got := startSite(t, t.TempDir(), Config{Limits: Limits{RequestsPerSecond: 1}}).raw().limitedAfter(`{`); got < 9 || got == 30 {
		t.Fatalf("%d frames got through", got)
	}
}

func TestConnectionsRoomsAndLookupsAreCapped(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{Connections: 2, ConnectionsPerAddress: 1, Rooms: 1, LookupsPerMinute: 1}, TrustedProxies: loopback})
	for i, from := range []string{"192.0.2.1", "192.0.2.2"} {
		r := s.rawFrom(from)
		r.ask(`{"id":1,"type":"hello"}`)
		if refusal, _ := r.ask(`{"id":1,"type":"create","settings":{"game":"maze"}}`).(*protocol.Error); (refusal != nil && refusal.Code == protocol.ServerFull) != (i == 1) {
			t.Errorf("room %d got %v", i+1, refusal)
		}
	}
	for from, want := range map[string]string{"192.0.2.1": "from your address", "192.0.2.3": "all the connections"} {
		if err := s.rawFrom(from).untilClosed(); websocket.CloseStatus(err) != websocket.StatusTryAgainLater || !strings.Contains(err.Error(), want) {
			t.Errorf("%s got %v", from, err)
		}
	}
	for range 5 {
		fetch[any](s, "/api/rooms")
	}
	s.expectRefusal("/api/rooms", protocol.RateLimited)
	fetch[any](s, "/healthz")
}

func TestMetricsCountAndNameNobody(t *testing.T) {
	s := ownSite(t)
	c := s.player("Lovelace")
	room := must(c.Solo(s.ctx, protocol.Settings{Game: "maze"}))
	check(t, c.Resign(s.ctx))
	s.ended(c)
	_, _, body := s.get("/metrics", "Authorization", "Bearer secret")
	for text, want := range map[string]bool{
		"flagrace_rooms 1\n": true, "flagrace_requests_total 3\n": true, "flagrace_results_saved_total 1\n": true,
		room.Code: false, c.Player(): false, "Lovelace": false,
	} {
		if strings.Contains(string(body), text) != want {
			t.Errorf("%q is there: %v", text, !want)
		}
	}
}

func TestAddressSharesOneRateAndAFloodIsCutOff(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{RequestsPerAddress: 1}, TrustedProxies: loopback})
	const ping = `{"id":1,"type":"ping"}`
	first, second, stranger := s.rawFrom("192.0.2.1"), s.rawFrom("192.0.2.1"), s.rawFrom("192.0.2.2")
	if got := []int{first.limitedAfter(ping), second.limitedAfter(ping), stranger.limitedAfter(ping)}; got[0] < 9 || got[1] > 5 || got[2] < 9 {
		t.Errorf("%v got through", got)
	}
	for range quota.MaxStrikes / 3 {
		_ = first.Write(s.ctx, websocket.MessageText, []byte(strings.Repeat(" ", 4000)+ping))
	}
	if err := first.untilClosed(); websocket.CloseStatus(err) != websocket.StatusPolicyViolation {
		t.Errorf("got %v", err)
	}
}

func TestHardBoardsRunOutForWhoeverAsksForThem(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{WorkPerPlayer: 1, RoomsPerMinute: 1000, RequestsPerSecond: 1000}})
	greedy, hard := s.player("Ada"), protocol.Settings{Game: "maze", Puzzle: []byte(`{"size":7}`)}
	var err error
	for err == nil {
		_, err = greedy.Solo(s.ctx, hard)
	}
	if !strings.Contains(err.Error(), "too much work") {
		t.Errorf("got %v", err)
	}
	must(s.player("Lin").Solo(s.ctx, hard))
}

func TestHalfOpenConnectionIsDropped(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{HandshakeSeconds: 1}})
	conn := must(net.Dial("tcp", strings.TrimPrefix(s.url, "http://")))
	defer func() { _ = conn.Close() }()
	must(conn.Write([]byte("GET /ws HTTP/1.1\r\nHost: x\r\n")))
	check(t, conn.SetDeadline(time.Now().Add(14*time.Second))) // short of the default
	if _, err := io.ReadAll(conn); err != nil {
		t.Error(err)
	}
}

func TestGuessingAddressGoesBackToItsSeatsAndLearnsNothingElse(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{WrongCodesPerMinute: 1}})
	ada, lin := s.player("Ada"), s.player("Lin")
	code := must(ada.Create(s.ctx, protocol.Settings{Game: "maze"})).Code
	s.raw().limitedAfter(`{"id":1,"type":"join","code":"BBBBBB"}`)
	_, right := lin.Join(s.ctx, code, "")
	_, wrong := lin.Join(s.ctx, "CCCCCC", "")
	if codeOf(right) != protocol.RateLimited || right.Error() != wrong.Error() {
		t.Errorf("a right code gave %v, and a wrong one %v", right, wrong)
	}
	must(s.dial(client.Options{Token: ada.Token()}).Join(s.ctx, code, ""))
}

func TestBotsHaveLimitsOfTheirOwn(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{Bots: 3, BotsPerAddress: 2, Connections: 2}, TrustedProxies: loopback})
	for i, want := range []string{"2 bots for your address", "runs 3 bots"} {
		r, added := s.rawFrom(fmt.Sprint("192.0.2.", i)), 0
		r.ask(`{"id":1,"type":"hello"}`)
		r.ask(`{"id":1,"type":"create","settings":{"game":"maze"}}`)
		for ; ; added++ {
			if refusal, ok := r.ask(`{"id":1,"type":"addBot","strength":"easy"}`).(*protocol.Error); ok {
				if added != 2-i || !strings.Contains(refusal.Message, want) {
					t.Errorf("after %d bots, got %v", added, refusal)
				}
				break
			}
		}
	}
}

func TestMessageOfEndlessEmptyFragmentsIsCutOff(t *testing.T) {
	var conn net.Conn
	s := ownSite(t)
	line := &http.Transport{DialContext: func(_ context.Context, network, addr string) (_ net.Conn, err error) {
		conn, err = net.Dial(network, addr)
		return conn, err
	}}
	r, _, err := dialRaw(s.ctx, s.url, &websocket.DialOptions{HTTPClient: &http.Client{Transport: line}})
	check(t, err)
	defer func() { _ = r.CloseNow() }()
	const first, further = "\x01\x80mask", "\x00\x80mask"
	_, _ = conn.Write([]byte(first + strings.Repeat(further, largestFrame/2)))
	if err := r.untilClosed(); s.ctx.Err() != nil {
		t.Errorf("got %v", err)
	}
}

// together sends so many requests at once, and counts their statuses.
func (s *testSite) together(count int, send func(i int) *http.Request) map[int]int {
	var mu sync.Mutex
	var sending sync.WaitGroup
	statuses := map[int]int{}
	for i := range count {
		sending.Go(func() {
			response, err := plainHTTP.Do(send(i))
			if must(0, err); response.Body.Close() == nil && response.StatusCode == http.StatusTooManyRequests && response.Header.Get("Retry-After") == "" {
				s.Error("a refusal does not say when to try again")
			}
			mu.Lock()
			defer mu.Unlock()
			statuses[response.StatusCode]++
		})
	}
	sending.Wait()
	return statuses
}

func TestEventsAskedForAtOnceStopAtTheDailyLimit(t *testing.T) {
	s := ownSite(t)
	boss := s.player("Boss")
	s.refused(boss, "/api/events", `{"name":"Costs nothing","format":"league",`+quickMines+`}`, "format")
	create := func(int) *http.Request {
		request := must(http.NewRequestWithContext(s.ctx, http.MethodPost, s.url+"/api/events", strings.NewReader(`{"name":"Cup","format":"swiss",`+quickMines+`}`)))
		request.Header.Set("Authorization", "Bearer "+boss.Token())
		return request
	}
	got := s.together(300, create)
	made := got[http.StatusOK]
	// A busy machine refuses some for want of a turn. Those must have cost nothing.
	for made <= 50 && s.together(1, create)[http.StatusOK] == 1 {
		made++
	}
	if made != 50 || got[http.StatusOK]+got[http.StatusTooManyRequests] != 300 {
		t.Errorf("%d were made, and the crowd got %v", made, got)
	}
}

func TestRefusedRequestChangesNothingOnAnyRoute(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{WorkPerAddress: 1}, TrustedProxies: loopback})
	boss, other := s.player("Boss"), s.player("Other")
	path := "/api/events/" + s.post(boss, "/api/events", `{"name":"Homework","format":"open",`+quickMines+`}`).ID
	key := s.post(boss, path+"/entrants", `{"name":"Boss"}`).Key
	greedy := []string{"X-Forwarded-For", "192.0.2.1"}
	documents := func() string { return fmt.Sprint(must(s.store.Documents(storage.Span{}))) }
	spreadsheet := func(int) *http.Request {
		request := must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.url+path+"/csv", nil))
		request.Header.Set(greedy[0], greedy[1])
		return request
	}
	s.eventually("the address has used up its work", func() bool { return s.together(50, spreadsheet)[http.StatusTooManyRequests] > 0 })
	for _, c := range []struct {
		by                 *client.Client
		method, path, body string
	}{
		{boss, "POST", "/api/events", `{"name":"Cup","format":"swiss",` + quickMines + `}`}, {other, "POST", path + "/entrants", `{"name":"Other"}`},
		{boss, "DELETE", path + "/entrants", ""}, {other, "POST", path + "/organisers", `{"key":"` + key + `"}`}, {boss, "POST", path + "/start", ""},
		{boss, "POST", path + "/acts", `{"kind":"end"}`}, {other, "POST", "/api/reports", `{"kind":"event","event":"` + path[len("/api/events/"):] + `"}`}, {boss, "DELETE", path, ""},
	} {
		before, done := documents(), false
		for _, try := range []struct {
			query   string
			headers []string
		}{{"?round=x", nil}, {"", greedy}, {"", append([]string{"Prefer", "return=minimal"}, greedy...)}} {
			if done {
				break
			}
			status, _, body := s.do(c.method, c.path+try.query, []byte(c.body), append(bearer(c.by), try.headers...)...)
			if done = status < 300; done == (documents() == before) {
				t.Errorf("%s %s%s gave %d %.100s, and changed something: %v", c.method, c.path, try.query, status, body, !done)
			}
		}
		if !done {
			t.Errorf("%s %s was refused though it asked for no answer", c.method, c.path)
		}
	}
}
