package server

import (
	"encoding/json"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
)

// A slowLine takes 8 MB a second.
type slowLine struct{ io.Reader }

func (s slowLine) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	time.Sleep(time.Duration(n) * time.Second / (8 << 20))
	return n, err
}

func TestDownloadMayTakeLongerThanAPeerMayBeSilent(t *testing.T) {
	s := startSite(t, t.TempDir(), Config{Limits: Limits{SilenceSeconds: 2}})
	ada := s.player("Ada")
	// About 36 MB as JSON, of which the network's buffers take a few.
	move := protocol.TimedMove{Move: engine.Move{Action: strings.Repeat("x", 4000)}}
	result := &protocol.Result{Moves: map[string][]protocol.TimedMove{ada.Player(): slices.Repeat([]protocol.TimedMove{move}, 9000)}}
	result.Result, result.Standings = must(uuid.NewV7()).String(), []protocol.Standing{{Player: ada.Player()}}
	check(t, s.store.Save(s.ctx, result))
	for _, path := range []string{"/api/me/results", "/api/results/" + result.Result} {
		request := must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.url+path, nil))
		request.Header.Set("Authorization", "bearer "+ada.Token())
		response, err := plainHTTP.Do(request)
		check(t, err)
		body, err := io.ReadAll(slowLine{response.Body})
		if check(t, response.Body.Close()); err != nil || len(body) < 36_000_000 || !json.Valid(body) {
			t.Errorf("%s ended after %d bytes: %v", path, len(body), err)
		}
	}
}
