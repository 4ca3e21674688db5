package main

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/protocol"
)

const sitePassword = "pâte à chou"

// A guest is a browser, or with a header a program.
type guest struct {
	*http.Client
	header http.Header
}

func newGuest() guest {
	return guest{&http.Client{Jar: must(cookiejar.New(nil))}, http.Header{"Accept": {"text/html"}}}
}

// ask returns the status, the address at which it has ended up, and the body.
func (g guest) ask(method, address, body string) (int, string, string) {
	request := must(http.NewRequest(method, address, strings.NewReader(body)))
	if request.Header = g.header.Clone(); strings.HasPrefix(body, "site-password") {
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	response, err := g.Do(request)
	must(0, err)
	defer func() { _ = response.Body.Close() }()
	return response.StatusCode, response.Request.URL.String(), string(must(io.ReadAll(response.Body)))
}

func (g guest) enter(address, password string) (int, string, string) {
	return g.ask(http.MethodPost, address, url.Values{"site-password": {password}}.Encode())
}

func (g guest) isIn(n *node) bool {
	code, _, _ := g.ask(http.MethodGet, n.address+"/api/rooms", "")
	c, err := client.Dial(n.t.Context(), n.address, client.Options{HTTPClient: g.Client})
	if err == nil {
		must(0, c.Close())
	}
	if (code == 200) != (err == nil) {
		n.t.Errorf("the API gives %d, and the socket %v", code, err)
	}
	return code == 200
}

func TestAPrivateSiteKeepsStrangersOutOfEveryRoute(t *testing.T) {
	t.Parallel()
	n, stranger := startNode(t, t.TempDir(), "--password", sitePassword), newGuest()
	paths := []string{"/", "/r/BCDFGH", "/watch", "/admin", "/g/wrong", "/ws", "/WS", "/API/rooms", "/qr.svg?link=a", "/flags/regions/europe", "/?pass=wrong", "/healthz/../api/rooms"}
	for _, found := range regexp.MustCompile(`(?m)^  (/api/.*):$`).FindAllStringSubmatch(string(must(os.ReadFile("../../docs/openapi.yaml"))), -1) {
		paths = append(paths, strings.NewReplacer("{", "", "}", "").Replace(found[1]))
	}
	for _, path := range paths {
		for _, method := range []string{http.MethodGet, http.MethodPost} {
			if code, _, body := stranger.ask(method, n.address+path, ""); code != 401 && code != 403 || !strings.Contains(body, "private") {
				t.Errorf("%s %s gave %d: %.80s", method, path, code, body)
			}
		}
	}
	if stranger.isIn(n) || n.health().Status != "ok" {
		t.Error("the stranger is in, or the health check is out")
	}
}

func TestThePasswordALinkOrAGroupsInvitationLetsAFriendIn(t *testing.T) {
	t.Parallel()
	n := startNode(t, shortTempDir(t), "--password", sitePassword)
	room, typist := n.address+"/r/BCDFGH?a=b", newGuest()
	if code, _, page := typist.enter(room, "guess"); code != 403 || !strings.Contains(page, "not this site") || typist.isIn(n) {
		t.Errorf("a wrong password gave %d", code)
	}
	if code, reached, _ := typist.enter(room, " "+sitePassword+" "); code != 200 || reached != room || !typist.isIn(n) {
		t.Errorf("the password gave %d at %s", code, reached)
	}

	program := guest{http.DefaultClient, http.Header{"X-Flagrace-Password": {sitePassword}}}
	call := func(path, body string, answer any) {
		t.Helper()
		method := map[bool]string{true: http.MethodGet, false: http.MethodPost}[body == ""]
		code, _, text := program.ask(method, n.address+path, body)
		if err := json.Unmarshal([]byte(text), answer); code != 200 || err != nil {
			t.Fatalf("%s gave %d: %s", path, code, text)
		}
	}
	var signIn struct{ Token, Invitation string }
	_, key, _ := strings.Cut(strings.TrimSpace(n.command("admin")), "#")
	call("/api/admin/sign-in", `{"key":"`+key+`"}`, &signIn)
	program.header.Set("Authorization", "Bearer "+signIn.Token)
	call("/api/admin", "", &signIn)
	invited := newGuest()
	if _, reached, _ := invited.ask(http.MethodGet, n.address+"/"+signIn.Invitation, ""); reached != n.address+"/" || !invited.isIn(n) {
		t.Errorf("the invitation led to %s", reached)
	}

	host := must(client.Dial(t.Context(), n.address+"/"+signIn.Invitation, client.Options{Name: "Host"}))
	defer func() { _ = host.Close() }()
	must(host.Create(t.Context(), protocol.Settings{Game: "mines"}))
	must(0, host.Do(t.Context(), &protocol.AddBot{Strength: protocol.Easy}))
	for ready := false; !ready; { // which a bot says over its own socket
		members := must(client.Await[*protocol.Room](t.Context(), host)).Members
		ready = len(members) == 2 && members[1].Ready
	}

	var group struct{ ID, Invite string }
	program.header.Set("Authorization", "Bearer "+host.Token())
	call("/api/groups", `{"name":"Fridays"}`, &group)
	member := newGuest()
	if code, _, _ := member.ask(http.MethodGet, n.address+"/g/"+group.ID, ""); code != 403 {
		t.Errorf("a group's id gave %d", code)
	}
	if code, _, _ := member.ask(http.MethodGet, n.address+"/g/"+group.Invite, ""); code != 200 || !member.isIn(n) {
		t.Errorf("a group's invitation gave %d", code)
	}

	n.terminate()
	if n.start(); !typist.isIn(n) {
		t.Error("a restart has put a friend out")
	}
	n.terminate()
	n.flags = []string{"--password", "another"}
	if n.start(); typist.isIn(n) || invited.isIn(n) || member.isIn(n) {
		t.Error("a friend is still in after the password has changed")
	}
	if _, err := client.Dial(t.Context(), n.address, client.Options{}); err == nil || !strings.Contains(err.Error(), "?pass=") {
		t.Errorf("a program is told %v", err)
	}
	n.command("ban", host.Player())
	if code, _, _ := member.ask(http.MethodGet, n.address+"/g/"+group.Invite, ""); code != 403 {
		t.Errorf("the invitation of a banned owner's group gave %d", code)
	}
}

func TestASitesPasswordCannotBeGuessedQuickly(t *testing.T) {
	t.Parallel()
	n, friend, guesser := startNode(t, t.TempDir(), "--password", sitePassword, "--wrong-codes-per-minute", "1"), newGuest(), newGuest()
	friend.enter(n.address, sitePassword)
	for range 6 {
		guesser.enter(n.address, "guess")
	}
	if _, _, page := guesser.enter(n.address, sitePassword); !strings.Contains(page, "too many tries") || guesser.isIn(n) {
		t.Error("a guess past the limit is still judged")
	}
	if !friend.isIn(n) {
		t.Error("a friend at the same address is put out")
	}
}
