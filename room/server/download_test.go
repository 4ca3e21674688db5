package server

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"

	"github.com/flagrace/flagrace/client"
	"github.com/flagrace/flagrace/engine"
	"github.com/flagrace/flagrace/protocol"
	"github.com/flagrace/flagrace/room/internal/race"
)

// A slowLine takes 8 MB a second.
type slowLine struct{ io.Reader }

func (s slowLine) Read(p []byte) (int, error) {
	n, err := s.Reader.Read(p)
	time.Sleep(time.Duration(n) * time.Second / (8 << 20))
	return n, err
}

// uncompressed makes a request whose answer is too large for the network's buffers.
func (s *testSite) uncompressed(path string) *http.Request {
	request := must(http.NewRequestWithContext(s.ctx, http.MethodGet, s.url+path, nil))
	request.Header.Set("Accept-Encoding", "identity")
	return request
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
		request := s.uncompressed(path)
		request.Header.Set("Authorization", "bearer "+ada.Token())
		response, err := plainHTTP.Do(request)
		check(t, err)
		body, err := io.ReadAll(slowLine{response.Body})
		if check(t, response.Body.Close()); err != nil || len(body) < 36_000_000 || !json.Valid(body) {
			t.Errorf("%s ended after %d bytes: %v", path, len(body), err)
		}
	}
}

// crowded stores a race in which each of 12 racers marks cells of a real puzzle.
func (s *testSite) crowded(marks int) *protocol.Result {
	ada := s.player("<Ada>")
	must(ada.Solo(s.ctx, protocol.Settings{Game: "mines"}))
	must(ada.Move(s.ctx, "reveal", 0))
	_ = ada.Resign(s.ctx) // unless that has ended it
	result := must(s.store.Result(uuid.MustParse(must(client.Await[*protocol.Ended](s.ctx, ada)).Result)))
	result.Result, result.Start, result.Standings, result.Moves = must(uuid.NewV7()).String(), nil, nil, map[string][]protocol.TimedMove{}
	for racer := range 12 {
		player, moves := uuid.NewString(), []protocol.TimedMove{}
		for i := range marks * racer {
			moves = append(moves, protocol.TimedMove{At: int64(i), Move: engine.Move{Action: "mark", Cell: 80, Mark: []string{"flag", "none"}[i%2]}})
		}
		result.Standings, result.Moves[player] = append(result.Standings, protocol.Standing{Player: player, Name: "<Ada>"}), moves
	}
	check(s.TB, s.store.Save(s.ctx, result))
	return result
}

func TestStreamedAnswersAreWhatWholeOnesWouldBe(t *testing.T) {
	s := ownSite(t)
	for _, marks := range []int{1, 128} {
		result := s.crowded(marks)
		replay, recording := protocol.Replay{Result: *result, Tracks: map[string]protocol.Track{}}, must(race.Rebuild(games, result))
		replay.Result.Moves = nil
		for _, standing := range result.Standings {
			replay.Tracks[standing.Player] = must(recording.Track(race.Lineup{Standings: []protocol.Standing{standing}, Moves: result.Moves}))
		}
		for path, want := range map[string]any{"": result, "/replay": replay} {
			_, header, got := s.get("/api/results/"+result.Result+path, "Accept-Encoding", "identity")
			if !bytes.Equal(got, must(json.Marshal(want))) || header.Get("Content-Type") != "application/json" || (header.Get("Content-Length") == "") != (marks > 1) {
				t.Errorf("%q with %d marks gives %v and %.300s", path, marks, header, got)
			}
			if size, unzipped := s.zipped("/api/results/" + result.Result + path); !bytes.Equal(unzipped, got) || size > len(got)/2 {
				t.Errorf("%q with %d marks is compressed from %d bytes to %d, which give %.300s", path, marks, len(got), size, unzipped)
			}
		}
	}
}

func TestDownloadsThatNobodyReadsHoldNobodyUp(t *testing.T) {
	s := ownSite(t)
	result := s.crowded(3000)
	path := "/api/results/" + result.Result
	for _, route := range slices.Repeat([]string{path, path + "/replay"}, runtime.GOMAXPROCS(0)) {
		response, err := plainHTTP.Do(s.uncompressed(route))
		check(t, err)
		t.Cleanup(func() { _ = response.Body.Close() })
	}
	for _, route := range []string{path, path + "/review/" + result.Standings[1].Player} {
		if status, _, body := s.get(route); status != http.StatusOK || !json.Valid(body) {
			t.Errorf("%s gave %d", route, status)
		}
	}
}

func TestDownloadOfWhatGoesMeanwhileBreaksOff(t *testing.T) {
	s := ownSite(t)
	result := s.crowded(10_000)
	response, err := plainHTTP.Do(s.uncompressed("/api/results/" + result.Result))
	check(t, err)
	defer func() { _ = response.Body.Close() }()
	check(t, s.store.RemoveResult(s.ctx, uuid.MustParse(result.Result)))
	if size, err := io.Copy(io.Discard, response.Body); err == nil {
		t.Errorf("%d bytes passed for the whole", size)
	}
}
