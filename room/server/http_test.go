package server

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine/maze"
	"github.com/flagrace/flagrace/protocol"
)

func TestEveryPageFindsItsAssets(t *testing.T) {
	s := newSite(t)
	for _, path := range []string{"/", "/r/BCDFGH", "/r/BCDFGH/", "/c/anything"} {
		status, header, page := s.get(path)
		if status != 200 || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Fatalf("%s: got %d, %v", path, status, header)
		}
		links := regexp.MustCompile(`(?:href|src)="([^"]+)"`).FindAllSubmatch(page, -1)
		base := must(must(url.Parse(path)).Parse(string(links[0][1])))
		for _, link := range links[1:] {
			asset := must(base.Parse(string(link[1]))).Path
			status, header, plain := s.get(asset)
			_, _, packed := s.get(asset, "Accept-Encoding", "gzip")
			if status != 200 || !strings.Contains(header.Get("Cache-Control"), "immutable") ||
				!bytes.Equal(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), plain) {
				t.Fatalf("%s from %s: got %d, %v", asset, path, status, header)
			}
		}
	}
	if _, _, body := s.get("/healthz"); string(body) != `{"status":"ok","rooms":0,"connections":0,"setAside":0}` {
		t.Errorf("opening links left the server at %s", body)
	}
}

func TestMazePicturesAreServedByTheirIDsOnly(t *testing.T) {
	s := newSite(t)
	c := s.player("Ada")
	room := must(c.Solo(s.ctx, protocol.Settings{Game: "maze"}))
	for _, id := range decode[maze.View](room.Boards[c.Player()].View).Flags {
		if status, header, body := s.get("/flags/" + id); status != 200 || header.Get("Content-Type") != "image/svg+xml" || !bytes.HasPrefix(body, []byte("<svg")) {
			t.Fatalf("%s: got %d, %v", id, status, header)
		}
	}
	for _, path := range []string{"/flags/FR", "/flags/fr.svg", "/assets/old/main.js", "/assets/x/../../go.mod"} {
		if status, _, _ := s.get(path); status != 404 {
			t.Errorf("%s: got %d", path, status)
		}
	}
}

func TestAPIErrorsAreJSON(t *testing.T) {
	s := newSite(t)
	for path, want := range map[string]protocol.Code{
		"/api/results/" + uuid.NewString(): protocol.NotFound,
		"/api/results/x":                   protocol.NotFound,
		"/api/players/x":                   protocol.NotFound,
		"/api/nothing":                     protocol.NotFound,
		"/api/challenges/maze-x":           protocol.BadChallenge,
	} {
		if status, _, body := s.get(path); status/100 != 4 || decode[protocol.Error](body).Code != want {
			t.Errorf("%s: got %d, %s", path, status, body)
		}
	}
	settings, _ := challenge[maze.Solution](maze.Game, `{"size":4}`)
	if _, _, body := s.get("/api/challenges/" + settings.Challenge); string(body) != `{"game":"maze","puzzle":{"region":"world","size":4}}` {
		t.Errorf("got %s", body)
	}
}
