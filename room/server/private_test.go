package server

import (
	"bytes"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

// raceAlone has a player resign a race in a room of their own.
func (s *testSite) raceAlone(c *client.Client, access protocol.Access) *protocol.Ended {
	must(c.Create(s.ctx, protocol.Settings{Game: "maze", CountdownMs: new(int64(0))}))
	check(s.TB, c.Do(s.ctx, &access))
	check(s.TB, c.Start(s.ctx))
	must(client.Await[*protocol.Started](s.ctx, c))
	check(s.TB, c.Resign(s.ctx))
	return s.ended(c)
}

func TestNothingPublicLeadsToARaceInAnUnlistedRoom(t *testing.T) {
	s := newSite(t)
	ada := s.player("Ada")
	listed := s.raceAlone(ada, protocol.Access{Listed: new(true)})
	hidden := []*protocol.Ended{s.raceAlone(ada, protocol.Access{}), s.raceAlone(ada, protocol.Access{Listed: new(true), Password: new("sesame")})}
	must(ada.Solo(s.ctx, protocol.Settings{Challenge: hidden[0].Challenge}))
	check(t, ada.Resign(s.ctx))
	hidden = append(hidden, s.ended(ada))
	path := "/api/players/" + ada.Player()
	for _, route := range []string{path, path + "/results", path + "/results?limit=1"} {
		_, _, public := s.get(route)
		for _, ended := range hidden {
			if bytes.Contains(public, []byte(ended.Result)) || bytes.Contains(public, []byte(ended.Challenge)) || !bytes.Contains(public, []byte(listed.Result)) {
				t.Errorf("%s gives a stranger %s", route, public)
			}
		}
	}
	tries := "/api/challenges/" + hidden[0].Challenge + "/tries"
	lin := s.player("Lin")
	must(lin.Solo(s.ctx, protocol.Settings{Challenge: hidden[0].Challenge}))
	check(t, lin.Resign(s.ctx))
	s.ended(lin)
	stranger := fetch[protocol.Table](s, tries+"?limit=1&player="+ada.Player(), bearer(lin)...)
	if len(stranger.Rows) != 1 || stranger.Rows[0].Name != "Lin" || stranger.Rows[0].Rank != 1 || stranger.Own != nil || stranger.Next != "" {
		t.Errorf("the puzzle's table gives a stranger %+v", stranger)
	}
	if racer := fetch[protocol.Table](s, tries+"?player="+ada.Player(), bearer(ada)...); len(racer.Rows) != 2 || racer.Own.Result != hidden[0].Result {
		t.Errorf("the puzzle's table gives her %+v", racer)
	}
	own := fetch[protocol.History](s, path+"/results", bearer(ada)...)
	if status, _, _ := s.get("/api/results/" + hidden[0].Result); len(own.Results) != 4 || status != http.StatusOK {
		t.Errorf("her own history has %d results, and a link gives %d", len(own.Results), status)
	}
}

func TestErasedNameDoesNotComeBackFromAnotherDevice(t *testing.T) {
	s := newSite(t)
	phone := s.player("Ada Lovelace")
	desktop := s.dial(client.Options{Name: "Ada Lovelace", Token: phone.Token()})
	s.raceAlone(phone, protocol.Access{})
	s.erase(phone)
	if name := s.raceAlone(desktop, protocol.Access{}).Standings[0].Name; name == "Ada Lovelace" || name == "" {
		t.Errorf("the socket that was open plays as %q", name)
	}
	if welcome := s.raw().ask(`{"type":"hello","id":1,"token":"` + phone.Token() + `"}`).(*protocol.Welcome); welcome.ErasedAt == 0 {
		t.Errorf("a later socket is told %+v", welcome)
	}
}

func TestOperatorIsToldOnceOfAProxyThatIsNotNamed(t *testing.T) {
	for trusted, want := range map[string]int{"127.0.0.1/32": 0, "192.0.2.1/32": 1} {
		var log bytes.Buffer
		s := startSite(t, t.TempDir(), Config{Log: slog.New(slog.NewTextHandler(&log, nil)), TrustedProxies: []netip.Prefix{netip.MustParsePrefix(trusted)}})
		s.get("/healthz")
		s.get("/healthz", "X-Forwarded-For", "203.0.113.9")
		s.get("/healthz", "X-Forwarded-For", "203.0.113.8")
		if s.stop(); strings.Count(log.String(), `set="--trusted-proxies 127.0.0.1"`) != want {
			t.Errorf("trusting %s, the log has %s", trusted, &log)
		}
	}
}
