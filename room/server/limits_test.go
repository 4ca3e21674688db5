package server

import (
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/flagrace/flagrace/protocol"
)

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}

func (s *site) rawFrom(forwardedFor string) *rawSocket {
	r, _, err := dialRaw(s.ctx, s.url, &websocket.DialOptions{HTTPHeader: http.Header{"X-Forwarded-For": {forwardedFor}}})
	check(s.T, err)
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
			site *site
			from string
			want int
		}{
			{proxied, "192.0.2.1", 5},
			{proxied, "192.0.2.9, 192.0.2.1", 0}, // a client's own header comes before the proxy's
			{proxied, "2001:db8::1", 5},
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
	s := newSite(t)
	c := s.player("Lovelace")
	room := must(c.Solo(s.ctx, protocol.Settings{Game: "maze"}))
	check(t, c.Resign(s.ctx))
	s.ended(c)
	_, _, body := s.get("/metrics")
	for text, want := range map[string]bool{
		"flagrace_rooms 1\n": true, "flagrace_requests_total 3\n": true, "flagrace_results_saved_total 1\n": true,
		room.Code: false, c.Player(): false, "Lovelace": false,
	} {
		if strings.Contains(string(body), text) != want {
			t.Errorf("%q is there: %v", text, !want)
		}
	}
}
